//! Which moves are searched less deeply than the rest, by late move reductions (LMR), or not at all.

use super::move_loop::Candidate;
use super::{Node, NodeKind};
use crate::board::attacks;
use crate::search::ordering::{MovePicker, Stage};
use crate::search::params;
use crate::search::see::{immediate_gain, see_ge};
use crate::search::worker::Worker;

/// Reductions are reckoned in these fractions of a ply.
const PLY: i32 = 1024;

/// Sixteen times the base-2 logarithm, near enough, and the same on every machine.
#[inline(always)]
fn log2(n: u32) -> i32 {
    let whole = (n | 1).ilog2();
    (16 * whole + ((n << 4) >> whole) % 16) as i32
}

impl Node<'_> {
    /// Later moves and deeper nodes are reduced more.
    #[inline(always)]
    fn base_reduction(&self, candidate: &Candidate) -> i32 {
        let logs = log2(self.depth as u32) * log2(candidate.number);
        let base = params::lmr_base() + logs * params::lmr_scale() / 64;
        base + if self.improving { 0 } else { base * params::lmr_not_improving() / 64 }
    }

    /// Whether the node is so far behind that only a capture or a direct check is worth searching.
    #[inline(always)]
    pub(super) fn quiets_are_futile(&self) -> bool {
        self.cannot_reach_alpha(0, self.depth - 1)
            && self.depth <= params::node_futility_max_depth()
    }

    #[inline(always)]
    fn cannot_reach_alpha(&self, gain: i32, depth: i32) -> bool {
        let margin = params::futility_base() + params::futility_per_depth() * depth;
        self.static_eval + gain + margin <= self.window.alpha
    }

    /// Whether the move is too unpromising to search, given that another already avoids a loss.
    #[inline(always)]
    pub(super) fn prunes(&self, candidate: &Candidate, picker: &mut MovePicker) -> bool {
        self.late_move_pruning(candidate, picker);
        let (mv, history) = (candidate.mv, candidate.history);
        let lmr_depth = self.depth - 1 - self.base_reduction(candidate) / PLY;
        if candidate.quiet.is_none() || candidate.gives_check {
            let gain = immediate_gain(self.position, mv) + params::capture_futility_margin();
            let per_depth = if candidate.quiet.is_some() {
                params::see_check_per_depth()
            } else {
                params::see_capture_per_depth()
            };
            let allowed_loss =
                per_depth * self.depth + history / params::see_noisy_history_divisor();
            return self.futility_pruning(candidate, gain, lmr_depth)
                || self.see_pruning(candidate, allowed_loss.max(0));
        }
        let lmr_depth = (lmr_depth + history / params::pruning_history_divisor()).max(0);
        let allowed_loss = params::see_quiet_base()
            + params::see_quiet_per_depth_squared() * lmr_depth * lmr_depth;
        let likely_gain = history * params::futility_history() / 4096;
        self.history_pruning(candidate)
            || self.futility_pruning(candidate, likely_gain, lmr_depth)
            || self.see_pruning(candidate, allowed_loss)
    }

    #[inline(always)]
    fn late_move_pruning(&self, candidate: &Candidate, picker: &mut MovePicker) {
        let moves = (params::lmp_base() + params::lmp_scale() * self.depth * self.depth) / 16;
        let share = if self.improving { 64 } else { params::lmp_not_improving() };
        if candidate.number as i32 >= moves * share / 64 {
            picker.skip_quiets();
        }
    }

    #[inline(always)]
    fn history_pruning(&self, candidate: &Candidate) -> bool {
        candidate.history < -params::history_pruning_per_depth() * self.depth
    }

    #[inline(always)]
    fn futility_pruning(&self, candidate: &Candidate, gain: i32, lmr_depth: i32) -> bool {
        lmr_depth <= params::futility_max_depth()
            && !self.position.in_check()
            && !candidate.gives_check
            && self.cannot_reach_alpha(gain, lmr_depth.max(0))
    }

    #[inline(always)]
    fn see_pruning(&self, candidate: &Candidate, allowed_loss: i32) -> bool {
        !see_ge(&self.threats, candidate.mv, -allowed_loss)
    }
}

impl Worker<'_> {
    /// In plies.
    #[inline(always)]
    pub(super) fn late_move_reduction(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let (position, mv) = (node.position, candidate.mv);
        let is_drop_near_king = mv.is_drop()
            && position
                .king(!position.side_to_move())
                .is_some_and(|king| attacks::ring(king).has(mv.to()));
        let terms = [
            (node.kind == NodeKind::Cut, params::lmr_cut_node()),
            (node.tt_move.is_some_and(|mv| node.is_capture(mv)), params::lmr_tt_capture()),
            (self.stack.at(node.ply + 1).cutoffs > 2, params::lmr_many_cutoffs()),
            (candidate.stage == Stage::DeclinedPromotions, params::lmr_declined_promotion()),
            (node.kind == NodeKind::Cut && node.tt_move.is_none(), params::lmr_no_tt_move()),
            (node.has_raised_alpha, params::lmr_alpha_raised()),
            (node.is_pv(), -params::lmr_pv()),
            (node.tt_pv, -params::lmr_tt_pv()),
            (candidate.quiet.is_none(), -params::lmr_capture()),
            (candidate.gives_check, -params::lmr_check()),
            (is_drop_near_king, -params::lmr_drop_near_king()),
        ];
        let adjustment: i32 = terms.iter().map(|&(applies, by)| i32::from(applies) * by).sum();
        let by_history = candidate.history * params::lmr_history() / 1000;
        let by_correction = node.correction() * params::lmr_correction() / 16;
        let behind = node.raw_eval.map_or(0, |_| node.window.alpha - node.static_eval);
        let most = params::lmr_max_behind();
        let by_eval = behind.clamp(-most / 2, most) * params::lmr_behind() / 16;
        (node.base_reduction(candidate) + adjustment + by_eval - by_history - by_correction) / PLY
    }
}
