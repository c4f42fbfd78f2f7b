//! Forward pruning of whole nodes. A guess proves nothing, so none is returned as a decisive score.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, NodeKind, NodeResult, Step};
use crate::search::ordering::{Guide, HistoryRows, MovePicker, Stage};
use crate::search::policy::Situation;
use crate::search::score::Window;
use crate::search::stack::{Frame, HandChange};
use crate::search::worker::Worker;
use crate::search::{Bound, Score, entering_king, params};
use crate::system::cpu::accelerated;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn may_prune(&self, node: &Node) -> bool {
        !node.is_pv()
            && !node.position.in_check()
            && node.excluded.is_none()
            && !node.window.beta.is_decisive()
            && !self.sees_move_limit(node)
            && !node.faces_declaration()
    }

    /// With the limit in sight, material says little and a null move is worth more than a move.
    #[inline(always)]
    pub(super) fn sees_move_limit(&self, node: &Node) -> bool {
        self.rules.plies_left(node.position).is_some_and(|plies| plies <= node.depth as u32)
    }

    /// The board has come round again, and one side has only lost pieces from its hand on the way.
    #[inline(always)]
    pub(super) fn hand_superiority_pruning(&self, node: &Node) -> Step {
        let Some(hand) = self.stack.compare_hand(node.ply, node.position) else {
            return Continue(());
        };
        let Window { alpha, beta } = node.window;
        let is_estimate = !(node.is_pv() || alpha.is_decisive() || beta.is_decisive());
        match hand {
            _ if !is_estimate || self.sees_move_limit(node) => Continue(()),
            HandChange::Superior => Break(beta.into()),
            HandChange::Inferior => Break(node.or_declared_draw(alpha).into()),
        }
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
        let margin = params::nmp_margin() - params::nmp_margin_per_depth() * node.depth
            + node.volatility * params::nmp_volatility() / 64;
        let is_shallow = node.depth < params::nmp_min_depth();
        if node.kind != NodeKind::Cut || is_shallow || lead < margin.max(0) || follows_null_move {
            return Continue(());
        }
        let reduction = params::nmp_base_reduction()
            + node.depth / params::nmp_depth_divisor()
            + (lead / params::nmp_eval_divisor()).min(params::nmp_max_eval_reduction());
        let mut child = node.position.clone();
        child.play_null_move();
        self.tt.prefetch(self.tt_key(&child));
        let frame = self.stack.at(node.ply);
        *frame =
            Frame { static_eval: frame.static_eval, cutoffs: frame.cutoffs, ..Frame::default() };
        self.line.push_null_move(&child);
        let depth = node.depth - reduction;
        let score = -self.search(&child, node.ply + 1, depth, -node.window, NodeKind::All).score;
        self.line.pop();
        if self.is_stopped {
            return Break(NodeResult::default());
        }
        if score < beta {
            return Continue(());
        }
        Break(if score.is_win() { beta } else { score }.into())
    }

    /// ProbCut: a capture that clears beta by a margin in a shallow search would clear it in full.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node) -> Step {
        let probcut_beta = node.window.beta + node.probcut_margin();
        let is_unlikely = node.tt_score.is_some_and(|(score, _)| score < probcut_beta);
        if node.depth <= params::probcut_reduction() || is_unlikely {
            return Continue(());
        }
        accelerated(
            #[inline(always)]
            move || self.search_probcut_captures(node, probcut_beta),
        )
    }

    #[inline(always)]
    fn search_probcut_captures(&mut self, node: &Node, beta: Score) -> Step {
        let (position, ply, window) = (node.position, node.ply, -Window::below(beta));
        let (depth, kind) = (node.depth - params::probcut_reduction(), node.kind.of_child());
        let tt_move = node.tt_move.filter(|&mv| node.is_capture(mv));
        let mut picker =
            MovePicker::new(tt_move, Stage::GoodCaptures, Some(beta - node.static_eval));
        let situation = Situation {
            last_move: self.stack.last_move(ply),
            needed_gain: Some(beta - node.static_eval),
        };
        let kernel = self.accumulators.kernel();
        let guide = Guide { situation, kernel, rows: HistoryRows::default(), prior_weight: 0 };
        while let Some(picked) = self.next_move(node, &mut picker, &guide) {
            let mut child = position.clone();
            self.make_move(position, ply, (picked.mv, None), &mut child);
            let mut score = -self.qsearch(&child, ply + 1, window, kind).score;
            if score >= beta {
                score = -self.search(&child, ply + 1, depth, window, kind).score;
            }
            self.unmake_move();
            if self.is_stopped {
                break;
            }
            if score >= beta {
                let best = Best::by_move(picked.mv, Score::estimate(score.0));
                self.store(node, &best, Some(Bound::Lower), depth + 1);
                return Break((best.score - node.probcut_margin()).max(node.window.beta).into());
            }
        }
        Continue(())
    }
}

impl Node<'_> {
    /// A lead too wide to lose in the plies that remain.
    #[inline(always)]
    pub(super) fn reverse_futility_pruning(&self) -> Step {
        let margin = params::rfp_base()
            + params::rfp_per_depth() * self.depth
            + params::rfp_per_depth_squared() * self.depth * self.depth
            + params::rfp_correction() * self.correction() / 64
            + self.volatility
                * (params::rfp_volatility() + params::rfp_volatility_per_depth() * self.depth)
                / 64
            - params::rfp_improving() * i32::from(self.improving);
        let lead = self.adjusted_eval - self.window.beta;
        if self.depth <= params::rfp_max_depth() && lead >= margin.max(0) && !self.tt_pv {
            return Break((self.window.beta + lead * params::rfp_lead_share() / 64).into());
        }
        Continue(())
    }

    #[inline(always)]
    fn probcut_margin(&self) -> i32 {
        params::probcut_margin() + self.volatility * params::probcut_volatility() / 64
    }

    #[inline(always)]
    fn faces_declaration(&self) -> bool {
        entering_king::threatens_to_declare(self.position, !self.position.side_to_move())
    }

    /// ProbCut without a search: the TT has a shallower score that clears beta by a margin.
    #[inline(always)]
    pub(super) fn probcut_by_tt(&self) -> Step {
        let Some((score, Bound::Lower | Bound::Exact)) = self.tt_score else { return Continue(()) };
        let beta = self.window.beta + params::probcut_tt_margin();
        let is_estimate = !score.is_decisive() && !self.window.beta.is_decisive();
        if score >= beta
            && self.tt_depth >= self.depth - params::probcut_tt_depth()
            && is_estimate
            && !self.is_pv()
            && self.excluded.is_none()
            && !self.faces_declaration()
        {
            return Break(beta.into());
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
