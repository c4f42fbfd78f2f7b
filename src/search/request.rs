//! What a caller asks of a search, before it and during it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Clock, SystemTimer, Timer};
use crate::board::Move;

/// What to search for. The default has no limit; the first limit reached ends the search, though
/// the first iteration always finds its best move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The last iteration.
    pub depth: Option<u32>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// No new iteration starts once this many nodes are searched.
    pub(crate) soft_nodes: Option<u64>,
    /// Whether the search may take only half of the move's time, because others are to follow.
    pub(crate) is_preliminary: bool,
    /// Whether the root prunes its moves as any node does, and a search to a depth skips its first
    /// iterations. That makes a search of a few plies several times as fast, but it may overlook
    /// what a caller can count on otherwise, and must not be stopped.
    pub(crate) is_hasty: bool,
    /// Whether the mate solver gets no share, as befits a level that is meant to overlook things.
    pub(crate) skips_solver: bool,
    /// Gets a sample of the search, which then costs more nodes.
    #[cfg(feature = "tune")]
    pub(crate) survey: Option<Arc<std::sync::Mutex<super::survey::Survey>>>,
    /// How many lines to find; 0 means 1.
    pub multi_pv: usize,
    /// The first moves to choose among. If none of them is legal, all legal moves are.
    pub root_moves: Vec<Move>,
    /// What a draw is worth to the side to move, in centipawns.
    pub draw_value: i32,
}

impl Request {
    /// A search of `depth` iterations.
    pub fn to_depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }
}

/// Steers one search from any thread, even before it has begun. Each search needs a new one, since
/// neither a stop nor the clock can be taken back.
///
/// ```
/// use std::time::Duration;
/// use tachiai::board::Position;
/// use tachiai::nnue::{Evaluator, Network};
/// use tachiai::rules::{Game, Rules};
/// use tachiai::search::{Clock, Control, Request, Searcher};
///
/// let (control, mut clock) = (Control::default(), Clock::default());
/// clock.byoyomi = Duration::from_millis(20);
/// control.start_clock(clock);
///
/// let game = Game::new(Position::start(), Rules::default());
/// let mut searcher = Searcher::new(Evaluator::new(Network::built_in()), 1, 16)?;
/// let report = searcher.search(&game, &Request::default(), &control, &mut |_| {});
/// assert!(game.position().legal_moves().contains(&report.lines[0].moves[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Control {
    timer: Arc<dyn Timer>,
    stopped: AtomicBool,
    /// When the clock was started, by the timer.
    clock: OnceLock<(Duration, Clock)>,
}

impl Default for Control {
    fn default() -> Self {
        Self::with_timer(Arc::new(SystemTimer))
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("stopped", &self.stopped)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}

impl Control {
    /// For a search that reads the time from `timer`, and not from the system.
    pub fn with_timer(timer: Arc<dyn Timer>) -> Self {
        Self { timer, stopped: AtomicBool::new(false), clock: OnceLock::new() }
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Puts the search on `clock` from now on; until then it is pondering. Later calls do nothing.
    pub fn start_clock(&self, clock: Clock) {
        self.clock.get_or_init(|| (self.timer.now(), clock));
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn timer(&self) -> &dyn Timer {
        &*self.timer
    }

    /// The time that has passed since the timer read `start`.
    pub(crate) fn since(&self, start: Duration) -> Duration {
        self.timer.now().saturating_sub(start)
    }

    /// The clock and the time that it has run, once it does.
    pub(super) fn running_clock(&self) -> Option<(&Clock, Duration)> {
        let (start, clock) = self.clock.get()?;
        Some((clock, self.since(*start)))
    }
}
