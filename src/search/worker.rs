//! One thread's part in a search: its state, and stepping down and up the tree.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::clock::Budget;
use super::correction::Corrections;
use super::ordering::{Context, Quiet, Ratings};
use super::root::Root;
use super::stack::Stack;
use super::table::Table;
use super::{Control, Request, Score};
use crate::board::{HASH_MULTIPLIER, Move, Position};
use crate::nnue::{Accumulators, Evaluator};
use crate::rules::{Game, History, Rules};
use crate::system::memory::Pages;

/// How many nodes pass between looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 256;

/// This close to the move limit, the same position with other plies left is another position.
const LIMIT_HORIZON: u32 = 48;

/// What a thread learns in one search and keeps for the next.
#[derive(bytemuck::Zeroable)]
pub(super) struct Experience {
    pub(super) ratings: Ratings,
    pub(super) corrections: Corrections,
}

/// What a thread owns between searches.
pub(super) struct Workspace {
    experience: Pages<Experience>,
    is_stale: bool,
    accumulators: Accumulators,
    stack: Box<Stack>,
}

impl Workspace {
    pub(super) fn new(evaluator: &Evaluator) -> std::io::Result<Self> {
        let mut experience = Pages::zeroed(1)?;
        bytemuck::fill_zeroes(&mut experience);
        let accumulators = Accumulators::new(evaluator.clone(), &Position::start());
        Ok(Self { experience, is_stale: false, accumulators, stack: Box::new(Stack::new()) })
    }

    pub(super) fn set_evaluator(&mut self, evaluator: &Evaluator) {
        self.accumulators = Accumulators::new(evaluator.clone(), &Position::start());
    }

    pub(super) fn forget(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            bytemuck::fill_zeroes(&mut self.experience);
        }
    }
}

/// What all threads of one search share.
pub(super) struct Job<'a> {
    pub(super) game: &'a Game,
    pub(super) request: &'a Request,
    pub(super) control: &'a Control,
    pub(super) table: &'a Table,
    pub(super) started: Instant,
    /// What a draw is worth to each colour.
    pub(super) draw: [Score; 2],
    pub(super) nodes: AtomicU64,
    /// Set when the leading thread is done.
    pub(super) finished: AtomicBool,
}

pub(super) struct Worker<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) table: &'a Table,
    pub(super) rules: Rules,
    /// The played game, and on top of it the line being searched.
    pub(super) history: History,
    pub(super) accumulators: &'a mut Accumulators,
    pub(super) stack: &'a mut Stack,
    pub(super) experience: &'a mut Experience,
    pub(super) root: Root,
    /// The leading thread keeps the time and reports; the others only fill the table.
    pub(super) leads: bool,
    pub(super) iteration: i32,
    pub(super) deepest_ply: usize,
    pub(super) nodes: u64,
    /// Whether the score just returned, if it is forced, rests on a perpetual check.
    pub(super) rests_on_path: bool,
    pub(super) is_stopped: bool,
    nodes_shared: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>, workspace: &'a mut Workspace, leads: bool) -> Self {
        workspace.is_stale = true;
        workspace.accumulators.restart(job.game.position());
        workspace.stack.reset();
        Self {
            job,
            table: job.table,
            rules: *job.game.rules(),
            history: job.game.history().clone(),
            accumulators: &mut workspace.accumulators,
            stack: &mut workspace.stack,
            experience: &mut workspace.experience[0],
            root: Root::new(job.game.position(), &job.request.root_moves),
            leads,
            iteration: 0,
            deepest_ply: 0,
            nodes: 0,
            rests_on_path: false,
            is_stopped: false,
            nodes_shared: 0,
            next_poll: 0,
        }
    }

    /// Steps from `position` at `ply` down to `child`, a copy of it in which `mv` is now made.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        position: &Position,
        ply: usize,
        mv: Move,
        child: &mut Position,
    ) {
        child.play(mv);
        self.table.prefetch(self.table_key(child));
        self.nodes += 1;
        let frame = self.stack.at(ply);
        frame.played = Some(mv);
        frame.quiet = position.piece_at(mv.to()).is_none().then(|| Quiet::new(position, mv));
        frame.context = Context::of(position, mv);
        self.accumulators.push(position, mv);
        self.history.push(child);
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.accumulators.pop();
        self.history.pop();
    }

    #[inline(always)]
    pub(super) fn table_key(&self, position: &Position) -> u64 {
        match self.rules.plies_left(position) {
            Some(plies) if plies < LIMIT_HORIZON => {
                position.key() ^ u64::from(plies + 1).wrapping_mul(HASH_MULTIPLIER)
            }
            _ => position.key(),
        }
    }

    /// Whether the search must end. From then on, scores mean nothing.
    #[inline(always)]
    pub(super) fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub(super) fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.job.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.share_nodes();
        let nodes_left = self.job.request.nodes.map_or(u64::MAX, |most| most.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        let has_move_to_give = self.iteration > 1 || self.root.rank() > 0 || !self.leads;
        self.is_stopped |= has_move_to_give
            && (nodes_left == 0
                || self.job.finished.load(Relaxed)
                || self.job.control.is_stopped()
                || self.job.time_on_clock().is_some_and(|(spent, budget)| spent >= budget.limit));
    }
}

impl Job<'_> {
    /// The time charged to this move so far and the move's budget, once the clock runs.
    pub(super) fn time_on_clock(&self) -> Option<(Duration, Budget)> {
        let (since, clock) = self.control.clock()?;
        Some((since.elapsed(), clock.budget(self.game.position().plies())?))
    }
}
