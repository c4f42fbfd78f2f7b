//! The static eval, and the steps that learn from it or correct it.

use super::{Best, Node};
use crate::board::Threats;
use crate::search::correction::CorrectionKeys;
use crate::search::worker::Worker;
use crate::search::{Bound, Score, entering_king, params};
use crate::system::cpu::outlined;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn raw_eval(&mut self, threats: &Threats) -> Score {
        let network = self.shared.scale.score(self.accumulators.output(threats));
        Score::estimate(
            network.0
                + outlined(
                    #[inline(always)]
                    || entering_king::bonus(threats.position, &self.rules),
                ),
        )
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        let (position, ply) = (node.position, node.ply);
        if position.in_check() {
            self.stack.at(ply).static_eval = None;
            return;
        }
        node.correction_keys = CorrectionKeys::of(
            position,
            [1, 2].map(|plies| self.stack.before(ply, plies).continuation),
        );
        self.correction.prefetch(node.correction_keys);
        let raw = match node.raw_eval {
            Some(from_tt) => from_tt,
            None => {
                let raw = self.raw_eval(&node.threats);
                self.store_eval(node, raw);
                raw
            }
        };
        let correction = self.correction.get(node.correction_keys, position.side_to_move());
        let eval = Score::estimate(raw.0 + correction);
        (node.raw_eval, node.static_eval) = (Some(raw), eval);
        node.adjusted_eval = match node.tt_score {
            Some((score, bound)) if !score.is_decisive() && bound.settles(score, eval) => score,
            _ => eval,
        };
        self.stack.at(ply).static_eval = Some(eval);
        let earlier = |plies| self.stack.before(ply, plies).static_eval;
        node.improving = earlier(2).or(earlier(4)).is_none_or(|earlier| eval > earlier)
            || eval >= node.window.beta + params::improving_lead();
    }

    /// Judges the opponent's last move by what it did to the static eval: for its history, and to
    /// undo a reduction that now looks too large or too small.
    #[inline(always)]
    pub(super) fn adjust_in_hindsight(&mut self, node: &mut Node) {
        let last = self.stack.before(node.ply, 1);
        let (Some(before), Some(_), None) = (last.static_eval, node.raw_eval, node.excluded) else {
            return;
        };
        let gain = -node.static_eval - before;
        if last.reduction >= params::hindsight_extension_min_reduction() && gain > 0 {
            node.depth += 1;
        } else if last.reduction >= 1 && gain < -params::hindsight_reduction_margin() {
            node.depth = (node.depth - 1).max(1);
        }
        if let Some(quiet) = last.quiet {
            let bonus = params::eval_history_scale() * gain + params::eval_history_offset();
            let bonus = bonus.max(params::eval_history_min()).min(params::eval_history_max());
            self.history.update_main(quiet, bonus);
        }
    }

    /// Learns from a result that differs from the static eval for no reason as plain as a capture.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, best: &Best) {
        let shows_an_error = match best.bound(node) {
            Bound::Exact => true,
            Bound::Lower => best.score > node.static_eval,
            Bound::Upper => best.score < node.static_eval,
        };
        if shows_an_error
            && node.raw_eval.is_some()
            && node.excluded.is_none()
            && !best.mv.is_some_and(|mv| node.is_capture(mv))
        {
            let (side, error) = (node.position.side_to_move(), best.score - node.static_eval);
            self.correction.update(node.correction_keys, side, error, node.depth);
        }
    }
}
