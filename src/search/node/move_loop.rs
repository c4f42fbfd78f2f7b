//! The step that searches a node's moves: principal variation search.

use std::ops::ControlFlow::{Break, Continue};

use super::learning::Failures;
use super::{Best, Node, NodeKind, Step};
use crate::board::{Move, Position};
use crate::search::Score;
use crate::search::ordering::{Contexts, Picked, Picker, Quiets, Stage};
use crate::search::score::Window;
use crate::search::worker::Worker;

/// From this depth on, moves that decline a free promotion are searched too, so that a deep
/// enough search misses no legal move.
const DECLINED_PROMOTION_DEPTH: i32 = 7;
/// Up to this depth, a quiet move that gives a piece away is searched only if all else loses.
const SOUND_MOVES_DEPTH: i32 = 3;
/// A reduced move that beats the best so far by this much is searched again one ply deeper.
const SURPRISE: i32 = 70;

/// Earlier iterations are too small to show which root move takes the effort.
const FIRST_COUNTED_ITERATION: i32 = 5;

/// A move about to be searched.
pub(super) struct Trial {
    pub(super) mv: Move,
    pub(super) stage: Stage,
    /// Its place in the order, from 1.
    pub(super) number: u32,
    pub(super) is_capture: bool,
    pub(super) gives_check: bool,
    pub(super) rating: i32,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &mut Node) -> Step<Best> {
        let contexts = self.stack.contexts(node.ply, 0);
        let mut picker = Picker::new(node.table_move, Stage::DeclinedPromotions, None);
        let mut best = Best::at_least(node.floor.unwrap_or(-Score::INFINITE));
        let mut failures = Failures::default();
        let mut tried = 0;
        self.stack.at(node.ply + 2).cutoffs = 0;

        let is_futile = node.quiet_moves_are_futile() && self.may_guess(node);
        if is_futile {
            picker.choose_quiets(Quiets::Checks);
            picker.end_after(Stage::BadCaptures);
            // A guess at what the moves left out would score.
            best.score = best.score.max(node.eval);
        } else if node.depth <= SOUND_MOVES_DEPTH
            && !node.is_root()
            && !node.position.in_check()
            && !self.sees_move_limit(node)
        {
            picker.choose_quiets(Quiets::Sound);
        }

        while let Some(picked) = picker.next(&node.threats, &self.experience.ratings, &contexts) {
            if Some(picked.mv) == node.excluded || node.is_root() && !self.root.admits(picked.mv) {
                continue;
            }
            tried += 1;
            let trial = self.prepare_trial(node, &contexts, picked, tried);
            if self.may_skip_moves(node, &best) && self.is_hopeless(node, &trial, &mut picker) {
                continue;
            }
            let depth = node.depth - 1 + self.extension(node, &trial)?;
            let score = self.search_move(node, &trial, depth, best.score);
            if self.is_stopped {
                return Break(Score::default());
            }
            self.weigh(node, &mut best, trial.mv, score);
            if best.score >= node.window.beta {
                self.stack.at(node.ply).cutoffs += 1;
                break;
            }
            if best.mv != Some(trial.mv) {
                failures.add(&trial);
            }
            if !best.score.is_loss() && !node.is_root() && node.depth < DECLINED_PROMOTION_DEPTH {
                picker.end_after(Stage::BadCaptures);
            }
        }

        if tried == 0 && !is_futile {
            let stuck =
                if node.excluded.is_some() { node.window.alpha } else { Score::loss_at(node.ply) };
            return Break(stuck);
        }
        self.learn_from_moves(node, &contexts, &best, &failures);
        Continue(best)
    }

    #[inline(always)]
    fn may_skip_moves(&self, node: &Node, best: &Best) -> bool {
        !node.is_root() && !best.score.is_loss() && !self.sees_move_limit(node)
    }

    #[inline(always)]
    fn prepare_trial(
        &self,
        node: &Node,
        contexts: &Contexts,
        picked: Picked,
        number: u32,
    ) -> Trial {
        let (Picked { mv, stage }, position) = (picked, node.position);
        let (ratings, is_capture) = (&self.experience.ratings, node.is_capture(mv));
        let rating = if is_capture {
            ratings.capture(position, mv)
        } else {
            ratings.quiet(contexts, position, mv)
        };
        Trial { mv, stage, number, is_capture, gives_check: position.gives_check(mv), rating }
    }

    /// The first move gets the node's window. The others must first beat alpha in a null window.
    #[inline(always)]
    fn search_move(&mut self, node: &Node, trial: &Trial, mut depth: i32, to_beat: Score) -> Score {
        let nodes_before = self.nodes;
        let mut child = node.position.clone();
        self.descend(node.position, node.ply, trial.mv, &mut child);
        self.stack.at(node.ply).moves_before = trial.number - 1;

        let is_presumed_best = node.is_pv() && trial.number == 1;
        let mut score = Score::INFINITE;
        if !is_presumed_best {
            score = self.scout(node, trial, &child, &mut depth, to_beat);
        }
        if node.is_pv() && score > node.window.alpha {
            score = -self.search(&child, node.ply + 1, depth, -node.window, NodeKind::Pv);
        }
        self.ascend();
        if node.is_root() && self.iteration >= FIRST_COUNTED_ITERATION {
            self.root.count_nodes(trial.mv, self.nodes - nodes_before);
        }
        score
    }

    /// Tests whether a move beats alpha: at a reduced depth, and again in full if it seems to.
    #[inline(always)]
    fn scout(
        &mut self,
        node: &Node,
        trial: &Trial,
        child: &Position,
        depth: &mut i32,
        to_beat: Score,
    ) -> Score {
        let (ply, window) = (node.ply + 1, -Window::below(node.window.alpha + 1));
        if node.depth >= 2 && trial.number > 1 {
            let reduced = (*depth - self.reduction(node, trial)).min(*depth + 1).max(1);
            self.stack.at(node.ply).reduction = *depth - reduced;
            let score = -self.search(child, ply, reduced, window, NodeKind::Cut);
            self.stack.at(node.ply).reduction = 0;
            if score > node.window.alpha && reduced < *depth && !node.is_root() {
                *depth += i32::from(score > to_beat + SURPRISE) - i32::from(score < to_beat + 10);
            }
            if score <= node.window.alpha || reduced >= *depth {
                return score;
            }
        }
        -self.search(child, ply, *depth, window, node.kind.of_child())
    }

    /// Takes a move's score into account.
    #[inline(always)]
    pub(super) fn weigh(&mut self, node: &mut Node, best: &mut Best, mv: Move, score: Score) {
        // A loss rests on every move's refutation, anything better only on the best move.
        if score.is_loss() && best.score.is_loss() {
            best.rests_on_path |= self.rests_on_path;
        } else if score > best.score {
            best.rests_on_path = self.rests_on_path;
        }
        best.score = best.score.max(score);
        if score > node.window.alpha {
            best.mv = Some(mv);
            node.window.alpha = score;
            if node.is_pv() {
                self.stack.adopt_line(node.ply, mv);
            }
            if node.is_root() {
                self.root.promote(self.stack.line(0), score);
            }
        }
    }
}
