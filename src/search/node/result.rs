//! What a node has found so far, and what it returns.

use std::ops::Neg;

use super::Node;
use crate::board::Move;
use crate::search::{Bound, Score};

/// What the search of a node returns to its parent.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct NodeResult {
    pub(in crate::search) score: Score,
    /// Whether `score`, if it is decisive, comes from a perpetual check. On another path to the
    /// same position those checks may be no repetition: the graph history interaction (GHI) problem.
    pub(super) is_path_dependent: bool,
}

impl From<Score> for NodeResult {
    #[inline(always)]
    fn from(score: Score) -> Self {
        Self { score, is_path_dependent: false }
    }
}

impl Neg for NodeResult {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

/// The best that a node's moves have achieved.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: Score,
    /// The move that raised alpha, if one did.
    pub(super) mv: Option<Move>,
    pub(super) is_path_dependent: bool,
}

impl Best {
    #[inline(always)]
    pub(super) fn at_least(score: Score) -> Self {
        Self { score, mv: None, is_path_dependent: false }
    }

    #[inline(always)]
    pub(super) fn by_move(mv: Move, score: Score) -> Self {
        Self { mv: Some(mv), ..Self::at_least(score) }
    }

    #[inline(always)]
    pub(super) fn include(&mut self, result: NodeResult) {
        // A loss rests on every move's refutation, anything better only on the best move.
        if result.score.is_loss() && self.score.is_loss() {
            self.is_path_dependent |= result.is_path_dependent;
        } else if result.score > self.score {
            self.is_path_dependent = result.is_path_dependent;
        }
        self.score = self.score.max(result.score);
    }

    #[inline(always)]
    pub(super) fn bound(&self, node: &Node) -> Bound {
        match self.mv {
            _ if self.score >= node.window.beta => Bound::Lower,
            Some(_) if node.is_pv() => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

impl From<Best> for NodeResult {
    #[inline(always)]
    fn from(Best { score, is_path_dependent, .. }: Best) -> Self {
        Self { score, is_path_dependent }
    }
}
