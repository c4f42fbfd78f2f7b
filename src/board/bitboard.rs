//! Sets of squares.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::{Color, Kind, Square};

/// A set of squares: bit n stands for square n, so each file is nine bits in a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bitboard(pub(super) u128);

impl Bitboard {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Square::COUNT) - 1);

    const FILE_1: u128 = 0x1ff;
    const RANK_A: u128 = Self::ALL.0 / Self::FILE_1;
    const RANK_I: u128 = Self::RANK_A << 8;

    #[inline(always)]
    pub(crate) const fn of(square: Square) -> Self {
        // A load is cheaper than a 128-bit shift by a variable.
        static SINGLES: [Bitboard; Square::COUNT] = {
            let mut singles = [Bitboard::EMPTY; Square::COUNT];
            let mut index = 0;
            while index < Square::COUNT {
                singles[index] = Bitboard(1 << index);
                index += 1;
            }
            singles
        };
        SINGLES[square.index()]
    }

    /// The `count` ranks farthest from the player `color`.
    #[inline(always)]
    pub(crate) const fn far_ranks(color: Color, count: u32) -> Self {
        let from_rank_a = Self::RANK_A * ((1 << count) - 1);
        match color {
            Color::Black => Self(from_rank_a),
            Color::White => Self(from_rank_a << (9 - count)),
        }
    }

    /// The enemy camp, where the pieces of `color` promote.
    #[inline(always)]
    pub(crate) const fn zone(color: Color) -> Self {
        Self::far_ranks(color, 3)
    }

    /// Where a piece could never move again, and so may not go.
    #[inline(always)]
    pub(crate) const fn dead_ends(color: Color, kind: Kind) -> Self {
        const fn of_both(count: u32) -> [Bitboard; 2] {
            [Bitboard::far_ranks(Color::Black, count), Bitboard::far_ranks(Color::White, count)]
        }
        // Pawn, lance, knight, and any other.
        const DEAD_ENDS: [[Bitboard; 2]; 4] = [of_both(1), of_both(1), of_both(2), of_both(0)];
        DEAD_ENDS[if (kind as usize) < 3 { kind as usize } else { 3 }][color as usize]
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) const fn has(self, square: Square) -> bool {
        self.intersects(Self::of(square))
    }

    #[inline(always)]
    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) const fn first(self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        Some(Square::from_index(self.0.trailing_zeros() as usize))
    }

    /// The set squeezed into one word, for hashing.
    #[inline(always)]
    pub(crate) const fn fold(self) -> u64 {
        (self.0 as u64).wrapping_add(((self.0 >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d))
    }

    /// Each square moved one rank forward for `color`. Those on the last rank fall away.
    #[inline(always)]
    pub(crate) const fn advanced(self, color: Color) -> Self {
        let movable = self.0 & !Self::far_ranks(color, 1).0;
        match color {
            Color::Black => Self(movable >> 1),
            Color::White => Self(movable << 1),
        }
    }

    /// The whole of every file that the set touches.
    #[inline(always)]
    pub(crate) const fn files(self) -> Self {
        // Adding eight ones to a file's low eight bits carries into the ninth if any is set.
        let low_bits = Self::ALL.0 ^ Self::RANK_I;
        let tops = (((self.0 & low_bits) + low_bits) | self.0) & Self::RANK_I;
        Self(tops | (tops - (tops >> 8)))
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set, lowest first.
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
