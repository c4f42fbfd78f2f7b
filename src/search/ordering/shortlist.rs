//! Moves handed out best first, without sorting those that are never asked for.

use arrayvec::ArrayVec;

use crate::board::{MAX_MOVES, Move};

const PLACE_BITS: u32 = 10;
const TAKEN: i32 = i32::MIN;
/// Keys are scanned this many at a time.
const LANES: usize = 8;

pub(super) struct Shortlist {
    /// Each move's rating above its place in `moves`, so that one vector scan finds both.
    keys: ArrayVec<i32, { MAX_MOVES + LANES }>,
    moves: ArrayVec<Move, MAX_MOVES>,
}

impl Shortlist {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: ArrayVec::new(), moves: ArrayVec::new() }
    }

    /// Replaces the list with the moves that `fill` adds.
    #[inline(always)]
    pub(super) fn refill(&mut self, fill: impl FnOnce(&mut Self)) {
        self.keys.clear();
        self.moves.clear();
        fill(self);
        let padded = self.keys.len().next_multiple_of(LANES);
        self.keys.try_extend_from_slice(&[TAKEN; LANES]).expect("there is room for padding");
        self.keys.truncate(padded);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, mv: Move, rating: i32) {
        self.keys.push(rating << PLACE_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<Move> {
        let mut best = [TAKEN; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                best[lane] = best[lane].max(keys[lane]);
            }
        }
        let key = best.into_iter().fold(TAKEN, i32::max);
        if key == TAKEN {
            return None;
        }
        let place = key as usize % (1 << PLACE_BITS);
        self.keys[place] = TAKEN;
        Some(self.moves[place])
    }
}
