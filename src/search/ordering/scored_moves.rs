//! Moves handed out best first, without sorting those that are never asked for.

use arrayvec::ArrayVec;

use super::threat_class::ThreatClass;
use crate::board::{MAX_MOVES, Move};
use crate::search::policy::Prior;

const PLACE_BITS: u32 = MAX_MOVES.next_power_of_two().ilog2();
/// Keys are scanned this many at a time.
const LANES: usize = 8;
/// Below every key, and the padding of the last lanes.
const END: u32 = 0;
/// Scores must be nearer to zero than this.
const SCORE_LIMIT: i32 = 1 << (31 - PLACE_BITS);

/// A move, with what ordering found out about it. Only a quiet one has a class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ListedMove {
    pub(super) mv: Move,
    pub(super) class: ThreatClass,
    pub(super) prior: Prior,
}

impl From<Move> for ListedMove {
    #[inline(always)]
    fn from(mv: Move) -> Self {
        Self { mv, class: ThreatClass::default(), prior: Prior::default() }
    }
}

#[derive(Clone, Default)]
pub(in crate::search) struct ScoredMoves {
    /// Each move's place below its score, so that one vector scan finds the best.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    moves: ArrayVec<ListedMove, MAX_MOVES>,
    /// The key last handed out. Only those below it are left.
    last_key: u32,
}

impl ScoredMoves {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.moves.clear();
        self.last_key = END;
    }

    /// Makes the moves that were added ready to be taken.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.last_key = if self.keys.is_empty() { END } else { u32::MAX };
        let padded = self.keys.len() / LANES * LANES + LANES;
        self.keys.try_extend_from_slice(&[END; LANES]).expect("there is room for padding");
        self.keys.truncate(padded);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, listed: ListedMove, score: i32) {
        debug_assert!(score.abs() < SCORE_LIMIT - 1);
        self.keys.push(((score + SCORE_LIMIT) as u32) << PLACE_BITS | self.moves.len() as u32);
        self.moves.push(listed);
    }

    /// The best move that is left.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<ListedMove> {
        if self.last_key == END {
            return None;
        }
        // Counted from the last key, the keys below it wrap round to be the largest.
        let mut best = [0; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = keys[lane].wrapping_sub(self.last_key).max(best[lane]);
            }
        }
        self.last_key = best.into_iter().fold(0, u32::max).wrapping_add(self.last_key);
        (self.last_key != END).then(|| self.moves[self.last_key as usize % (1 << PLACE_BITS)])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn moves_come_as_sorting_would_give_them(
            scores in prop::collection::vec(prop_oneof![-3..3, -500_000..500_000], 0..=MAX_MOVES),
        ) {
            let mut scored: Vec<(i32, usize)> = scores.into_iter().zip(0..).collect();
            let mut list = ScoredMoves::default();
            scored.iter().for_each(|&(score, index)| list.add(Move::from_index(index).into(), score));
            list.close();
            scored.sort_unstable();
            let taken = std::iter::from_fn(|| list.take_best().map(|listed| listed.mv.index()));
            prop_assert!(taken.eq(scored.into_iter().rev().map(|(_, index)| index)));
        }
    }
}
