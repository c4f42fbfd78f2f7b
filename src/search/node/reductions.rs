//! Which moves are searched less deeply than the rest, or not at all.

use super::move_loop::Trial;
use super::{Node, NodeKind};
use crate::board::{Origin, attacks};
use crate::search::exchange::{gains_at_least, immediate_gain};
use crate::search::ordering::{Picker, Stage};
use crate::search::worker::Worker;

/// Reductions are reckoned in these fractions of a ply.
const PLY: i32 = 1024;

const FUTILITY_BASE: i32 = 120;
const FUTILITY_PER_DEPTH: i32 = 130;
const QUIET_LOSS_PER_DEPTH_SQUARED: i32 = 30;
const FORCING_LOSS_PER_DEPTH: i32 = 190;
const POOR_RATING_PER_DEPTH: i32 = 4000;

/// Sixteen times the base-2 logarithm, near enough, and the same on every machine.
#[inline(always)]
fn log2(n: u32) -> i32 {
    let whole = (n | 1).ilog2();
    (16 * whole + ((n << 4) >> whole) % 16) as i32
}

/// Later moves and deeper nodes are reduced more.
#[inline(always)]
fn base_reduction(node: &Node, trial: &Trial) -> i32 {
    let base = PLY / 2 + log2(node.depth as u32) * log2(trial.number) * 7 / 8;
    base + if node.improving { 0 } else { base / 4 }
}

impl Node<'_> {
    /// Whether the node is so far behind that only a capture or a direct check is worth searching.
    #[inline(always)]
    pub(super) fn quiet_moves_are_futile(&self) -> bool {
        self.eval + FUTILITY_BASE + FUTILITY_PER_DEPTH * (self.depth - 1) <= self.window.alpha
            && self.depth <= 6
    }
}

impl Worker<'_> {
    /// Whether the move is too unpromising to search, given that another already avoids a loss.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: &Node, trial: &Trial, picker: &mut Picker) -> bool {
        let (position, depth, alpha) = (node.position, node.depth, node.window.alpha);
        if trial.number as i32 >= (3 + depth * depth) / (2 - i32::from(node.improving)) {
            picker.skip_quiets();
        }
        let reduced = depth - 1 - base_reduction(node, trial) / PLY;
        let is_futile = |gain: i32, reduced: i32| {
            let margin = FUTILITY_BASE + FUTILITY_PER_DEPTH * reduced.max(0) + gain;
            reduced < 8 && !position.in_check() && !trial.gives_check && node.eval + margin <= alpha
        };
        if trial.is_capture || trial.gives_check {
            let allowed_loss = (FORCING_LOSS_PER_DEPTH * depth + trial.rating / 64).max(0);
            return is_futile(immediate_gain(position, trial.mv) + FUTILITY_BASE, reduced)
                || !gains_at_least(&node.threats, trial.mv, -allowed_loss);
        }
        let reduced = (reduced + trial.rating / 6000).max(0);
        trial.rating < -POOR_RATING_PER_DEPTH * depth
            || is_futile(0, reduced)
            || !gains_at_least(
                &node.threats,
                trial.mv,
                -QUIET_LOSS_PER_DEPTH_SQUARED * reduced * reduced,
            )
    }

    /// Late move reduction, in plies.
    #[inline(always)]
    pub(super) fn reduction(&mut self, node: &Node, trial: &Trial) -> i32 {
        let position = node.position;
        let is_drop_near_king = matches!(trial.mv.origin(), Origin::Hand(_))
            && position
                .king(!position.side_to_move())
                .is_some_and(|king| attacks::ring(king).has(trial.mv.to()));
        let adjustments = [
            (node.kind == NodeKind::Cut, 3 * PLY / 2),
            (node.table_move.is_some_and(|mv| node.is_capture(mv)), 3 * PLY / 4),
            (self.stack.at(node.ply + 1).cutoffs > 2, 3 * PLY / 4),
            (trial.stage == Stage::DeclinedPromotions, PLY),
            (node.is_pv(), -PLY / 2),
            (node.was_on_pv, -PLY),
            (trial.is_capture, -PLY / 2),
            (trial.gives_check, -PLY / 2),
            (is_drop_near_king, -PLY / 2),
        ];
        let adjustment: i32 =
            adjustments.iter().map(|&(applies, by)| i32::from(applies) * by).sum();
        (base_reduction(node, trial) + adjustment - trial.rating / 10) / PLY
    }
}
