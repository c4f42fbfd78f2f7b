//! The step that searches a node's moves: principal variation search (PVS).

use std::ops::ControlFlow::{Break, Continue};

use super::candidate::Candidate;
use super::history::FailedMoves;
use super::{Best, Node, NodeKind, NodeResult, Step};
use crate::board::{Move, Position};
use crate::search::ordering::{MovePicker, Quiets, Stage};
use crate::search::promotion::declining_pays;
use crate::search::score::Window;
use crate::search::worker::Worker;
use crate::search::{Score, params};
use crate::system::cpu::outlined;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &mut Node) -> Step<Best> {
        let guide = self.guide(node);
        let mut picker = MovePicker::new(node.tt_move, Stage::DeclinedPromotions, None);
        let mut best = Best::at_least(node.or_declared_draw(-Score::INFINITE));
        let mut failed = FailedMoves::default();
        let mut move_count = 0;
        self.stack.at(node.ply + 2).cutoffs = 0;
        self.stack.at(node.ply).tt_pv = node.tt_pv;

        let is_futile = node.quiets_are_futile() && self.may_prune(node);
        if is_futile {
            picker.choose_quiets(Quiets::Checks(node.threshold()));
            picker.end_after(Stage::BadCaptures);
            // A guess at what the moves left out would score.
            best.score = best.score.max(node.static_eval);
        } else if self.defers_unlikely_quiets(node) {
            picker.choose_quiets(Quiets::Likely(node.threshold()));
        }

        while let Some(picked) = self.next_move(node, &mut picker, &guide) {
            let mv = picked.mv;
            if Some(mv) == node.excluded || node.is_root() && !self.root_moves.admits(mv) {
                continue;
            }
            move_count += 1;
            let candidate = outlined(
                #[inline(always)]
                || self.candidate(node, &guide.rows, picked, move_count),
            );
            if self.may_prune_moves(node, &best) {
                node.late_move_pruning(&candidate, &mut picker);
                #[cfg(feature = "tune")]
                self.survey_move(node, &candidate, best.score);
                if node.is_pruned_by_odds(&candidate) {
                    continue;
                }
            }
            let depth = node.depth - 1 + self.extension(node, &candidate)?;
            if self.is_stopped {
                return Break(NodeResult::default());
            }
            let result = self.search_move(node, &candidate, depth, best.score);
            if self.is_stopped {
                return Break(NodeResult::default());
            }
            if self.declines_promotion_for_nothing(node, &candidate, &best, result.score) {
                continue;
            }
            self.update_best(node, &mut best, mv, result);
            if best.score >= node.window.beta {
                self.stack.at(node.ply).cutoffs += 1;
                break;
            }
            if best.mv != Some(mv) {
                failed.add(&candidate);
            } else {
                node.has_raised_alpha = !best.score.is_decisive() && !node.is_root();
            }
            // A deep enough search misses no legal move.
            let is_shallow = node.depth < params::declined_promotion_min_depth();
            if is_shallow && !best.score.is_loss() && self.may_skip_moves(node) {
                picker.end_after(Stage::BadCaptures);
            }
        }

        if move_count == 0 && !is_futile {
            let is_mated = node.excluded.is_none();
            return Break(
                if is_mated { Score::loss_at(node.ply) } else { node.window.alpha }.into(),
            );
        }
        outlined(
            #[inline(always)]
            || self.update_histories(node, &guide.rows, &best, &failed),
        );
        Continue(best)
    }

    #[inline(always)]
    fn declines_promotion_for_nothing(
        &self,
        node: &Node,
        candidate: &Candidate,
        best: &Best,
        score: Score,
    ) -> bool {
        let draw = self.shared.draw[node.position.side_to_move()];
        candidate.stage == Stage::DeclinedPromotions && !declining_pays(score, best.score, draw)
    }

    /// The first move gets the node's window. The others must first beat alpha in a null window.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
        best_score: Score,
    ) -> NodeResult {
        if node.is_root()
            && let Some(loss) = self.recall_refutation(candidate.mv)
        {
            return loss.into();
        }
        let nodes_before = self.nodes;
        let mut child = node.position.clone();
        self.make_move(node.position, node.ply, (candidate.mv, candidate.quiet), &mut child);
        self.stack.at(node.ply).moves_before = candidate.number - 1;

        let mut result = Score::INFINITE.into();
        if !node.is_pv() || candidate.number > 1 {
            result = self.null_window_search(node, candidate, &child, &mut depth, best_score);
        }
        if node.is_pv() && result.score > node.window.alpha {
            result = -self.search(&child, node.ply + 1, depth, -node.window, NodeKind::Pv);
        }
        self.unmake_move();
        if node.is_root() && self.root_depth >= params::time_effort_min_depth() {
            self.root_moves.count_nodes(candidate.mv, self.nodes - nodes_before);
        }
        result
    }

    /// Tests whether a move beats alpha: first with LMR, and again in full if it seems to.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        depth: &mut i32,
        best_score: Score,
    ) -> NodeResult {
        let (ply, alpha) = (node.ply + 1, node.window.alpha);
        let window = -Window::below(alpha + 1);
        if node.depth < 2 || candidate.number == 1 {
            return -self.search(child, ply, *depth, window, node.kind.of_child());
        }
        let reduced = (*depth - self.late_move_reduction(node, candidate)).min(*depth + 1).max(1);
        self.stack.at(node.ply).reduction = *depth - reduced;
        let result = -self.search(child, ply, reduced, window, NodeKind::Cut);
        self.stack.at(node.ply).reduction = 0;
        if result.score > alpha && reduced < *depth && !node.is_root() {
            *depth += i32::from(result.score > best_score + params::lmr_deeper_margin())
                - i32::from(result.score < best_score + params::lmr_shallower_margin());
        }
        if result.score <= alpha || reduced >= *depth {
            return result;
        }
        let result = -self.search(child, ply, *depth, window, node.kind.of_child());
        if result.score > alpha {
            self.reward_research(node, candidate);
        }
        result
    }

    #[inline(always)]
    pub(super) fn update_best(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        mv: Move,
        result: NodeResult,
    ) {
        best.include(result);
        if result.score > node.window.alpha {
            best.mv = Some(mv);
            node.window.alpha = result.score;
            if node.is_pv() {
                self.stack.update_pv(node.ply, mv);
            }
            if node.is_root() {
                self.root_moves.set_current(self.stack.pv(0), result.score, best.bound(node));
            }
        }
    }
}
