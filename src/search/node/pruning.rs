//! Forward pruning of whole nodes. A guess proves nothing, so none is returned as a decisive score.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, NodeKind, Step};
use crate::search::ordering::{MovePicker, Stage};
use crate::search::score::Window;
use crate::search::stack::Frame;
use crate::search::worker::Worker;
use crate::search::{Bound, Score, params};

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn may_prune(&self, node: &Node) -> bool {
        !node.is_pv()
            && !node.position.in_check()
            && node.excluded.is_none()
            && !node.window.beta.is_decisive()
            && !self.sees_move_limit(node)
    }

    /// With the limit in sight, material says little and a null move is worth more than a move.
    #[inline(always)]
    pub(super) fn sees_move_limit(&self, node: &Node) -> bool {
        self.rules.plies_left(node.position).is_some_and(|plies| plies <= node.depth as u32)
    }

    /// Far behind and near the horizon, only captures can help.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node) -> Step {
        let depth = node.depth;
        let margin = params::razor_base() + params::razor_per_depth_squared() * depth * depth;
        if node.adjusted_eval + margin < node.window.alpha && depth <= params::razor_max_depth() {
            return Break(self.qsearch(node.position, node.ply, node.window, node.kind));
        }
        Continue(())
    }

    /// A side that stays ahead after passing would do so after its best move.
    #[inline(always)]
    pub(super) fn null_move_pruning(&mut self, node: &Node) -> Step {
        let (beta, lead) = (node.window.beta, node.adjusted_eval - node.window.beta);
        let follows_null_move = self.stack.before(node.ply, 1).played.is_none();
        let is_shallow = node.depth < params::nmp_min_depth();
        if node.kind != NodeKind::Cut || is_shallow || lead < 0 || follows_null_move {
            return Continue(());
        }
        let reduction = params::nmp_base_reduction()
            + node.depth / params::nmp_depth_divisor()
            + (lead / params::nmp_eval_divisor()).min(params::nmp_max_eval_reduction());
        let mut child = node.position.clone();
        child.play_null_move();
        *self.stack.at(node.ply) =
            Frame { static_eval: Some(node.static_eval), ..Frame::default() };
        self.line.push_null_move(&child);
        let depth = node.depth - reduction;
        let score = -self.search(&child, node.ply + 1, depth, -node.window, NodeKind::All).score;
        self.line.pop();
        if score < beta {
            return Continue(());
        }
        Break(if score.is_win() { beta } else { score }.into())
    }

    /// ProbCut: a capture that clears beta by a margin in a shallow search would clear it in full.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node) -> Step {
        let probcut_beta = node.window.beta + params::probcut_margin();
        let is_unlikely = node.tt_score.is_some_and(|(score, _)| score < probcut_beta);
        if node.depth <= params::probcut_reduction() || is_unlikely {
            return Continue(());
        }
        self.search_probcut_captures(node, probcut_beta)
    }

    #[inline(never)]
    fn search_probcut_captures(&mut self, node: &Node, beta: Score) -> Step {
        let (position, ply, window) = (node.position, node.ply, -Window::below(beta));
        let (depth, kind) = (node.depth - params::probcut_reduction(), node.kind.of_child());
        let tt_move = node.tt_move.filter(|&mv| node.is_capture(mv));
        let mut picker =
            MovePicker::new(tt_move, Stage::GoodCaptures, Some(beta - node.static_eval));
        let keys = Default::default();
        while let Some(picked) = picker.next(&node.threats, &self.histories.moves, &keys) {
            let mut child = position.clone();
            self.make_move(position, ply, picked.mv, &mut child);
            let mut score = -self.qsearch(&child, ply + 1, window, kind).score;
            if score >= beta {
                score = -self.search(&child, ply + 1, depth, window, kind).score;
            }
            self.unmake_move();
            if score >= beta && !self.is_stopped {
                let best = Best::by_move(picked.mv, Score::estimate(score.0));
                self.store(node, &best, Some(Bound::Lower), depth + 1);
                return Break((best.score - params::probcut_margin()).max(node.window.beta).into());
            }
        }
        Continue(())
    }
}

impl Node<'_> {
    /// A lead too wide to lose in the plies that remain.
    #[inline(always)]
    pub(super) fn reverse_futility_pruning(&self) -> Step {
        let margin = params::rfp_per_depth() * self.depth
            - params::rfp_improving() * i32::from(self.improving);
        let lead = self.adjusted_eval - self.window.beta;
        if self.depth <= params::rfp_max_depth() && lead >= margin.max(0) && !self.tt_pv {
            return Break((self.window.beta + lead / 3).into());
        }
        Continue(())
    }

    /// A node that matters would have a TT move by now.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction(&mut self) {
        let is_deep = self.depth >= params::iir_min_depth();
        if is_deep && self.tt_move.is_none() && self.kind != NodeKind::All {
            self.depth -= 1;
        }
    }
}
