//! The steps that feed what a node found back into the move histories.

use arrayvec::ArrayVec;

use super::candidate::Candidate;
use super::{Best, Node};
use crate::board::Move;
use crate::search::ordering::{HistoryRow, HistoryRows, Quiet};
use crate::search::worker::Worker;
use crate::search::{Score, params};

/// The moves that were searched at a node and were not best.
#[derive(Default)]
pub(super) struct FailedMoves {
    quiets: ArrayVec<Quiet, 32>,
    captures: ArrayVec<Move, 16>,
}

impl FailedMoves {
    #[inline(always)]
    pub(super) fn add(&mut self, candidate: &Candidate) {
        // Moves so late that the list is full have a poor history already.
        match candidate.quiet {
            Some(quiet) => self.quiets.try_push(quiet).ok(),
            None => self.captures.try_push(candidate.mv).ok(),
        };
    }
}

/// Deeper results count for more.
#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
        .min(params::history_bonus_max())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    (params::history_malus_offset() - params::history_malus_per_depth() * depth)
        .clamp(-params::history_malus_max(), 0)
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn update_history_on_tt_cutoff(&mut self, node: &Node, score: Score) {
        let Some(mv) = node.tt_move.filter(|_| score >= node.window.beta) else { return };
        if let Some(quiet) = Quiet::new(&node.threats, mv) {
            let (rows, share) = (self.history_rows(node), params::history_tt_cutoff_share());
            self.history.update_quiet(&rows, quiet, bonus(node.depth) * share / 64);
        }
        self.punish_refuted_move(node);
    }

    #[inline(always)]
    pub(super) fn history_rows(&mut self, node: &Node) -> HistoryRows {
        self.stack.at(node.ply).pawns = HistoryRow::of_pawns(node.position);
        self.stack.history_rows(node.ply)
    }

    #[inline(always)]
    pub(super) fn update_histories(
        &mut self,
        node: &Node,
        rows: &HistoryRows,
        best: &Best,
        failed: &FailedMoves,
    ) {
        let Some(mv) = best.mv else { return self.reward_unanswered_move(node, best) };
        let (bonus, malus) = (bonus(node.depth), malus(node.depth));
        let history = self.history;
        if let Some(quiet) = Quiet::new(&node.threats, mv) {
            history.update_quiet(rows, quiet, bonus);
            let mut malus = malus;
            for &quiet in &failed.quiets {
                history.update_quiet(rows, quiet, malus);
                // A move that came late was expected to fail.
                malus = malus * params::history_malus_decay() / 64;
            }
        } else {
            history.update_capture(&node.threats, mv, bonus * params::capture_bonus_share() / 64);
        }
        for &capture in &failed.captures {
            history.update_capture(
                &node.threats,
                capture,
                malus * params::capture_malus_share() / 64,
            );
        }
        self.punish_refuted_move(node);
    }

    /// The opponent's last move was among its first choices, and has been answered.
    #[inline(always)]
    fn punish_refuted_move(&mut self, node: &Node) {
        if self.stack.before(node.ply, 1).moves_before < 2 {
            self.update_last_move(node, malus(node.depth) * params::history_refuted_share() / 64);
        }
    }

    /// Nothing answered the opponent's last move. The less that was expected, the more news it is.
    #[inline(always)]
    fn reward_unanswered_move(&mut self, node: &Node, best: &Best) {
        let last = self.stack.before(node.ply, 1);
        let is_surprise = node.raw_eval.is_some()
            && best.score < node.static_eval - params::history_surprise_margin();
        let share = params::history_first_move_share()
            + params::history_later_move_share() * i32::from(last.moves_before > 0)
            + params::history_surprise_share() * i32::from(is_surprise);
        self.update_last_move(node, bonus(node.depth) * share / 64);
    }

    /// A reduced move was searched again, and held.
    #[inline(always)]
    pub(super) fn reward_research(&mut self, node: &Node, candidate: &Candidate) {
        if let Some(quiet) = candidate.quiet {
            let (rows, share) =
                (self.stack.history_rows(node.ply), params::history_research_share());
            self.history.update_quiet(&rows, quiet, bonus(node.depth) * share / 64);
        }
    }

    #[inline(always)]
    fn update_last_move(&mut self, node: &Node, bonus: i32) {
        if let Some(quiet) = self.stack.before(node.ply, 1).quiet {
            self.history.update_quiet(&self.stack.history_rows(node.ply - 1), quiet, bonus);
        }
    }
}
