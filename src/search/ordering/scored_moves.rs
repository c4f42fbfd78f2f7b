//! Moves handed out best first, without sorting those that are never asked for.

use arrayvec::ArrayVec;

use crate::board::{MAX_MOVES, Move};

const MOVE_BITS: u32 = Move::INDICES.ilog2();
/// Keys are scanned this many at a time.
const LANES: usize = 8;
/// Below every key, and the padding of the last lanes.
const END: u32 = 0;
/// Scores must be nearer to zero than this.
const SCORE_LIMIT: i32 = 1 << (31 - MOVE_BITS);

pub(super) struct ScoredMoves {
    /// Each move below its score, so that one vector scan finds the best.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The key last handed out. Only those below it are left.
    last_key: u32,
}

impl ScoredMoves {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: ArrayVec::new(), last_key: END }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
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
    pub(super) fn add(&mut self, mv: Move, score: i32) {
        debug_assert!(score.abs() < SCORE_LIMIT - 1);
        self.keys.push(((score + SCORE_LIMIT) as u32) << MOVE_BITS | mv.index() as u32);
    }

    /// The best move that is left, with its score.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<(Move, i32)> {
        if self.last_key == END {
            return None;
        }
        // Counted from the last_key, the keys below it wrap round to be the largest.
        let mut best = [0; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = keys[lane].wrapping_sub(self.last_key).max(best[lane]);
            }
        }
        self.last_key = best.into_iter().fold(0, u32::max).wrapping_add(self.last_key);
        let score = (self.last_key >> MOVE_BITS) as i32 - SCORE_LIMIT;
        (self.last_key != END).then(|| (Move::from_index(self.last_key as usize), score))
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
            scores in prop::collection::vec(prop_oneof![-3..3, -65_000..65_000], 0..=MAX_MOVES),
        ) {
            let mut scored: Vec<(i32, usize)> = scores.into_iter().zip(0..).collect();
            let mut list = ScoredMoves::new();
            scored.iter().for_each(|&(score, index)| list.add(Move::from_index(index), score));
            list.close();
            scored.sort_unstable();
            let taken = std::iter::from_fn(|| list.take_best().map(|(mv, score)| (score, mv.index())));
            prop_assert!(taken.eq(scored.into_iter().rev()));
        }
    }
}
