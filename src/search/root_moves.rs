//! The moves at the root, and the PV known for each.

use super::{Bound, Line, Score};
use crate::board::{Move, Position};

struct RootMove {
    mv: Move,
    /// Its score and PV from the last time that it was best.
    score: Score,
    /// `Lower` after it has failed high, until a wider window gives its score.
    bound: Bound,
    pv: Vec<Move>,
    nodes: u64,
}

/// Best first. Under MultiPV, each search leaves out the moves above `pv_index`.
pub(super) struct RootMoves {
    moves: Vec<RootMove>,
    is_restricted: bool,
    /// The rank being searched for, from 0.
    pub(super) pv_index: usize,
}

impl RootMoves {
    pub(super) fn new(position: &Position, wanted: &[Move]) -> Self {
        let mut moves = position.legal_moves();
        let is_restricted = moves.iter().any(|mv| wanted.contains(mv));
        if is_restricted {
            moves.retain(|mv| wanted.contains(mv));
        }
        let root_move = |&mv| RootMove {
            mv,
            score: -Score::INFINITE,
            bound: Bound::Exact,
            pv: Vec::new(),
            nodes: 0,
        };
        Self { moves: moves.iter().map(root_move).collect(), is_restricted, pv_index: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the caller chose the moves to search.
    pub(super) fn is_restricted(&self) -> bool {
        self.is_restricted
    }

    /// Whether the best of all legal moves is being searched for.
    pub(super) fn searches_all(&self) -> bool {
        self.pv_index == 0 && !self.is_restricted
    }

    pub(super) fn contains(&self, mv: Move) -> bool {
        self.moves.iter().any(|root_move| root_move.mv == mv)
    }

    pub(super) fn admits(&self, mv: Move) -> bool {
        self.searches_all() || self.index_of(mv).is_some()
    }

    /// The move at `pv_index` and its score, once it has one.
    pub(super) fn current(&self) -> Option<(Move, Score)> {
        let current = &self.moves[self.pv_index];
        (!current.pv.is_empty()).then_some((current.mv, current.score))
    }

    /// Brings the first move of `pv` up to `pv_index`.
    pub(super) fn set_current(&mut self, pv: &[Move], score: Score, bound: Bound) {
        if let Some(index) = self.index_of(pv[0]) {
            self.moves[self.pv_index..=index].rotate_right(1);
            let current = &mut self.moves[self.pv_index];
            current.score = score;
            current.bound = bound;
            pv.clone_into(&mut current.pv);
        }
    }

    /// Orders the PVs found so far; a later one can turn out better than an earlier one.
    pub(super) fn sort(&mut self) {
        self.moves[..=self.pv_index].sort_by_key(|root_move| -root_move.score);
    }

    pub(super) fn best(&self) -> (Move, Score) {
        (self.moves[0].mv, self.moves[0].score)
    }

    pub(super) fn count_nodes(&mut self, mv: Move, nodes: u64) {
        if let Some(index) = self.index_of(mv) {
            self.moves[index].nodes += nodes;
        }
    }

    /// The share of all nodes that went to the best move.
    pub(super) fn best_move_effort(&self) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.moves[0].nodes as f64 / total.max(1) as f64
    }

    pub(super) fn lines(&self, count: usize) -> impl Iterator<Item = Line> {
        let found = self.moves.iter().take(count).filter(|it| !it.pv.is_empty());
        found.map(|it| Line { bound: it.bound, ..Line::new(it.score, it.pv.clone()) })
    }

    fn index_of(&self, mv: Move) -> Option<usize> {
        (self.pv_index..self.len()).find(|&index| self.moves[index].mv == mv)
    }
}
