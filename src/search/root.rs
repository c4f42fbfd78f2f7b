//! The moves at the root, and the best line known for each.

use super::{Bound, Line, Score};
use crate::board::{Move, Position};

struct Candidate {
    mv: Move,
    /// Its score and line from the last time that it was best.
    score: Score,
    line: Vec<Move>,
    nodes: u64,
}

/// The candidates, best first. With several lines wanted, each search leaves out those ranked
/// above the one that it is looking for.
pub(super) struct Root {
    candidates: Vec<Candidate>,
    is_restricted: bool,
    rank: usize,
}

impl Root {
    pub(super) fn new(position: &Position, wanted: &[Move]) -> Self {
        let mut moves = position.legal_moves();
        let is_restricted = moves.iter().any(|mv| wanted.contains(mv));
        if is_restricted {
            moves.retain(|mv| wanted.contains(mv));
        }
        let candidate = |&mv| Candidate { mv, score: -Score::INFINITE, line: Vec::new(), nodes: 0 };
        Self { candidates: moves.iter().map(candidate).collect(), is_restricted, rank: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.candidates.len()
    }

    /// Turns to the line of this rank, counted from 0.
    pub(super) fn look_for(&mut self, rank: usize) {
        self.rank = rank;
    }

    pub(super) fn rank(&self) -> usize {
        self.rank
    }

    /// Whether the caller chose the moves to search.
    pub(super) fn is_restricted(&self) -> bool {
        self.is_restricted
    }

    /// Whether the best of all legal moves is being looked for.
    pub(super) fn is_whole(&self) -> bool {
        self.rank == 0 && !self.is_restricted
    }

    /// The move and score that last held the rank being looked for.
    pub(super) fn holder(&self) -> Option<(Move, Score)> {
        let holder = &self.candidates[self.rank];
        (!holder.line.is_empty()).then_some((holder.mv, holder.score))
    }

    pub(super) fn admits(&self, mv: Move) -> bool {
        self.is_whole() || self.place_of(mv).is_some()
    }

    pub(super) fn count_nodes(&mut self, mv: Move, nodes: u64) {
        if let Some(place) = self.place_of(mv) {
            self.candidates[place].nodes += nodes;
        }
    }

    /// Gives the rank being looked for to the first move of `line`.
    pub(super) fn promote(&mut self, line: &[Move], score: Score) {
        if let Some(place) = self.place_of(line[0]) {
            self.candidates[self.rank..=place].rotate_right(1);
            let holder = &mut self.candidates[self.rank];
            holder.score = score;
            line.clone_into(&mut holder.line);
        }
    }

    /// Orders the lines found so far; a later one can turn out better than an earlier one.
    pub(super) fn settle(&mut self) {
        self.candidates[..=self.rank].sort_by_key(|candidate| -candidate.score);
    }

    pub(super) fn best(&self) -> (Move, Score) {
        (self.candidates[0].mv, self.candidates[0].score)
    }

    /// The share of all nodes that went to the best move.
    pub(super) fn effort_on_best(&self) -> f64 {
        let total: u64 = self.candidates.iter().map(|candidate| candidate.nodes).sum();
        self.candidates[0].nodes as f64 / total.max(1) as f64
    }

    pub(super) fn lines(&self, count: usize) -> impl Iterator<Item = Line> {
        let found = self.candidates.iter().take(count).filter(|it| !it.line.is_empty());
        found.map(|it| Line {
            score: it.score,
            bound: Bound::Exact,
            moves: it.line.clone(),
            declares: false,
        })
    }

    fn place_of(&self, mv: Move) -> Option<usize> {
        (self.rank..self.len()).find(|&place| self.candidates[place].mv == mv)
    }
}
