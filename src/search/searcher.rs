//! The engine as a caller holds it: a table, threads, and what they have learnt.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::table::Table;
use super::worker::{Experience, Job, Worker, Workspace};
use super::{Control, Line, Report, Request, ResourceError, Score};
use crate::board::Color;
use crate::nnue::Evaluator;
use crate::rules::{Game, Outcome, Rules};
use crate::system::resources::require_memory;

/// Searches games, one at a time. On one thread and without a clock, its results depend only on
/// the searches made since [`Searcher::new_game`].
pub struct Searcher {
    evaluator: Evaluator,
    table: Table,
    /// What the table's scores took for granted.
    premises: Option<Premises>,
    /// One for each thread. The first is the caller's own.
    workspaces: Vec<Workspace>,
    /// The other threads, in a pool that no other searcher can steal from.
    helpers: Option<ThreadPool>,
}

/// Everything beyond a position that its score depends on, the move number aside.
#[derive(PartialEq)]
struct Premises {
    rules: Rules,
    draw: [Score; 2],
    /// A line that was safe while a position had stood twice ends the game once it has stood
    /// three times.
    positions_on_brink: u64,
}

/// Ends the helpers' search when it is dropped, so that a panic in a caller's callback does too.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("threads", &self.workspaces.len())
            .field("hash_mb", &self.table.megabytes())
            .finish_non_exhaustive()
    }
}

impl Searcher {
    /// A searcher with `threads` threads and a table of `hash_mb` megabytes; 0 means 1 for both.
    ///
    /// # Errors
    /// If the machine cannot give that much.
    pub fn new(
        evaluator: Evaluator,
        threads: usize,
        hash_mb: usize,
    ) -> Result<Self, ResourceError> {
        let (table, workspaces) = (Table::new(1)?, Vec::new());
        let mut searcher = Self { evaluator, table, premises: None, workspaces, helpers: None };
        searcher.set_hash(hash_mb)?;
        searcher.set_threads(threads)?;
        Ok(searcher)
    }

    pub(super) fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// Evaluates with `evaluator` from now on.
    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        if evaluator != self.evaluator {
            self.workspaces.iter_mut().for_each(|workspace| workspace.set_evaluator(&evaluator));
            self.evaluator = evaluator;
            self.new_game();
        }
    }

    /// Resizes the table, which empties it unless the size is the same.
    ///
    /// # Errors
    /// If that much memory is not free. The old table then stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        let megabytes = megabytes.max(1);
        if megabytes != self.table.megabytes() {
            require_memory(megabytes, self.table.megabytes())?;
            self.table = Table::new(megabytes)?;
        }
        Ok(())
    }

    /// Claims a new table's memory from the system now, which the next search would otherwise do
    /// bit by bit on its own time.
    pub fn warm_up(&mut self) {
        self.table.warm_up();
    }

    /// Changes the number of threads.
    ///
    /// # Errors
    /// If the system refuses the threads or their memory. The old number then stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        let threads = threads.max(1);
        if threads == self.workspaces.len() {
            return Ok(());
        }
        let megabytes = |threads: usize| threads.saturating_mul(size_of::<Experience>()) >> 20;
        require_memory(megabytes(threads), megabytes(self.workspaces.len()))?;
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool.transpose().map_err(|error| ResourceError::Threads(error.to_string()))?;
        let added = (self.workspaces.len()..threads).map(|_| Workspace::new(&self.evaluator));
        self.workspaces.extend(added.collect::<Result<Vec<_>, _>>()?);
        self.workspaces.truncate(threads);
        self.helpers = pool;
        Ok(())
    }

    /// Forgets all earlier searches. It takes no longer with a large table.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.workspaces.iter_mut().for_each(Workspace::forget);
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
        let started = Instant::now();
        let mut game = Cow::Borrowed(game);
        if game.standing().is_some() {
            game.to_mut().play_on();
        }
        if let Some(line) = foregone_conclusion(&game, request) {
            return Report { depth: 1, lines: vec![line], ..Report::default() };
        }

        let draw = Score::from_centipawns(request.draw_value);
        let us = game.position().side_to_move();
        let draw = Color::ALL.map(|color| if color == us { draw } else { -draw });
        self.adopt(Premises {
            rules: *game.rules(),
            draw,
            positions_on_brink: game.history().threefold_key(),
        });
        let (nodes, finished) = Default::default();
        let job = Job {
            game: &game,
            request,
            control,
            table: &self.table,
            started,
            draw,
            nodes,
            finished,
        };

        let (own, others) = self.workspaces.split_first_mut().expect("there is always a thread");
        let mut lead = || {
            let _dismissal = Dismissal(&job.finished);
            Worker::new(&job, own, true).deepen(on_report)
        };
        let Some(pool) = &self.helpers else { return lead() };
        let mut helper_reports = vec![Report::default(); others.len()];
        let report = pool.in_place_scope(|scope| {
            for (workspace, report) in others.iter_mut().zip(&mut helper_reports) {
                scope.spawn(|_| *report = Worker::new(&job, workspace, false).deepen(&mut |_| {}));
            }
            lead()
        });
        Report {
            nodes: job.nodes.into_inner(),
            elapsed: started.elapsed(),
            ..helper_reports.into_iter().fold(report, more_convincing)
        }
    }

    fn adopt(&mut self, premises: Premises) {
        if self.premises.as_ref() != Some(&premises) {
            self.table.clear();
            self.premises = Some(premises);
        }
        self.table.begin_search();
    }
}

/// The only line, where there is nothing to search.
fn foregone_conclusion(game: &Game, request: &Request) -> Option<Line> {
    if game.standing().is_some() {
        return Some(Line::without_moves(Score::loss_at(0), false));
    }
    let wins = matches!(game.rules().declare(game.position()), Some(Outcome::Win(_)));
    let wants_moves = request.multi_pv > 1 || !request.root_moves.is_empty();
    (wins && !wants_moves).then(|| Line::without_moves(Score::win_at(1), true))
}

/// A helper's result replaces the leader's if it looked deeper and found better.
fn more_convincing(best: Report, other: Report) -> Report {
    let score = |report: &Report| report.lines.first().map(|line| line.score);
    if other.depth > best.depth && score(&other) >= score(&best) { other } else { best }
}
