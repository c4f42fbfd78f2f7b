//! Captured pieces.

use std::fmt;

use super::Kind;

/// The pieces that one player holds (mochigoma).
///
/// A promoted kind stands for its unpromoted side in every method.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand([u8; 8]);

impl Hand {
    /// How many pieces of `kind` the hand holds.
    #[inline(always)]
    pub fn count(&self, kind: Kind) -> u32 {
        self.0[kind.unpromoted() as usize].into()
    }

    /// Whether the hand holds a piece of `kind`.
    #[inline(always)]
    pub fn has(&self, kind: Kind) -> bool {
        self.count(kind) > 0
    }

    /// Whether the hand holds nothing.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bits() == 0
    }

    /// How many pieces it holds in all.
    #[inline(always)]
    pub(crate) fn len(self) -> u32 {
        // The product sums the counts in its top byte.
        (self.bits().wrapping_mul(u64::from_le_bytes([1; 8])) >> 56) as u32
    }

    /// How many of them are not pawns.
    #[inline(always)]
    pub(crate) fn above_pawns(self) -> u32 {
        self.len() - self.count(Kind::Pawn)
    }

    /// Each kind held, with its count, rook first.
    pub fn iter(self) -> impl Iterator<Item = (Kind, u32)> {
        let counts = Kind::IN_HAND.into_iter().map(move |kind| (kind, self.count(kind)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// The top bit of each count that is not zero, which adding 127 sets.
    #[inline(always)]
    fn held(self) -> u64 {
        (self.bits() + u64::from_le_bytes([0x7f; 8])) & u64::from_le_bytes([0x80; 8])
    }

    /// A bit for each kind held, with the pawn's lowest.
    #[inline(always)]
    pub(crate) fn kinds_as_bits(self) -> u8 {
        // The product gathers them in its top byte.
        (self.held().wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }

    /// Each kind held, pawn first.
    #[inline(always)]
    pub(crate) fn kinds(self) -> impl Iterator<Item = Kind> {
        let mut held = self.held();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let bit = std::num::NonZeroU64::new(held)?.trailing_zeros();
                held &= held - 1;
                Some(Kind::from_bits(bit as u8 / 8))
            },
        )
    }

    /// Adds pieces. The count stops at 255, which no valid position comes near.
    pub fn add(&mut self, kind: Kind, count: u32) {
        let total = self.count(kind).saturating_add(count);
        self.0[kind.unpromoted() as usize] = total.try_into().unwrap_or(u8::MAX);
    }

    /// The hand with one more piece.
    #[inline(always)]
    pub(crate) fn with(self, kind: Kind) -> Self {
        Self((self.bits() + Self::unit(kind)).to_le_bytes())
    }

    /// The hand with one piece fewer; it must hold one.
    #[inline(always)]
    pub(crate) fn without(self, kind: Kind) -> Self {
        debug_assert!(self.has(kind));
        Self((self.bits() - Self::unit(kind)).to_le_bytes())
    }

    /// Hand superiority: whether it has at least as many of every kind as `other`.
    #[inline(always)]
    pub(crate) fn covers(self, other: Self) -> bool {
        // A count that is short borrows its top bit.
        let top_bits = u64::from_le_bytes([0x80; 8]);
        ((self.bits() | top_bits) - other.bits()) & top_bits == top_bits
    }

    /// The counts, a byte each.
    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    #[inline(always)]
    fn unit(kind: Kind) -> u64 {
        1 << (8 * kind.unpromoted() as u32)
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn each_kind_held_has_its_bit(position in positions()) {
            let hand: Hand = *position.hand(position.side_to_move());
            let bits: u8 = hand.iter().map(|(kind, _)| 1 << kind as u8).sum();
            prop_assert_eq!(hand.kinds_as_bits(), bits);
        }
    }
}
