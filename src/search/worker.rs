//! One thread's part in a search: its state, making moves, and knowing when to stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::correction::CorrectionHistory;
use super::mate_attempt::{FIRST_PROBE_NODES, MateAttempt};
use super::ordering::{HistoryRow, MoveHistory, OwnHistory, Quiet, RowHistory};
use super::role::Role;
use super::root_moves::RootMoves;
use super::scale::Scale;
use super::stack::Stack;
use super::time::TimeLimits;
use super::tt::TranspositionTable;
use super::{Control, Line, Report, Request, Score};
use crate::board::{HASH_MULTIPLIER, Move, Position};
use crate::nnue::{Accumulators, Evaluator};
use crate::rules::{Game, History, Rules};
use crate::system::cpu::outlined;
use crate::system::memory::Pages;

/// How many nodes pass between looks at the clock: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 256;

/// This close to the move limit, the same position with other plies left is another position.
const LIMIT_HORIZON: u32 = 48;

/// What all threads learn together in one search, and keep for the next.
#[derive(bytemuck::Zeroable)]
pub(super) struct SharedHistories {
    pub(super) rows: RowHistory,
    pub(super) correction: CorrectionHistory,
}

/// What a thread owns between searches.
pub(super) struct ThreadData {
    history: Pages<OwnHistory>,
    /// The solver's nodes, if the last search ended with its mate.
    last_proof_nodes: Option<u64>,
    accumulators: Accumulators,
    stack: Box<Stack>,
}

impl ThreadData {
    pub(super) fn new(evaluator: &Evaluator) -> std::io::Result<Self> {
        Ok(Self {
            history: Pages::resident(1)?,
            last_proof_nodes: None,
            accumulators: Accumulators::new(evaluator.clone(), &Position::start()),
            stack: Box::new(Stack::new()),
        })
    }

    pub(super) fn set_evaluator(&mut self, evaluator: &Evaluator) {
        self.accumulators = Accumulators::new(evaluator.clone(), &Position::start());
    }

    pub(super) fn search(
        &mut self,
        shared: &SharedState,
        histories: &SharedHistories,
        role: Role,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut worker = Worker::new(shared, histories, self, role);
        let report = worker.iterative_deepening(on_report);
        self.last_proof_nodes = worker.attack.proof_nodes;
        report
    }

    pub(super) fn new_game(&mut self) {
        self.last_proof_nodes = None;
        bytemuck::fill_zeroes(&mut self.history);
    }
}

/// What all threads of one search share.
pub(super) struct SharedState<'a> {
    pub(super) game: &'a Game,
    pub(super) request: &'a Request,
    pub(super) control: &'a Control,
    pub(super) tt: &'a TranspositionTable,
    pub(super) scale: Scale,
    /// By the control's timer.
    pub(super) started: Duration,
    /// What a draw is worth to each colour.
    pub(super) draw: [Score; 2],
    pub(super) nodes: AtomicU64,
    /// Set when the main thread is done.
    pub(super) is_finished: AtomicBool,
    /// The root moves that the solver has proved to allow a mate, each with that mate.
    pub(super) refutations: Mutex<Vec<Line>>,
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a SharedState<'a>,
    pub(super) tt: &'a TranspositionTable,
    pub(super) rules: Rules,
    /// The played game, and on top of it the line being searched.
    pub(super) line: History,
    pub(super) accumulators: &'a mut Accumulators,
    pub(super) stack: &'a mut Stack,
    pub(super) history: MoveHistory<'a>,
    pub(super) correction: &'a CorrectionHistory,
    pub(super) root_moves: RootMoves,
    pub(super) attack: MateAttempt,
    /// How many nodes the search will have made when the solver next tests the best move inside an iteration.
    pub(super) next_defence_probe: u64,
    /// Whether the iteration was stopped because the solver refuted its best move.
    pub(super) is_refuted: bool,
    pub(super) role: Role,
    pub(super) root_depth: i32,
    pub(super) seldepth: usize,
    pub(super) nodes: u64,
    pub(super) is_stopped: bool,
    nodes_counted: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        shared: &'a SharedState<'a>,
        histories: &'a SharedHistories,
        data: &'a mut ThreadData,
        role: Role,
    ) -> Self {
        data.accumulators.restart(shared.game.position());
        data.stack.reset();
        Self {
            shared,
            tt: shared.tt,
            rules: *shared.game.rules(),
            line: shared.game.history().clone(),
            accumulators: &mut data.accumulators,
            stack: &mut data.stack,
            history: MoveHistory { own: &data.history[0], shared: &histories.rows },
            correction: &histories.correction,
            root_moves: RootMoves::new(shared.game.position(), &shared.request.root_moves),
            attack: MateAttempt::new(data.last_proof_nodes),
            next_defence_probe: FIRST_PROBE_NODES,
            is_refuted: false,
            role,
            root_depth: 0,
            seldepth: 0,
            nodes: 0,
            is_stopped: false,
            nodes_counted: 0,
            next_poll: 0,
        }
    }

    /// Copy-make: plays `mv` in `child`, a copy of the `position` at `ply`. `quiet` is the move, if
    /// it is quiet.
    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        position: &Position,
        ply: usize,
        (mv, quiet): (Move, Option<Quiet>),
        child: &mut Position,
    ) {
        outlined(
            #[inline(always)]
            || {
                child.play(mv);
                self.tt.prefetch(self.tt_key(child));
                self.nodes += 1;
                let frame = self.stack.at(ply);
                frame.played = Some(mv);
                frame.captures = position.piece_at(mv.to()).is_some();
                frame.quiet = quiet;
                frame.board_key = position.board_key();
                frame.hand = *position.hand(position.side_to_move());
                frame.continuation = HistoryRow::after(position, mv);
                self.accumulators.push(position, mv);
                self.line.push(child);
            },
        )
    }

    #[inline(always)]
    pub(super) fn unmake_move(&mut self) {
        self.accumulators.pop();
        self.line.pop();
    }

    #[inline(always)]
    pub(super) fn tt_key(&self, position: &Position) -> u64 {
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
    pub(super) fn total_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_counted, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.total_nodes();
        if self.role.is_main() {
            self.shared.control.timer().checkpoint();
            self.probe_attack(total);
            self.probe_defence(total);
        }
        let nodes_left =
            self.shared.request.nodes.map_or(u64::MAX, |most| most.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_INTERVAL);
        let has_move_to_give =
            self.root_depth > 1 || self.root_moves.pv_index > 0 || !self.role.is_main();
        self.is_stopped |= has_move_to_give
            && (nodes_left == 0
                || self.shared.is_finished.load(Relaxed)
                || self.shared.is_out_of_time());
    }
}

impl SharedState<'_> {
    /// Whether a stop or the clock ends the search.
    pub(super) fn is_out_of_time(&self) -> bool {
        self.control.is_stopped()
            || self.time_on_clock().is_some_and(|(spent, limits)| spent >= limits.hard)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.control.since(self.started)
    }

    /// The time charged to this move so far and the move's limits, once the clock runs.
    pub(super) fn time_on_clock(&self) -> Option<(Duration, TimeLimits)> {
        let (clock, spent) = self.control.running_clock()?;
        let limits = clock.time_limits(self.game.position().plies())?;
        Some((spent, if self.request.is_preliminary { limits.halved() } else { limits }))
    }
}
