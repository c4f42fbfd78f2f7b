//! Buckets by where the two kings stand.

use crate::board::{Color, Position};

/// Each is named after the number of zones that one king can be in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(super) enum KingBuckets {
    K3k3,
    K9k9,
    K9k9z,
    K13k13z,
    K21k21,
    K29k29,
}

impl KingBuckets {
    #[inline(always)]
    fn zones(self) -> usize {
        match self {
            Self::K3k3 => 3,
            Self::K9k9 | Self::K9k9z => 9,
            Self::K13k13z => 13,
            Self::K21k21 => 21,
            Self::K29k29 => 29,
        }
    }

    #[inline(always)]
    pub(super) fn count(self) -> usize {
        self.zones().pow(2)
    }

    #[inline(always)]
    pub(super) fn index(self, position: &Position) -> usize {
        let us = position.side_to_move();
        self.zone(position, us) * self.zones() + self.zone(position, !us)
    }

    #[inline(always)]
    fn zone(self, position: &Position, color: Color) -> usize {
        let square = position.king_or_home(color).seen_by(color).index();
        // Both count from 0, and the king's home is on rank 8.
        let (file, rank) = (square / 9, square % 9);
        match (self, rank) {
            (Self::K9k9, _) | (Self::K13k13z, ..7) => rank,
            (Self::K3k3, _) | (Self::K9k9z | Self::K21k21, ..7) | (Self::K29k29, ..6) => rank / 3,
            (Self::K9k9z, _) => 3 + (rank - 7) * 3 + file / 3,
            (Self::K13k13z, _) => 7 + (rank - 7) * 3 + file / 3,
            (Self::K21k21, _) => 3 + (rank - 7) * 9 + file,
            (Self::K29k29, _) => 2 + (rank - 6) * 9 + file,
        }
    }
}
