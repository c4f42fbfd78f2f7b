//! The steps in which a node turns out to be the end of the game.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, NodeKind, Step};
use crate::mate::mate_in_one;
use crate::rules::{Outcome, Reason};
use crate::search::score::Window;
use crate::search::worker::Worker;
use crate::search::{MAX_PLY, Score};

/// A draw at the move limit leans toward the side that is ahead by this fraction of its lead.
const LEAN_DIVISOR: i32 = 32;
const MOST_LEAN: i32 = 150;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn arrive(&mut self, node: &Node) -> Step {
        self.rests_on_path = false;
        if node.is_pv() {
            self.stack.clear_line(node.ply);
            self.deepest_ply = self.deepest_ply.max(node.ply);
        }
        if self.must_stop() { Break(Score::default()) } else { Continue(()) }
    }

    /// Asks the referee. The root is exempt: a move is wanted there whatever stands.
    #[inline(always)]
    pub(super) fn apply_rules(&mut self, node: &mut Node) -> Step {
        if node.is_root() {
            return Continue(());
        }
        let (position, root) = (node.position, self.history.ply() - node.ply);
        let ending = match self.rules.rule_ending(position, &self.history) {
            Some(ending) => Some((ending, 0)),
            None => match self.rules.declare(position) {
                Some(win @ Outcome::Win(_)) => Some(((win, Reason::Declaration), 1)),
                draw => {
                    node.floor = draw.map(|_| self.job.draw[position.side_to_move()]);
                    self.rules.cycle_ending(position, &self.history, root)
                }
            },
        };
        if let Some(((outcome, reason), plies_ahead)) = ending {
            let mut score = self.score_outcome(node, outcome, plies_ahead);
            if reason == Reason::MoveLimit && plies_ahead == 0 {
                score = score + self.lean_past_limit(node);
            }
            self.rests_on_path = reason == Reason::PerpetualCheck;
            return Break(node.floor.map_or(score, |floor| floor.max(score)));
        }
        if let Some(floor) = node.floor {
            if floor >= node.window.beta {
                return Break(floor);
            }
            node.window.alpha = node.window.alpha.max(floor);
        }
        if node.ply >= MAX_PLY {
            return Break(self.raw_evaluation(&node.threats));
        }
        Continue(())
    }

    #[inline(always)]
    fn score_outcome(&self, node: &Node, outcome: Outcome, plies_ahead: u32) -> Score {
        let (us, ply) = (node.position.side_to_move(), node.ply + plies_ahead as usize);
        match outcome {
            Outcome::Win(winner) if winner == us => Score::win_at(ply),
            Outcome::Win(_) => Score::loss_at(ply),
            Outcome::Draw | Outcome::Ongoing => self.job.draw[us],
        }
    }

    /// A frontend may play on past the limit, so one draw there is not as good as another.
    #[cold]
    fn lean_past_limit(&mut self, node: &Node) -> i32 {
        let (limit, deepest_ply) = (self.rules.move_limit.take(), self.deepest_ply);
        let lead = self.quiesce(node.position, node.ply, Window::FULL, NodeKind::Pv);
        (self.rules.move_limit, self.deepest_ply) = (limit, deepest_ply);
        self.stack.clear_line(node.ply);
        (lead.0 / LEAN_DIVISOR).clamp(-MOST_LEAN, MOST_LEAN)
    }

    /// No result here can beat a quicker win that is already known.
    #[inline(always)]
    pub(super) fn bound_by_distance(&self, node: &Node) -> Step {
        let (worst, best) = (Score::loss_at(node.ply), Score::win_at(node.ply + 1));
        match node.window {
            _ if node.is_root() => Continue(()),
            window if window.alpha >= best => Break(best),
            window if window.beta <= worst => Break(worst),
            _ => Continue(()),
        }
    }

    /// A position in the table has been through this already; only a line needs the move again.
    #[inline(always)]
    pub(super) fn find_mate_in_one(&mut self, node: &mut Node) -> Step {
        if node.is_root() || node.is_known && !node.is_pv() {
            return Continue(());
        }
        let Some(mv) = mate_in_one(&node.threats) else { return Continue(()) };
        if node.is_pv() {
            self.stack.clear_line(node.ply + 1);
            self.stack.adopt_line(node.ply, mv);
        }
        let score = Score::win_at(node.ply + 1);
        self.remember_mate_in_one(node, &Best { mv: Some(mv), ..Best::at_least(score) });
        Break(score)
    }
}
