//! The steps that guess a node's result without searching all its moves. A guess proves nothing,
//! so none is returned as a forced score.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, NodeKind, Step};
use crate::search::ordering::{Picker, Stage};
use crate::search::score::Window;
use crate::search::stack::Frame;
use crate::search::worker::Worker;
use crate::search::{Bound, Score};

const RAZOR_BASE: i32 = 500;
const RAZOR_PER_DEPTH_SQUARED: i32 = 300;
const LEAD_MAX_DEPTH: i32 = 10;
const LEAD_PER_DEPTH: i32 = 85;
const PASS_REDUCTION: i32 = 4;
const CAPTURE_MARGIN: i32 = 240;
const CAPTURE_REDUCTION: i32 = 4;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn may_guess(&self, node: &Node) -> bool {
        !node.is_pv()
            && !node.position.in_check()
            && node.excluded.is_none()
            && !node.window.beta.is_forced()
            && !self.sees_move_limit(node)
    }

    /// With the limit in sight, material says little and a pass is worth more than a move.
    #[inline(always)]
    pub(super) fn sees_move_limit(&self, node: &Node) -> bool {
        self.rules.plies_left(node.position).is_some_and(|plies| plies <= node.depth as u32)
    }

    /// Razoring: far behind and near the horizon, only captures can help.
    #[inline(always)]
    pub(super) fn razor(&mut self, node: &Node) -> Step {
        let margin = RAZOR_BASE + RAZOR_PER_DEPTH_SQUARED * node.depth * node.depth;
        if node.outlook + margin < node.window.alpha && node.depth <= 4 {
            return Break(self.quiesce(node.position, node.ply, node.window, node.kind));
        }
        Continue(())
    }

    /// Reverse futility: a lead too wide to lose in the plies that remain.
    #[inline(always)]
    pub(super) fn trust_a_wide_lead(&self, node: &Node) -> Step {
        let margin =
            LEAD_PER_DEPTH * node.depth - if node.improving { LEAD_PER_DEPTH * 3 / 4 } else { 0 };
        let lead = node.outlook - node.window.beta;
        if node.depth <= LEAD_MAX_DEPTH && lead >= margin && !node.was_on_pv {
            return Break(node.window.beta + lead / 3);
        }
        Continue(())
    }

    /// Null move: a side that stays ahead after passing would do so after its best move.
    #[inline(always)]
    pub(super) fn try_passing(&mut self, node: &Node) -> Step {
        let (beta, lead) = (node.window.beta, node.outlook - node.window.beta);
        let follows_a_pass = self.stack.before(node.ply, 1).played.is_none();
        if node.kind != NodeKind::Cut || node.depth < 3 || lead < 0 || follows_a_pass {
            return Continue(());
        }
        let depth = node.depth - PASS_REDUCTION - node.depth / 3 - (lead / 250).min(3);
        let mut child = node.position.clone();
        child.play_null_move();
        *self.stack.at(node.ply) = Frame { eval: Some(node.eval), ..Frame::default() };
        self.history.push_null_move(&child);
        let score = -self.search(&child, node.ply + 1, depth, -node.window, NodeKind::All);
        self.history.pop();
        if score >= beta { Break(if score.is_win() { beta } else { score }) } else { Continue(()) }
    }

    /// ProbCut: a capture that clears beta by a margin in a shallow search would clear it in full.
    #[inline(always)]
    pub(super) fn try_winning_captures(&mut self, node: &Node) -> Step {
        let bar = node.window.beta + CAPTURE_MARGIN;
        let is_unlikely = node.table_result.is_some_and(|(score, _)| score < bar);
        if node.depth <= CAPTURE_REDUCTION || is_unlikely {
            return Continue(());
        }
        self.search_winning_captures(node, bar)
    }

    #[inline(never)]
    fn search_winning_captures(&mut self, node: &Node, bar: Score) -> Step {
        let (position, ply, window) = (node.position, node.ply, -Window::below(bar));
        let table_move = node.table_move.filter(|&mv| node.is_capture(mv));
        let mut picker = Picker::new(table_move, Stage::GoodCaptures, Some(bar - node.eval));
        while let Some(picked) =
            picker.next(&node.threats, &self.experience.ratings, &Default::default())
        {
            let mut child = position.clone();
            self.descend(position, ply, picked.mv, &mut child);
            let (depth, kind) = (node.depth - CAPTURE_REDUCTION, node.kind.of_child());
            let mut score = -self.quiesce(&child, ply + 1, window, kind);
            if score >= bar {
                score = -self.search(&child, ply + 1, depth, window, kind);
            }
            self.ascend();
            if score >= bar && !self.is_stopped {
                let best = Best { mv: Some(picked.mv), ..Best::at_least(Score::estimate(score.0)) };
                self.store(node, &best, Some(Bound::Lower), depth + 1);
                return Break((best.score - CAPTURE_MARGIN).max(node.window.beta));
            }
        }
        Continue(())
    }
}

impl Node<'_> {
    /// Internal iterative reduction: a node that matters would have a table move by now.
    #[inline(always)]
    pub(super) fn shorten_if_unexplored(&mut self) {
        if self.depth >= 5 && self.table_move.is_none() && self.kind != NodeKind::All {
            self.depth -= 1;
        }
    }
}
