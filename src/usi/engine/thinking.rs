//! One `go`, on a thread of its own, from its start to its one answer.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::limits::Timing;
use super::mating::MateTask;
use super::output::say;
use super::playing::Task;
use crate::search::{Control, Searcher};
use crate::usi::protocol::{BestMove, Go, Reply};

pub(super) enum Work {
    Play(Box<(Task, Searcher)>),
    Mate(Box<MateTask>),
    /// There is nothing to play with, but the answer waits its turn like any other.
    Resign,
}

/// The input thread's handle on a `go`.
pub(super) struct Thinking {
    thread: JoinHandle<io::Result<Option<Searcher>>>,
    control: Arc<Control>,
    /// The clock that `ponderhit` starts.
    timing: Option<Timing>,
    /// A move waits until this sends, which means that it will be played, or is dropped.
    release: Sender<()>,
    awaits_hit: bool,
    flags: Arc<Flags>,
}

#[derive(Default)]
struct Flags {
    has_answered: AtomicBool,
    is_game_over: AtomicBool,
}

impl Thinking {
    pub(super) fn start(go: &Go, work: Work) -> io::Result<Self> {
        let (control, timing) = match &work {
            Work::Play(play) => (Arc::clone(&play.0.control), Some(play.0.timing)),
            Work::Mate(_) | Work::Resign => Default::default(),
        };
        let (release, released) = mpsc::channel();
        if !go.ponder && !go.infinite {
            release.send(()).ok();
        }
        let flags = Arc::<Flags>::default();
        let (shared, steering) = (Arc::clone(&flags), Arc::clone(&control));
        let answer = move |lines: Vec<Reply>| {
            // Set first, so that it holds for any command sent in reply.
            shared.has_answered.store(true, Ordering::Release);
            let is_game_over = shared.is_game_over.load(Ordering::Acquire);
            say(&lines[if is_game_over { lines.len() - 1 } else { 0 }..])
        };
        let thread = thread::Builder::new().name("go".to_owned()).spawn(move || match work {
            Work::Play(play) => {
                let (task, mut searcher) = *play;
                answer(task.run(&mut searcher, &released)?).map(|()| Some(searcher))
            }
            Work::Mate(mut task) => answer(task.run(&steering)).map(|()| None),
            Work::Resign => {
                released.recv().ok();
                answer(vec![Reply::BestMove(BestMove::Resign)]).map(|()| None)
            }
        })?;
        let awaits_hit = go.ponder && !go.infinite;
        Ok(Self { thread, control, timing, release, awaits_hit, flags })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.flags.has_answered.load(Ordering::Acquire)
    }

    /// Cuts the answer down to its last line. After `gameover` cshogi reads on two threads at once,
    /// and hangs if the wrong one gets `bestmove`.
    pub(super) fn end_game(&self) {
        self.flags.is_game_over.store(true, Ordering::Release);
    }

    /// Turns a ponder search into a timed one. Any other search carries on as it was.
    pub(super) fn ponder_hit(&mut self, fields: &Go) -> io::Result<()> {
        if !std::mem::take(&mut self.awaits_hit) {
            return Ok(());
        }
        if let Some(timing) = &mut self.timing {
            say(timing.update("ponderhit", fields).into_iter().map(Reply::note))?;
            if let Some(clock) = timing.clock() {
                self.control.start_clock(clock);
            }
        }
        self.release.send(()).ok();
        Ok(())
    }

    /// Has the answer written now, if it is not yet, and returns the searcher.
    pub(super) fn stop(self) -> io::Result<Option<Searcher>> {
        drop(self.release);
        self.control.stop();
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
