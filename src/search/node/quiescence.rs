//! The search past the horizon: captures and answers to checks, until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use super::{Best, Node, NodeKind, Step};
use crate::board::{Move, Position};
use crate::search::Score;
use crate::search::exchange::{gains_at_least, immediate_gain};
use crate::search::ordering::{Picker, Stage};
use crate::search::score::Window;
use crate::search::worker::Worker;
use crate::system::cpu::accelerated;

const FUTILITY_MARGIN: i32 = 280;
/// A capture may lose less than a pawn and still be searched.
const LEAST_GAIN: i32 = -80;
/// Past this many captures, only checks and recaptures are searched.
const FREE_CAPTURES: u32 = 2;

impl Worker<'_> {
    pub(super) fn quiesce(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
        kind: NodeKind,
    ) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let mut node = Node::new(position, ply, 0, window, kind);
                let (Break(score) | Continue(score)) = self.take_quiescent_steps(&mut node);
                score
            },
        )
    }

    #[inline(always)]
    fn take_quiescent_steps(&mut self, node: &mut Node) -> Step<Score> {
        self.arrive(node)?;
        self.apply_rules(node)?;
        self.recall(node)?;
        self.find_mate_in_one(node)?;
        self.evaluate(node);
        let standing = self.stand_pat(node)?;
        let best = self.search_forcing_moves(node, standing)?;
        Continue(self.remember(node, &best))
    }

    /// Unless in check, the mover may leave things as they are.
    #[inline(always)]
    fn stand_pat(&mut self, node: &mut Node) -> Step<Best> {
        if node.position.in_check() {
            return Continue(Best::at_least(Score::loss_at(node.ply)));
        }
        let best = Best::at_least(node.floor.map_or(node.outlook, |floor| floor.max(node.outlook)));
        if best.score >= node.window.beta {
            return Break(if node.is_known { best.score } else { self.remember(node, &best) });
        }
        node.window.alpha = node.window.alpha.max(best.score);
        Continue(best)
    }

    #[inline(always)]
    fn search_forcing_moves(&mut self, node: &mut Node, mut best: Best) -> Step<Best> {
        let (position, ply) = (node.position, node.ply);
        let contexts = self.stack.contexts(ply, 0);
        let last_stage =
            if position.in_check() { Stage::DeclinedPromotions } else { Stage::GoodCaptures };
        let table_move = node.table_move.filter(|&mv| position.in_check() || node.is_capture(mv));
        let mut picker = Picker::new(table_move, last_stage, Some(LEAST_GAIN));
        let mut tried = 0;
        while let Some(picked) = picker.next(&node.threats, &self.experience.ratings, &contexts) {
            tried += 1;
            if !best.score.is_loss() && self.is_idle_capture(node, picked.mv, tried) {
                continue;
            }
            let mut child = position.clone();
            self.descend(position, ply, picked.mv, &mut child);
            let score = -self.quiesce(&child, ply + 1, -node.window, node.kind);
            self.ascend();
            if self.is_stopped {
                return Break(Score::default());
            }
            self.weigh(node, &mut best, picked.mv, score);
            if best.score >= node.window.beta {
                break;
            }
            if !best.score.is_loss() {
                picker.skip_quiets();
                picker.end_after(Stage::GoodCaptures);
            }
        }
        Continue(best)
    }

    #[inline(always)]
    fn is_idle_capture(&self, node: &Node, mv: Move, number: u32) -> bool {
        let position = node.position;
        let recaptures =
            self.stack.before(node.ply, 1).played.is_some_and(|last| last.to() == mv.to());
        if position.in_check() || recaptures {
            return false;
        }
        let needed = node.window.alpha - (node.eval + FUTILITY_MARGIN);
        let falls_short = number > FREE_CAPTURES
            || immediate_gain(position, mv) <= needed
            || needed > LEAST_GAIN && !gains_at_least(&node.threats, mv, needed);
        falls_short && !position.gives_check(mv)
    }
}
