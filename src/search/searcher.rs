//! The search as a caller holds it: a transposition table, threads, and their histories.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU16;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::scale::Scale;
use super::threads::ThreadPool;
use super::tt::TranspositionTable;
use super::worker::SharedState;
use super::{Control, Line, Report, Request, ResourceError, Score};
use crate::board::{Color, Position};
use crate::nnue::Evaluator;
use crate::rules::{Game, Outcome, Rules};
use crate::system::resources::require_memory;

/// Searches games, one at a time. On one thread and without a clock, its results depend only on
/// the searches made since [`Searcher::new_game`].
pub struct Searcher {
    evaluator: Evaluator,
    scale: Scale,
    tt: TranspositionTable,
    /// What the TT's scores took for granted.
    assumptions: Option<Assumptions>,
    threads: ThreadPool,
}

/// Everything beyond a position that its score depends on, the move number aside.
#[derive(PartialEq)]
struct Assumptions {
    rules: Rules,
    draw: [Score; 2],
    /// A line that was safe while a position had stood twice ends the game once it has stood
    /// three times.
    threefold_key: u64,
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("threads", &self.threads.data.len())
            .field("hash_mb", &self.tt.megabytes())
            .finish_non_exhaustive()
    }
}

impl Searcher {
    /// A searcher with `threads` threads and a transposition table of `hash_mb` megabytes; 0 means 1 for both.
    ///
    /// # Errors
    /// If the machine cannot give that much.
    pub fn new(
        evaluator: Evaluator,
        threads: usize,
        hash_mb: usize,
    ) -> Result<Self, ResourceError> {
        let mut searcher = Self {
            scale: Scale::measure(&evaluator),
            tt: TranspositionTable::new(1)?,
            assumptions: None,
            threads: ThreadPool::new(&evaluator)?,
            evaluator,
        };
        searcher.set_hash(hash_mb)?;
        searcher.set_threads(threads)?;
        Ok(searcher)
    }

    pub(crate) fn hash_mb(&self) -> usize {
        self.tt.megabytes()
    }

    /// The network's value of `position`, in the search's unit.
    pub(crate) fn static_eval(&self, position: &Position) -> Score {
        let undivided = self.evaluator.clone().with_scale(NonZeroU16::MIN);
        self.scale.score(undivided.evaluate(position))
    }

    /// A reported `estimate` as the search had it, which is about the same for every network.
    #[cfg(any(all(test, feature = "cli"), feature = "tune"))]
    pub(crate) fn in_own_unit(&self, estimate: Score) -> Score {
        self.scale.inward(estimate)
    }

    /// Evaluates with `evaluator` from now on.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        if evaluator != self.evaluator {
            self.threads.data.iter_mut().for_each(|data| data.set_evaluator(&evaluator));
            self.scale = Scale::measure(&evaluator);
            self.evaluator = evaluator;
            self.new_game();
        }
    }

    /// Resizes the transposition table, which empties it unless the size is the same.
    ///
    /// # Errors
    /// If that much memory is not free. The old table then stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        let megabytes = megabytes.max(1);
        if megabytes != self.tt.megabytes() {
            require_memory(megabytes, self.tt.megabytes())?;
            self.tt = TranspositionTable::new(megabytes)?;
        }
        Ok(())
    }

    /// Claims a new table's memory from the system now, which the next search would otherwise do
    /// bit by bit on its own time.
    pub fn warm_up(&mut self) {
        self.tt.warm_up();
    }

    /// Changes the number of threads.
    ///
    /// # Errors
    /// If the system refuses the threads or their memory. The old number then stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        self.threads.resize(threads.max(1), &self.evaluator)
    }

    /// Forgets all earlier searches. It takes no longer with a large table.
    pub fn new_game(&mut self) {
        self.tt.clear();
        self.threads.new_game();
    }

    /// Searches the position that `game` has reached, playing on past any ending that stands.
    ///
    /// It runs on the calling thread, which should have a megabyte of stack to spare, and returns
    /// once a limit is reached or nothing is left to search. `on_report` hears of its progress.
    pub fn search(
        &mut self,
        game: &Game,
        request: &Request,
        control: &Control,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let started = control.timer().now();
        let mut game = Cow::Borrowed(game);
        if game.standing().is_some() {
            game.to_mut().play_on();
        }
        if let Some(line) = line_without_search(&game, request) {
            return Report { depth: 1, lines: vec![line], ..Report::default() };
        }

        let draw = self.scale.inward(Score::from_centipawns(request.draw_value));
        let us = game.position().side_to_move();
        let draw = Color::ALL.map(|color| if color == us { draw } else { -draw });
        let threefold_key = game.history().threefold_key();
        self.prepare_tt(Assumptions { rules: *game.rules(), draw, threefold_key });
        let shared = SharedState {
            game: &game,
            request,
            control,
            tt: &self.tt,
            scale: self.scale,
            started,
            draw,
            nodes: AtomicU64::new(0),
            is_finished: AtomicBool::new(false),
            refutations: Mutex::default(),
        };
        self.threads.search(&shared, on_report)
    }

    fn prepare_tt(&mut self, assumptions: Assumptions) {
        if self.assumptions.as_ref() != Some(&assumptions) {
            self.tt.clear();
            self.assumptions = Some(assumptions);
        }
        self.tt.new_search();
    }
}

/// The only line, where there is nothing to search.
fn line_without_search(game: &Game, request: &Request) -> Option<Line> {
    if game.standing().is_some() {
        return Some(Line::without_moves(Score::loss_at(0), false));
    }
    let wins = matches!(game.rules().declare(game.position()), Some(Outcome::Win(_)));
    let wants_moves = request.multi_pv > 1 || !request.root_moves.is_empty();
    (wins && !wants_moves).then(|| Line::without_moves(Score::win_at(1), true))
}
