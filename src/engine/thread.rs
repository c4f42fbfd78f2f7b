//! One request, on a thread of its own, from its start to its one answer.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::mate::MateTask;
use super::play::PlayTask;
use super::{Decision, Event, Listener, Mode};
use crate::search::{Clock, Control, Searcher};

pub(super) enum Task {
    Play(Box<(PlayTask, Searcher)>),
    Mate(Box<MateTask>),
    /// There is nothing to play with, but the answer waits its turn like any other.
    Resign,
}

impl Task {
    /// Reports the task's events, and returns the searcher that it borrowed.
    fn run(
        self,
        control: &Control,
        release: &Receiver<()>,
        listener: Listener,
    ) -> Option<Searcher> {
        match self {
            Self::Play(play) => {
                let (task, mut searcher) = *play;
                let decision = task.run(&mut searcher, release, listener);
                listener(Event::Decision(decision));
                return Some(searcher);
            }
            Self::Mate(mut task) => {
                let answer = task.run(control, listener);
                listener(Event::MateAnswer(Some(answer)));
            }
            Self::Resign => {
                release.recv().ok();
                listener(Event::Decision(Decision::RESIGN));
            }
        }
        None
    }
}

/// The engine's handle on a running task.
pub(super) struct SearchThread {
    handle: JoinHandle<Option<Searcher>>,
    control: Arc<Control>,
    /// A move waits until this sends, which means that it will be played, or is dropped.
    release: Sender<()>,
    is_pondering: bool,
    has_answered: Arc<AtomicBool>,
}

impl SearchThread {
    pub(super) fn start(
        task: Task,
        mode: Mode,
        mut listener: impl FnMut(Event) + Send + 'static,
    ) -> io::Result<Self> {
        let control = match &task {
            Task::Play(play) => Arc::clone(&play.0.control),
            Task::Mate(_) | Task::Resign => Arc::default(),
        };
        let (release, released) = mpsc::channel();
        if mode == Mode::Play {
            release.send(()).ok();
        }
        let has_answered = Arc::<AtomicBool>::default();
        let (its_control, its_flag) = (Arc::clone(&control), Arc::clone(&has_answered));
        let handle = thread::Builder::new().name("search".to_owned()).spawn(move || {
            task.run(&its_control, &released, &mut |event| {
                // Set first, so that it holds for any request made in reply.
                if matches!(event, Event::Decision(_) | Event::MateAnswer(_)) {
                    its_flag.store(true, Ordering::Release);
                }
                listener(event);
            })
        })?;
        Ok(Self { handle, control, release, is_pondering: mode == Mode::Ponder, has_answered })
    }

    pub(super) fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Acquire)
    }

    pub(super) fn ponder_hit(&mut self, clock: Option<Clock>) {
        if std::mem::take(&mut self.is_pondering) {
            clock.into_iter().for_each(|clock| self.control.start_clock(clock));
            self.release.send(()).ok();
        }
    }

    /// Has the answer reported now, if it is not yet, and returns the searcher.
    pub(super) fn stop(self) -> Option<Searcher> {
        drop(self.release);
        self.control.stop();
        self.handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
