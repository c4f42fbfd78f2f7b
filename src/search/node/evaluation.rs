//! The step that estimates a node without searching it.

use super::{Best, Node};
use crate::board::Threats;
use crate::search::correction::Likeness;
use crate::search::worker::Worker;
use crate::search::{Bound, Score, entering};

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn raw_evaluation(&mut self, threats: &Threats) -> Score {
        let network = Score::estimate(self.accumulators.evaluate_with_threats(threats));
        Score::estimate(network.0 + entering::progress(threats.position, &self.rules))
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            self.stack.at(node.ply).eval = None;
            return;
        }
        node.likeness = Likeness::of(position);
        let correction = self.experience.corrections.get(node.likeness, position.side_to_move());
        let raw = match node.raw_eval {
            Some(known) => known,
            None => self.raw_evaluation(&node.threats),
        };
        node.raw_eval = Some(raw);
        node.eval = Score::estimate(raw.0 + correction);
        node.outlook = match node.table_result {
            Some((score, bound)) if !score.is_forced() && bound.settles(score, node.eval) => score,
            _ => node.eval,
        };
        self.stack.at(node.ply).eval = Some(node.eval);
        let last_turn = self.stack.before(node.ply, 2).eval.or(self.stack.before(node.ply, 4).eval);
        node.improving = last_turn.is_none_or(|earlier| node.eval > earlier);
    }

    /// Learns from a result that differs from the evaluation for no reason as plain as a capture.
    #[inline(always)]
    pub(super) fn correct_evaluation(&mut self, node: &Node, best: &Best) {
        let is_telling = match best.bound(node) {
            Bound::Exact => true,
            Bound::Lower => best.score > node.eval,
            Bound::Upper => best.score < node.eval,
        };
        if is_telling
            && node.raw_eval.is_some()
            && node.excluded.is_none()
            && !best.mv.is_some_and(|mv| node.is_capture(mv))
        {
            let (side, error) = (node.position.side_to_move(), best.score - node.eval);
            self.experience.corrections.learn(node.likeness, side, error, node.depth);
        }
    }
}
