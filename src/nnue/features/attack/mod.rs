//! The "S" of a K-P-S network: features of king safety, threats and mobility, from attack maps.
//!
//! A network could work each of them out from where the pieces stand, but only after seeing
//! billions of positions. One move can change any of them, so they are found afresh each time.

mod drops;
mod group;
mod king;
mod pieces;

#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use self::group::Group;
use super::FeatureSet;
use crate::board::{AttackMap, Bitboard, CheckSquares, Color, Position, Square, Threats, attacks};
use crate::system::cpu::accelerated;

/// They feed only the first so many neurons of the feature transformer.
pub(crate) const ATTACK_WIDTH: usize = 64;
pub(crate) const ATTACK_FEATURES: usize = group::FEATURES;
/// Files before version 3 have weights for only the first so many. The others count as zero.
pub(crate) const EARLY_ATTACK_FEATURES: usize = Group::ZoneAttacks.first();

/// The active features of one side: three for a piece at most, one for a square of the king zone,
/// and some sixty more.
pub(crate) type AttackFeatures = ArrayVec<u16, 208>;

impl FeatureSet {
    /// How many attack features it has.
    pub(crate) const fn attack_features(self) -> usize {
        if matches!(self, Self::Kps) { ATTACK_FEATURES } else { 0 }
    }
}

/// The active features for Black and for White.
pub(crate) fn active(threats: &Threats) -> [AttackFeatures; 2] {
    let mut features = [AttackFeatures::new(), AttackFeatures::new()];
    accelerated(
        #[inline(always)]
        || {
            for us in Color::ALL {
                for_each(threats, us, |feature| features[us].push(feature as u16));
            }
        },
    );
    features
}

/// Passes each active feature of `us` to `visit`.
#[inline(always)]
pub(in crate::nnue) fn for_each(threats: &Threats, us: Color, visit: impl FnMut(usize)) {
    let mut side = Side::new(threats, us, visit);
    side.king_features();
    side.piece_features();
    side.drop_features();
}

/// One side, and what its opponent does or could do to it.
struct Side<'a, V> {
    threats: &'a Threats<'a>,
    position: &'a Position,
    us: Color,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
    king: Square,
    ring: Bitboard,
    /// The king zone, with the ring and without the king's own square.
    zone: Bitboard,
    checking: CheckSquares,
    visit: V,
}

impl<'a, V: FnMut(usize)> Side<'a, V> {
    #[inline(always)]
    fn new(threats: &'a Threats, us: Color, visit: V) -> Self {
        let (position, king) = (threats.position, threats.position.king_or_home(us));
        Self {
            threats,
            position,
            us,
            ours: threats.of(us),
            theirs: threats.of(!us),
            king,
            ring: attacks::ring(king),
            zone: attacks::neighbourhood(!us, king) - Bitboard::of(king),
            checking: CheckSquares::of_king(us, king, position.occupied()),
            visit,
        }
    }

    #[inline(always)]
    fn add(&mut self, group: Group, index: usize) {
        debug_assert!(index < group.len());
        (self.visit)(group.first() + index);
    }

    #[inline(always)]
    fn our_pieces(&self) -> Bitboard {
        self.position.pieces_of(self.us)
    }

    #[inline(always)]
    fn their_pieces(&self) -> Bitboard {
        self.position.pieces_of(!self.us)
    }

    /// What we attack, with the king too.
    #[inline(always)]
    fn guarded(&self) -> Bitboard {
        self.ours.once | self.ring
    }

    #[inline(always)]
    fn guarded_twice(&self) -> Bitboard {
        self.ours.twice | (self.ours.once & self.ring)
    }
}

#[inline(always)]
fn count(squares: Bitboard, most: usize) -> usize {
    (squares.len() as usize).min(most)
}

#[inline(always)]
fn any(squares: Bitboard) -> usize {
    usize::from(!squares.is_empty())
}

/// How many of `sets` have `square`.
#[inline(always)]
fn times_in<const N: usize>(square: Square, sets: [Bitboard; N]) -> usize {
    let mut times = 0;
    for set in sets {
        times += usize::from(set.has(square));
    }
    times
}
