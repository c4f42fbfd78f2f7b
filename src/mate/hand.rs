//! The attacker's hand, packed so that one subtraction compares every count.

use crate::board::{Hand, Kind};

/// The attacker's pieces in hand, or a proof or disproof hand. With the board, it also gives the
/// defender's hand: all the other pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct PackedHand(u32);

impl PackedHand {
    /// Every piece of a set.
    pub(super) const FULL: Self = Self(18 << 24 | 0x42_2444);
    /// A spare bit above each count: pawns have the top byte, and other kinds four bits each.
    const SPARE_BITS: u32 = 0x8088_8888;

    pub(super) fn of(hand: &Hand) -> Self {
        hand.iter().fold(Self::default(), |hand, (kind, count)| hand.with_count(kind, count))
    }

    #[inline(always)]
    pub(super) fn count(self, kind: Kind) -> u32 {
        self.0 >> Self::shift(kind) & if kind.unpromoted() == Kind::Pawn { 0x7f } else { 7 }
    }

    #[inline(always)]
    pub(super) fn with_count(self, kind: Kind, count: u32) -> Self {
        Self(self.0 ^ (self.count(kind) ^ count) << Self::shift(kind))
    }

    /// With one more of `kind`, unless it has them all.
    #[inline(always)]
    pub(super) fn with(self, kind: Kind) -> Self {
        self.with_count(kind, (self.count(kind) + 1).min(Self::FULL.count(kind)))
    }

    /// With one fewer of `kind`, unless it has none.
    #[inline(always)]
    pub(super) fn without(self, kind: Kind) -> Self {
        self.with_count(kind, self.count(kind).saturating_sub(1))
    }

    /// Hand superiority: whether it has at least as many of every kind as `other`.
    #[inline(always)]
    pub(super) fn covers(self, other: Self) -> bool {
        self.kinds_covering(other) == Self::SPARE_BITS
    }

    /// The larger count of each kind.
    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        let spare = self.kinds_covering(other);
        let larger = (spare - (spare >> 3)) | ((spare >> 31) * 0x0f00_0000);
        Self(self.0 & larger | other.0 & !larger)
    }

    /// The smaller count of each kind.
    #[inline(always)]
    pub(super) fn intersection(self, other: Self) -> Self {
        Self(self.0 ^ other.0 ^ self.union(other).0)
    }

    pub(super) fn len(self) -> u32 {
        Kind::IN_HAND.into_iter().map(|kind| self.count(kind)).sum()
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    /// A spare bit survives the subtraction where the count below it is no smaller.
    #[inline(always)]
    fn kinds_covering(self, other: Self) -> u32 {
        ((self.0 | Self::SPARE_BITS) - other.0) & Self::SPARE_BITS
    }

    #[inline(always)]
    fn shift(kind: Kind) -> u32 {
        [24, 0, 4, 8, 12, 16, 20, 0][kind.unpromoted() as usize % 8]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::seeded;

    fn hands() -> impl Strategy<Value = Hand> {
        Kind::IN_HAND.map(|kind| 0..=kind.in_full_set()).prop_map(|counts| {
            let mut hand = Hand::default();
            Kind::IN_HAND.into_iter().zip(counts).for_each(|(kind, count)| hand.add(kind, count));
            hand
        })
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_comparing_each_count(a in hands(), b in hands()) {
            let (first, second) = (PackedHand::of(&a), PackedHand::of(&b));
            let covers = Kind::IN_HAND.iter().all(|&kind| a.count(kind) >= b.count(kind));
            prop_assert_eq!(first.covers(second), covers);
            for kind in Kind::IN_HAND {
                let (a, b) = (a.count(kind), b.count(kind));
                prop_assert_eq!(PackedHand::FULL.count(kind), kind.in_full_set());
                prop_assert_eq!(first.union(second).count(kind), a.max(b));
                prop_assert_eq!(first.intersection(second).count(kind), a.min(b));
            }
        }
    }
}
