//! Correction history: how far the search has found the network to be off in similar positions.

use bytemuck::Zeroable;

use super::ordering::Rating;
use crate::board::{Bitboard, Color, HASH_MULTIPLIER, Movement, Position};

const KEY_BITS: u32 = 13;
/// Likeness is judged in three ways: by castles, by major pieces, and by hands.
const ASPECTS: usize = 3;

#[derive(Zeroable)]
pub(super) struct Corrections([[[Rating; 2]; 1 << KEY_BITS]; ASPECTS]);

/// Where one position's corrections lie.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness([u16; ASPECTS]);

impl Likeness {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let majors =
            position.with_movement(Movement::Bishop) | position.with_movement(Movement::Rook);
        let kings = position.with_movement(Movement::King) - majors;
        let castles = kings
            | position.with_movement(Movement::Gold)
            | position.with_movement(Movement::Silver);
        let black = position.pieces_of(Color::Black);
        let owned = |set: Bitboard| (set & black).fold() ^ (set - black).fold().rotate_left(29);
        let hands = position.hand(Color::Black).bits() ^ position.hand(Color::White).bits() << 4;
        let index =
            |key: u64| ((key ^ key >> 32).wrapping_mul(HASH_MULTIPLIER) >> (64 - KEY_BITS)) as u16;
        Self([index(owned(castles)), index(owned(majors)), index(hands ^ kings.fold())])
    }

    #[inline(always)]
    fn index(self, aspect: usize) -> usize {
        usize::from(self.0[aspect]) % (1 << KEY_BITS)
    }
}

impl Corrections {
    #[inline(always)]
    pub(super) fn get(&self, likeness: Likeness, side: Color) -> i32 {
        let rating = |aspect: usize| self.0[aspect][likeness.index(aspect)][side].get();
        (0..ASPECTS).map(rating).sum::<i32>() / 160
    }

    /// Learns that a search to `depth` found the corrected evaluation `error` too low.
    #[inline(always)]
    pub(super) fn learn(&mut self, likeness: Likeness, side: Color, error: i32, depth: i32) {
        let bonus = (error * depth * 3 / 2).clamp(-Rating::MAX / 4, Rating::MAX / 4);
        for aspect in 0..ASPECTS {
            self.0[aspect][likeness.index(aspect)][side].reward(bonus);
        }
    }
}
