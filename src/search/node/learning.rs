//! The steps that feed what a node found back into move ordering.

use arrayvec::ArrayVec;

use super::move_loop::Trial;
use super::{Best, Node};
use crate::board::Move;
use crate::search::Score;
use crate::search::ordering::{Contexts, Quiet};
use crate::search::worker::Worker;

/// The moves that were searched at a node and were not best.
#[derive(Default)]
pub(super) struct Failures {
    quiets: ArrayVec<Move, 32>,
    captures: ArrayVec<Move, 16>,
}

impl Failures {
    #[inline(always)]
    pub(super) fn add(&mut self, trial: &Trial) {
        // Moves so late that the list is full are rated low already.
        let _ = if trial.is_capture {
            self.captures.try_push(trial.mv)
        } else {
            self.quiets.try_push(trial.mv)
        };
    }
}

/// Deeper results count for more.
#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (260 * depth - 120).min(2400)
}

impl Worker<'_> {
    /// Judges the opponent's last move by what it did to the evaluation.
    #[inline(always)]
    pub(super) fn review_last_move(&mut self, node: &mut Node) {
        let last = self.stack.before(node.ply, 1);
        let (Some(before), Some(_), None) = (last.eval, node.raw_eval, node.excluded) else {
            return;
        };
        let gain_for_mover = -node.eval - before;
        if last.reduction >= 3 && gain_for_mover > 0 {
            node.depth += 1;
        } else if last.reduction >= 1 && gain_for_mover < -180 && node.depth >= 2 {
            node.depth -= 1;
        }
        if let Some(quiet) = last.quiet {
            self.experience
                .ratings
                .reward_anywhere(quiet, (6 * gain_for_mover + 400).clamp(-1000, 1400));
        }
    }

    #[inline(always)]
    pub(super) fn credit_table_move(&mut self, node: &Node, score: Score) {
        if let Some(mv) =
            node.table_move.filter(|&mv| score >= node.window.beta && !node.is_capture(mv))
        {
            let (contexts, quiet) =
                (self.stack.contexts(node.ply, 0), Quiet::new(node.position, mv));
            self.experience.ratings.reward_quiet(&contexts, quiet, bonus(node.depth) / 2);
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_moves(
        &mut self,
        node: &Node,
        contexts: &Contexts,
        best: &Best,
        failures: &Failures,
    ) {
        let (position, bonus) = (node.position, bonus(node.depth));
        let ratings = &mut self.experience.ratings;
        let Some(mv) = best.mv else {
            // Nothing answered the opponent's last move. The later it was tried, the more news that is.
            let last = self.stack.before(node.ply, 1);
            if let Some(quiet) = last.quiet {
                let bonus = if last.moves_before > 0 { bonus } else { bonus / 4 };
                ratings.reward_quiet(&self.stack.contexts(node.ply, 1), quiet, bonus);
            }
            return;
        };
        if node.is_capture(mv) {
            ratings.reward_capture(position, mv, bonus);
        } else {
            ratings.reward_quiet(contexts, Quiet::new(position, mv), bonus);
            for &failure in &failures.quiets {
                ratings.reward_quiet(contexts, Quiet::new(position, failure), -bonus);
            }
        }
        for &failure in &failures.captures {
            ratings.reward_capture(position, failure, -bonus);
        }
    }
}
