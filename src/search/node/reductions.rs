//! Late move reductions (LMR): which moves are searched less deeply than the rest.

use super::candidate::Candidate;
use super::{Node, NodeKind};
use crate::board::attacks;
use crate::search::ordering::Stage;
use crate::search::worker::Worker;
use crate::search::{log2, params};

/// Reductions are reckoned in these fractions of a ply.
const PLY: i32 = 1024;

impl Node<'_> {
    /// Later moves and deeper nodes are reduced more.
    #[inline(always)]
    fn base_reduction(&self, candidate: &Candidate) -> i32 {
        let logs = log2(self.depth as u32) * log2(candidate.number);
        let base = params::lmr_base() + logs * params::lmr_scale() / 64;
        base + if self.improving { 0 } else { base * params::lmr_not_improving() / 64 }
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
        let prior =
            candidate.prior.map_or(0, |prior| i32::from(prior.0) - params::lmr_neutral_prior());
        let by_move =
            candidate.history * params::lmr_history() / 1000 + prior * params::lmr_prior();
        let by_correction = node.correction() * params::lmr_correction() / 16;
        let by_eval = node.deficit_within(params::lmr_max_behind()) * params::lmr_behind() / 16;
        (node.base_reduction(candidate) + adjustment + by_eval - by_move - by_correction) / PLY
    }
}
