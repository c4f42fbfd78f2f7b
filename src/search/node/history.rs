//! The steps that feed what a node found back into the move histories.

use arrayvec::ArrayVec;

use super::move_loop::Candidate;
use super::{Best, Node};
use crate::board::Move;
use crate::search::ordering::{ContinuationKeys, Quiet};
use crate::search::worker::Worker;
use crate::search::{Score, params};

/// The moves that were searched at a node and were not best.
#[derive(Default)]
pub(super) struct FailedMoves {
    quiets: ArrayVec<Move, 32>,
    captures: ArrayVec<Move, 16>,
}

impl FailedMoves {
    #[inline(always)]
    pub(super) fn add(&mut self, candidate: &Candidate) {
        // Moves so late that the list is full have a poor history already.
        let _ = if candidate.is_capture {
            self.captures.try_push(candidate.mv)
        } else {
            self.quiets.try_push(candidate.mv)
        };
    }
}

/// Deeper results count for more.
#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
        .min(params::history_bonus_max())
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn update_history_on_tt_cutoff(&mut self, node: &Node, score: Score) {
        let fails_high = score >= node.window.beta;
        if let Some(mv) = node.tt_move.filter(|&mv| fails_high && !node.is_capture(mv)) {
            let (keys, quiet) =
                (self.stack.continuation(node.ply, 0), Quiet::new(node.position, mv));
            let bonus = bonus(node.depth) * params::history_tt_cutoff_share() / 64;
            self.histories.moves.update_quiet(&keys, quiet, bonus);
        }
    }

    #[inline(always)]
    pub(super) fn update_histories(
        &mut self,
        node: &Node,
        keys: &ContinuationKeys,
        best: &Best,
        failed: &FailedMoves,
    ) {
        let Some(mv) = best.mv else { return self.update_history_on_fail_low(node) };
        let (position, bonus) = (node.position, bonus(node.depth));
        let history = &mut self.histories.moves;
        if node.is_capture(mv) {
            history.update_capture(position, mv, bonus);
        } else {
            history.update_quiet(keys, Quiet::new(position, mv), bonus);
            for &quiet in &failed.quiets {
                history.update_quiet(keys, Quiet::new(position, quiet), -bonus);
            }
        }
        for &capture in &failed.captures {
            history.update_capture(position, capture, -bonus);
        }
    }

    /// Nothing answered the opponent's last move. The later it was tried, the more news that is.
    #[inline(always)]
    fn update_history_on_fail_low(&mut self, node: &Node) {
        let last = self.stack.before(node.ply, 1);
        if let Some(quiet) = last.quiet {
            let share = if last.moves_before > 0 { 64 } else { params::history_first_move_share() };
            let keys = self.stack.continuation(node.ply, 1);
            self.histories.moves.update_quiet(&keys, quiet, bonus(node.depth) * share / 64);
        }
    }
}
