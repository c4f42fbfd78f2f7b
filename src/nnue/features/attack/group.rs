//! The numbering of attack features: one group after another.

use strum::{EnumCount, VariantArray};

use crate::board::Square;
use crate::nnue::features::bona_piece::KIND_GROUPS;
use crate::nnue::features::first_features;

/// A piece is near the king within two files, three ranks ahead and two behind: the king zone.
pub(super) const ZONE_SQUARES: usize = 5 * 6;
/// Large counts of squares stop at this.
pub(super) const MOST_SQUARES: usize = 19;
/// Bishop, horse, rook and dragon.
const MAJORS: usize = 4;
/// None, one or several.
const FEW: usize = 3;
/// Empty, ours or theirs.
const OCCUPANTS: usize = 3;

/// Stored networks depend on the order, so a new group goes last.
#[derive(Clone, Copy, EnumCount, VariantArray)]
pub(super) enum Group {
    Ring,
    ZonePiece,
    Threat,
    Mobility,
    Holes,
    Space,
    SafeDropChecks,
    // The groups above are those of file versions 1 and 2.
    ZoneAttacks,
    ZoneLost,
    Flights,
    Breach,
    OuterSquare,
    Pin,
    SmallChecks,
    SmallEntries,
    MajorPressure,
    MajorEntry,
    MajorRoom,
    VictimSquare,
    VictimByKing,
    PawnOnHead,
    DanglingPawns,
    OpenFiles,
    KingFiles,
    DropChecks,
    DropForks,
}

impl Group {
    /// How many features it has. The factors are in the order in which its finder joins them.
    pub(super) const fn len(self) -> usize {
        match self {
            // A square may be off the board.
            Self::Ring => 8 * (1 + OCCUPANTS * FEW * FEW),
            Self::ZonePiece => KIND_GROUPS * 2 * ZONE_SQUARES,
            Self::Threat => KIND_GROUPS * 4 * 2 * FEW,
            Self::Mobility => MAJORS * (MOST_SQUARES + 1),
            Self::Holes | Self::Space | Self::ZoneAttacks | Self::ZoneLost => MOST_SQUARES + 1,
            Self::SafeDropChecks | Self::DropChecks => 1 << 6,
            Self::Flights => 8 * 5,
            Self::Breach => 4 * 4 * 4,
            Self::OuterSquare => ZONE_SQUARES * 2 * FEW * OCCUPANTS,
            Self::Pin => 5 * 3 * KIND_GROUPS * 2,
            Self::SmallChecks => FEW * FEW * 3,
            Self::SmallEntries => FEW * FEW * 5,
            Self::MajorPressure => MAJORS * 8 * 2,
            Self::MajorEntry => MAJORS * 4 * 3,
            Self::MajorRoom => MAJORS * 4 * 4,
            Self::VictimSquare => KIND_GROUPS * Square::COUNT * 2,
            Self::VictimByKing => KIND_GROUPS * 3 * 2 * FEW,
            Self::PawnOnHead => KIND_GROUPS * 2 * 2,
            Self::DanglingPawns => 8,
            Self::OpenFiles => 10 * 2,
            Self::KingFiles => 2 * 2 * FEW * FEW * FEW,
            Self::DropForks => 1 << 3,
        }
    }

    /// The number of its first feature.
    #[inline(always)]
    pub(super) const fn first(self) -> usize {
        FIRSTS[self as usize]
    }
}

pub(super) const FEATURES: usize = FIRSTS[Group::COUNT];

const FIRSTS: [usize; Group::COUNT + 1] = first_features!(Group);
