//! The mate solver's share of a search. Alpha-beta prunes the sacrifices that long mates are made
//! of, so the main thread asks the solver whether either side has one at the root.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{MutexGuard, PoisonError};

use super::mate_attempt::{FIRST_PROBE_NODES, LEAST_BUDGET};
use super::worker::{SharedState, Worker};
use super::{Line, Score};
use crate::board::Move;
use crate::mate::{Answer, SolveOptions, Solver};
use crate::rules::Game;

/// Beyond its least budget, the solver gets one node for so many of the search's to find our mate.
const ATTACK_DIVISOR: u64 = 32;
/// The same for the opponent's mate, which is looked for after every iteration too.
const DEFENCE_DIVISOR: u64 = 128;
const HASH_MB: usize = 16;

impl Worker<'_> {
    /// Lets the solver look for our mate, each time that the search's `nodes` have doubled.
    pub(super) fn probe_attack(&mut self, nodes: u64) {
        let shared = self.shared;
        let attack = &mut self.attack;
        if nodes < attack.next_probe || shared.request.skips_solver {
            return;
        }
        attack.next_probe = (2 * nodes).max(FIRST_PROBE_NODES);
        attack.solver =
            attack.solver.take().or_else(|| solver_for(shared.game, true).map(Box::new));
        let Some(solver) = &mut attack.solver else { return };
        let budget = attack.least_budget.max(nodes / ATTACK_DIVISOR);
        let answer = shared.solve(solver, budget, &mut attack.proof_nodes);
        if let Answer::Mate(mate) = &answer {
            attack.mate = Some(mate.clone());
        }
        if answer == Answer::NoMate || attack.is_won() {
            attack.next_probe = u64::MAX;
        }
    }

    /// Puts the solver's mate among `lines`, unless they have one as quick by the same move.
    pub(super) fn add_proved_mate(&self, lines: &mut Vec<Line>) {
        let Some(mate) = &self.attack.mate else { return };
        let proved = Line::new(Score::win_at(mate.plies as usize), mate.moves.clone());
        let begins_alike = |line: &Line| line.moves.first() == mate.moves.first();
        let is_known = lines.iter().any(|line| begins_alike(line) && line.score >= proved.score);
        if !is_known && mate.moves.first().is_some_and(|&mv| self.root_moves.contains(mv)) {
            lines.retain(|line| !begins_alike(line));
            lines.insert(lines.partition_point(|line| line.score >= proved.score), proved);
            lines.truncate(self.shared.request.multi_pv.max(1));
        }
    }

    /// Has the solver test the best move each time that the search's `nodes` have doubled, since a
    /// long iteration may never end. A refutation stops the iteration.
    pub(super) fn probe_defence(&mut self, nodes: u64) {
        // In the first iteration, the best move may be one that is refuted already.
        if nodes >= self.next_defence_probe && self.root_depth > 1 && !self.is_stopped {
            self.next_defence_probe = 2 * nodes;
            self.is_refuted = self.refutes_best_move();
            self.is_stopped = self.is_refuted;
        }
    }

    /// Whether the solver newly proves that the best move allows a mate.
    pub(super) fn refutes_best_move(&mut self) -> bool {
        let nodes = self.total_nodes();
        let (mv, score) = self.root_moves.best();
        let is_open = !score.is_decisive() && !self.attack.has_mate();
        if nodes < FIRST_PROBE_NODES || !is_open || self.shared.request.skips_solver {
            return false;
        }
        let mut game = self.shared.game.clone();
        if game.play(mv).is_err() || game.standing().is_some() {
            return false;
        }
        let Some(mut solver) = solver_for(&game, false) else { return false };
        let budget = LEAST_BUDGET.max(nodes / DEFENCE_DIVISOR);
        let Answer::Mate(mate) = self.shared.solve(&mut solver, budget, &mut None) else {
            return false;
        };
        let moves = [&[mv], &mate.moves[..]].concat();
        self.shared.refutations().push(Line::new(Score::loss_at(mate.plies as usize + 1), moves));
        true
    }

    /// The score of a root move that is proved to allow a mate, whose line becomes the PV after it.
    #[cold]
    pub(super) fn recall_refutation(&mut self, mv: Move) -> Option<Score> {
        let line = self.shared.refutation_of(mv)?;
        self.stack.set_pv(1, &line.moves[1..]);
        Some(line.score)
    }
}

impl SharedState<'_> {
    /// The line in which the solver mates after the root move `mv`.
    fn refutation_of(&self, mv: Move) -> Option<Line> {
        self.refutations().iter().find(|line| line.moves[0] == mv).cloned()
    }

    fn refutations(&self) -> MutexGuard<'_, Vec<Line>> {
        self.refutations.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Solves until the solver has made `budget` nodes in all, or the search must end.
    fn solve(&self, solver: &mut Solver, budget: u64, proof_nodes: &mut Option<u64>) -> Answer {
        let answer = solver.solve(&mut |progress| {
            self.control.timer().checkpoint();
            if progress.mate.is_some() {
                proof_nodes.get_or_insert(progress.nodes());
            }
            if progress.nodes() >= budget || self.is_out_of_time() {
                Break(())
            } else {
                Continue(())
            }
        });
        if matches!(answer, Answer::Mate(_)) {
            proof_nodes.get_or_insert(solver.progress().nodes());
        }
        answer
    }
}

/// `None` if there is no memory for it. The search can do without.
fn solver_for(game: &Game, shortest: bool) -> Option<Solver> {
    Solver::new(game, SolveOptions { shortest, ..SolveOptions::within_move_limit(game) }, HASH_MB)
        .ok()
}
