//! Which of a plan's moves to play, once a search has scored them.

use super::PlannedMove;
use crate::board::Move;

/// How many planned moves are tried before the search is left to choose.
const TRIES: usize = 3;

/// How far a planned move may score below the best.
#[derive(Clone, Copy)]
pub(crate) struct Margins {
    pub(crate) ordinary: i32,
    /// For a move without which the opening would be another.
    pub(crate) defining: i32,
}

impl Margins {
    pub(crate) fn at_most(self, limit: Self) -> Self {
        Self {
            ordinary: self.ordinary.min(limit.ordinary),
            defining: self.defining.min(limit.defining),
        }
    }

    /// The first of the `planned` moves that is the `best` move, or loses no more than its margin.
    /// `loss_of` searches a move, and gives `None` for one that is out of the question.
    pub(crate) fn first_sound(
        self,
        planned: &[PlannedMove],
        best: Move,
        mut loss_of: impl FnMut(Move) -> Option<i32>,
    ) -> Option<Move> {
        let sound = planned.iter().take(TRIES).find(|planned| {
            let margin = if planned.is_defining { self.defining } else { self.ordinary };
            planned.mv == best || loss_of(planned.mv).is_some_and(|loss| loss <= margin)
        });
        sound.map(|planned| planned.mv)
    }
}
