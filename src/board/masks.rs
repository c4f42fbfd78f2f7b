//! Testing eight sets of squares at once.

use wide::i32x8;

use super::{Bitboard, Square};

/// Eight sets, one in each lane, as three words of 32 squares.
pub(crate) struct Masks([i32x8; 3]);

#[inline(always)]
fn words(set: Bitboard) -> [i32; 4] {
    let [low, high] = set.words();
    [low as i32, (low >> 32) as i32, high as i32, 0]
}

impl Masks {
    #[inline(always)]
    pub(crate) fn new(sets: [Bitboard; 8]) -> Self {
        let mut lanes = [[0; 8]; 3];
        for (lane, set) in sets.into_iter().enumerate() {
            [lanes[0][lane], lanes[1][lane], lanes[2][lane], _] = words(set);
        }
        Self(bytemuck::must_cast(lanes))
    }

    /// A bit for each set that has `square`.
    #[inline(always)]
    pub(crate) fn holding(&self, square: Square) -> u8 {
        let (word, bit) = (square.index() / 32, square.index() as u32 % 32);
        (self.0[word] << (31 - bit)).to_bitmask() as u8
    }

    /// A bit for each set that has any of `squares`.
    #[inline(always)]
    pub(crate) fn meeting(&self, squares: Bitboard) -> u8 {
        let ([a, b, c], [x, y, z, _]) = (self.0, words(squares));
        let common = (a & i32x8::splat(x)) | (b & i32x8::splat(y)) | (c & i32x8::splat(z));
        !common.simd_eq(i32x8::ZERO).to_bitmask() as u8
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::seeded;

    fn sets() -> impl Strategy<Value = Bitboard> {
        let add = |set, index| set | Bitboard::of(Square::from_index(index));
        prop::collection::vec(0..Square::COUNT, 0..12)
            .prop_map(move |squares| squares.into_iter().fold(Bitboard::EMPTY, add))
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn agrees_with_testing_each_set(eight in prop::array::uniform8(sets()), other in sets()) {
            let meeting = |squares| (0..8).map(|n| u8::from(eight[n].intersects(squares)) << n).sum::<u8>();
            let masks = Masks::new(eight);
            prop_assert_eq!(masks.meeting(other), meeting(other));
            for square in Square::all() {
                prop_assert_eq!(masks.holding(square), meeting(Bitboard::of(square)));
            }
        }
    }
}
