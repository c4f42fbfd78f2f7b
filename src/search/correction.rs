//! Correction history: how far the search has found the static eval to be off in similar positions.

use bytemuck::Zeroable;

use super::ordering::{HistoryEntry, HistoryRow};
use super::params;
use crate::board::{Bitboard, Color, HASH_MULTIPLIER, Movement, Position};
use crate::system::cpu::prefetch;

const KEY_BITS: u32 = 14;
/// One table each for castles, major pieces, hands, pawns, and the last two moves.
const TABLES: usize = 5;

#[derive(Zeroable)]
pub(super) struct CorrectionHistory([[[HistoryEntry; 2]; 1 << KEY_BITS]; TABLES]);

/// A position's index into each table.
#[derive(Clone, Copy, Default)]
pub(super) struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    #[inline(always)]
    pub(super) fn of(position: &Position, [last, earlier]: [HistoryRow; 2]) -> Self {
        let moving_as = |movement| position.with_movement(movement);
        let majors = position.majors();
        let kings = position.kings();
        let castles = kings | moving_as(Movement::Gold) | moving_as(Movement::Silver);
        let black = position.pieces_of(Color::Black);
        let owned = |set: Bitboard| (set & black).fold() ^ (set - black).fold().rotate_left(29);
        let hands = position.hand(Color::Black).bits() ^ position.hand(Color::White).bits() << 4;
        let index =
            |key: u64| ((key ^ key >> 32).wrapping_mul(HASH_MULTIPLIER) >> (64 - KEY_BITS)) as u16;
        let (pawns, moves) = (moving_as(Movement::Pawn), last.index() << 16 | earlier.index());
        Self([
            index(owned(castles)),
            index(owned(majors)),
            index(hands ^ kings.fold()),
            index(owned(pawns)),
            index(moves as u64),
        ])
    }

    #[inline(always)]
    fn index(self, table: usize) -> usize {
        usize::from(self.0[table]) % (1 << KEY_BITS)
    }
}

impl CorrectionHistory {
    #[inline(always)]
    pub(super) fn prefetch(&self, keys: CorrectionKeys) {
        (0..TABLES).for_each(|table| prefetch(&self.0[table][keys.index(table)]));
    }

    #[inline(always)]
    pub(super) fn get(&self, keys: CorrectionKeys, side: Color) -> i32 {
        let entry = |table: usize| self.0[table][keys.index(table)][side].get();
        let sum = entry(0) * params::castle_correction()
            + entry(1) * params::major_correction()
            + entry(2) * params::hand_correction()
            + entry(3) * params::pawn_correction()
            + entry(4) * params::continuation_correction();
        sum / 8192
    }

    /// Learns that a search to `depth` found the static eval `error` too low.
    #[inline(always)]
    pub(super) fn update(&self, keys: CorrectionKeys, side: Color, error: i32, depth: i32) {
        let most = params::correction_max_bonus();
        let bonus = (error * depth * params::correction_rate() / 16).clamp(-most, most);
        for table in 0..TABLES {
            self.0[table][keys.index(table)][side].update(bonus);
        }
    }
}
