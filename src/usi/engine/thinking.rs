//! One `go`, from its start to its one answer.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use super::commentary;
use super::limits::{Limits, Timing};
use super::options::{NEVER_RESIGN, Options};
use super::output::say;
use super::progress::Progress;
use crate::rules::Game;
use crate::search::{Choice, Control, Report, Request, ScoreValue, Searcher};
use crate::usi::protocol::{BestMove, Go, Reply};

/// A search to be made. It holds all that it needs of the options, which may change meanwhile.
pub(super) struct Task {
    game: Game,
    request: Request,
    timing: Timing,
    control: Arc<Control>,
    progress: Progress,
    resign_value: Option<i32>,
    offers_ponder: bool,
}

/// The input thread's handle on a `go`.
pub(super) struct Thinking {
    thread: JoinHandle<io::Result<Option<Searcher>>>,
    control: Arc<Control>,
    /// The clock that `ponderhit` starts.
    timing: Option<Timing>,
    /// The answer waits until this sends, which means that it will be played, or is dropped.
    release: Sender<()>,
    awaits_hit: bool,
    has_answered: Arc<AtomicBool>,
}

impl Task {
    /// Starts the clock, if it runs from `go`, and says what the referee sees.
    pub(super) fn new(mut game: Game, go: &Go, options: &Options) -> io::Result<Self> {
        let Limits { request, timing, complaints } = Limits::new(go, game.position(), options);
        let control = Arc::new(Control::default());
        if let Some(clock) = timing.clock().filter(|_| !go.ponder && !go.infinite) {
            control.start_clock(clock);
        }
        say(complaints.into_iter().chain(commentary::on_position(&game)).map(Reply::note))?;
        game.play_on();
        Ok(Self {
            game,
            request,
            timing,
            control,
            progress: Progress::new(go, options),
            resign_value: Some(options.resign_value.value).filter(|&value| value != NEVER_RESIGN),
            // Some clients ponder without ever setting the option.
            offers_ponder: options.ponder.0 != Some(false),
        })
    }

    /// Searches, waits for `release`, and returns the last lines to write.
    fn run(mut self, searcher: &mut Searcher, release: &Receiver<()>) -> io::Result<Vec<Reply>> {
        let report = searcher.search(&self.game, &self.request, &self.control, &mut |report| {
            // The error comes up again with the answer.
            if say(self.progress.update(&self.game, report)).is_err() {
                self.control.stop();
            }
        });
        let is_played = match release.try_recv() {
            Err(TryRecvError::Empty) => {
                say(self.progress.describe(&self.game, &report))?;
                release.recv().is_ok()
            }
            released => released.is_ok(),
        };
        let mut lines = self.progress.conclude(&self.game, &report);
        lines.push(Reply::BestMove(self.best_move(&report, is_played)));
        Ok(lines)
    }

    fn best_move(&self, report: &Report, is_played: bool) -> BestMove {
        let best = &report.lines[0];
        let is_hopeless = self.resign_value.is_some_and(|limit| match best.score.value() {
            ScoreValue::Centipawns(value) => value <= -limit,
            ScoreValue::MateIn(_) => false,
            ScoreValue::MatedIn(_) => true,
        });
        match report.choice() {
            Choice::Declare => BestMove::Win,
            Choice::Resign => BestMove::Resign,
            Choice::Move(_) if is_hopeless && is_played => BestMove::Resign,
            Choice::Move(mv) => {
                let ponder = best.moves.get(1).copied().filter(|_| self.offers_ponder);
                BestMove::Move { mv, ponder }
            }
        }
    }
}

impl Thinking {
    /// With no `work` the answer is resignation, which waits its turn like any other.
    pub(super) fn start(go: &Go, work: Option<(Task, Searcher)>) -> io::Result<Self> {
        let task = work.as_ref().map(|(task, _)| task);
        let control = task.map(|task| Arc::clone(&task.control)).unwrap_or_default();
        let timing = task.map(|task| task.timing);
        let (release, released) = mpsc::channel();
        if !go.ponder && !go.infinite {
            release.send(()).ok();
        }
        let has_answered = Arc::new(AtomicBool::new(false));
        let answered = Arc::clone(&has_answered);
        let thread = thread::Builder::new().name("go".to_owned()).spawn(move || {
            let (lines, searcher) = match work {
                Some((task, mut searcher)) => (task.run(&mut searcher, &released)?, Some(searcher)),
                None => {
                    released.recv().ok();
                    (vec![Reply::BestMove(BestMove::Resign)], None)
                }
            };
            // Set first, so that it holds for any command sent in reply.
            answered.store(true, Ordering::Release);
            say(lines).map(|()| searcher)
        })?;
        let awaits_hit = go.ponder && !go.infinite;
        Ok(Self { thread, control, timing, release, awaits_hit, has_answered })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Acquire)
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
