//! Buckets by what the two sides hold.

use crate::board::Kind::{self, Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
use crate::board::{Hand, Position};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(super) enum HandBuckets {
    Hand4,
    Hand16,
    Hand64,
    /// By the hand's worth, and not by its kinds.
    Hand64z,
    Hand256,
    Hand1024,
}

impl HandBuckets {
    /// Each group of kinds is one bit: whether any of them is held.
    fn groups(self) -> &'static [&'static [Kind]] {
        match self {
            Self::Hand4 => &[&[Bishop]],
            Self::Hand16 => &[&[Pawn], &[Bishop]],
            Self::Hand64 | Self::Hand64z => {
                &[&[Pawn, Lance, Knight], &[Silver, Gold, Rook], &[Bishop]]
            }
            Self::Hand256 => &[&[Pawn, Lance, Knight], &[Silver, Gold], &[Bishop], &[Rook]],
            Self::Hand1024 => &[&[Pawn], &[Lance, Knight], &[Silver, Gold], &[Bishop], &[Rook]],
        }
    }

    pub(super) fn count(self) -> usize {
        1 << (2 * self.groups().len())
    }

    pub(super) fn index(self, position: &Position) -> usize {
        let us = position.side_to_move();
        self.of(position.hand(us)) << self.groups().len() | self.of(position.hand(!us))
    }

    fn of(self, hand: &Hand) -> usize {
        if self == Self::Hand64z {
            let worths = [
                (Pawn, 1),
                (Lance, 2),
                (Knight, 2),
                (Silver, 3),
                (Gold, 3),
                (Bishop, 5),
                (Rook, 5),
            ];
            let worth: u32 = worths.iter().map(|&(kind, worth)| worth * hand.count(kind)).sum();
            return worth.div_ceil(4).min(7) as usize;
        }
        let holds = |group: &[Kind]| group.iter().any(|&kind| hand.has(kind));
        self.groups().iter().rfold(0, |bits, group| 2 * bits + usize::from(holds(group)))
    }
}
