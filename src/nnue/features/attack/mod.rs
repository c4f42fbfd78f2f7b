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
use super::{FeatureSet, mirrored_square};
use crate::board::{AttackMap, Bitboard, CheckSquares, Color, Position, Square, Threats, attacks};
use crate::system::cpu::accelerated;

/// A K-P-S network's width is a multiple of this.
pub(crate) const WIDTH_STEP: usize = 256;
/// For each such step, they feed so many of the feature transformer's first neurons: a quarter of all.
pub(crate) const ATTACK_STEP: usize = 64;
pub(crate) const ATTACK_FEATURES: usize = group::FEATURES;
/// Files before version 3 have weights for only the first so many. The others count as zero.
pub(crate) const EARLY_ATTACK_FEATURES: usize = Group::ZoneAttacks.first();

/// The active features of one side: three for a piece at most, one for a square of the king zone,
/// and some sixty more.
pub(crate) type AttackFeatures = ArrayVec<u16, 208>;

/// By side, and by whether it looks in a mirror: each square's number as it sees it.
static VIEWS: [[[u8; Square::COUNT]; 2]; 2] = {
    let (mut views, mut square) = ([[[0; Square::COUNT]; 2]; 2], 0);
    while square < Square::COUNT {
        let (mirrored, turned) = (mirrored_square(square) as u8, Square::COUNT - 1 - square);
        (views[0][0][square], views[0][1][square]) = (square as u8, mirrored);
        (views[1][0][turned], views[1][1][turned]) = (square as u8, mirrored);
        square += 1;
    }
    views
};

impl FeatureSet {
    #[inline(always)]
    pub(crate) const fn has_attack_features(self) -> bool {
        matches!(self, Self::Kps | Self::KpsHm)
    }

    /// How many attack features it has.
    pub(crate) const fn attack_features(self) -> usize {
        if self.has_attack_features() { ATTACK_FEATURES } else { 0 }
    }

    /// The active attack features of `us`, if it has any.
    pub(crate) fn active_attacks(self, threats: &Threats, us: Color) -> AttackFeatures {
        let mut features = AttackFeatures::new();
        self.list_attacks(threats, us, &mut features);
        features
    }

    /// [`Self::active_attacks`], in the place of what `features` held.
    pub(crate) fn list_attacks(self, threats: &Threats, us: Color, features: &mut AttackFeatures) {
        features.clear();
        if self.has_attack_features() {
            accelerated(
                #[inline(always)]
                || self.for_each_attack(threats, us, |feature| features.push(feature as u16)),
            );
        }
    }

    /// Passes each active attack feature of `us` to `visit`.
    #[inline(always)]
    pub(in crate::nnue) fn for_each_attack(
        self,
        threats: &Threats,
        us: Color,
        visit: impl FnMut(usize),
    ) {
        let mut side = Side::new(threats, us, self.mirrors(threats.position, us), visit);
        side.king_features();
        side.piece_features();
        side.drop_features();
    }
}

/// One side, and what its opponent does or could do to it.
struct Side<'a, V> {
    threats: &'a Threats<'a>,
    position: &'a Position,
    us: Color,
    is_mirrored: bool,
    /// Each square's number as we see it.
    view: &'static [u8; Square::COUNT],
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
    fn new(threats: &'a Threats, us: Color, is_mirrored: bool, visit: V) -> Self {
        let (position, king) = (threats.position, threats.position.king_or_home(us));
        Self {
            threats,
            position,
            us,
            is_mirrored,
            view: &VIEWS[us][usize::from(is_mirrored)],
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
    fn number_of(&self, square: Square) -> usize {
        self.view[square].into()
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
