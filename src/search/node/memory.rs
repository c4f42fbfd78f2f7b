//! The steps that read and write the table.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, Step};
use crate::search::table::Entry;
use crate::search::worker::Worker;
use crate::search::{Bound, MAX_DEPTH, Score};

impl Worker<'_> {
    /// Takes what the table knows, and its score too if that is deep enough to settle the node.
    #[inline(always)]
    pub(super) fn recall(&mut self, node: &mut Node) -> Step {
        let plies_left = self.rules.plies_left(node.position);
        node.key = self.table_key(node.position);
        if let Some(entry) = self.table.probe(node.key) {
            let is_in_time = |score: Score| score.plies_to_end() <= plies_left.or(Some(u32::MAX));
            node.is_known = true;
            node.raw_eval = entry.eval();
            node.was_on_pv |= entry.was_on_pv();
            node.table_depth = entry.depth();
            node.table_result = entry
                .result()
                .filter(|&(score, _)| is_in_time(score))
                .map(|(score, bound)| (score.delayed(node.ply as i32), bound));
            node.table_move = entry.best_move();
        }
        let cutoff = node.table_result.filter(|&(score, bound)| {
            !node.is_pv()
                && node.excluded.is_none()
                && node.table_depth >= node.depth
                && bound.settles(score, node.window.beta)
        });
        if let (Some((score, _)), 0) = (cutoff, node.depth) {
            return Break(score);
        }
        if node.is_root() {
            node.table_move = self.root.holder().map(|(mv, _)| mv).or(node.table_move);
        }
        // Should two keys ever collide, an illegal move must not be played.
        node.table_move = node.table_move.filter(|&mv| node.position.is_legal(mv));
        match cutoff {
            Some((score, _)) => {
                self.credit_table_move(node, score);
                Break(score)
            }
            None => Continue(()),
        }
    }

    /// Stores the node's result, and returns its score.
    #[inline(always)]
    pub(super) fn remember(&mut self, node: &Node, best: &Best) -> Score {
        self.rests_on_path = best.rests_on_path;
        let saw_every_move = node.excluded.is_none() && (!node.is_root() || self.root.is_whole());
        if saw_every_move {
            // On another path the same checks may be no repetition, so such a win is not kept.
            let is_portable = !(best.rests_on_path && best.score.is_forced());
            self.store(node, best, is_portable.then(|| best.bound(node)), node.depth);
        }
        best.score
    }

    #[inline(always)]
    pub(super) fn remember_mate_in_one(&mut self, node: &Node, best: &Best) {
        self.store(node, best, Some(Bound::Exact), MAX_DEPTH);
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, best: &Best, bound: Option<Bound>, depth: i32) {
        let result = bound.map(|bound| (best.score.delayed(-(node.ply as i32)), bound));
        self.table
            .store(node.key, Entry::new(best.mv, result, node.raw_eval, depth, node.was_on_pv));
    }
}
