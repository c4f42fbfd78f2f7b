//! The "S" of a K-P-S network: features of king safety, threats and mobility, from attack maps.
//!
//! A network could work each of them out from where the pieces stand, but only after seeing
//! billions of positions. One move can change any of them, so they are found afresh each time.

#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use super::FeatureSet;
use super::bona_piece::{KIND_GROUPS, kind_group, king_square};
use crate::board::{
    AttackMap, Bitboard, CheckSquares, Color, Kind, Major, Movement, Piece, Position, Square,
    Threats, attacks,
};
use crate::system::cpu::accelerated;

/// They feed only the first so many neurons of the feature transformer.
pub(crate) const ATTACK_WIDTH: usize = 64;
pub(crate) const ATTACK_FEATURES: usize = FIRST_DROP_CHECKS + (1 << CHECKING_DROPS.len());

/// The active features of one side. Each of 40 pieces gives two at most.
pub(crate) type AttackFeatures = ArrayVec<u16, 96>;

/// A square beside the king is off the board, or else it is empty, ours or theirs, and has none,
/// one or several attackers, and as many defenders.
const RING_STATES: usize = 1 + 3 * 3 * 3;
const RING_SQUARES: usize = 8;
/// A piece is near the king within two files, three ranks ahead and two behind.
const NEAR_SQUARES: usize = 5 * 6;
/// A piece's cheapest attacker is none, a major, a small piece or a pawn; that one is alone or
/// not; and the piece has none, one or several defenders.
const THREAT_STATES: usize = 4 * 2 * 3;
/// Counts of squares stop at this.
const MOST_SQUARES: usize = 19;
const CHECKING_DROPS: [Kind; 6] =
    [Kind::Lance, Kind::Knight, Kind::Silver, Kind::Gold, Kind::Bishop, Kind::Rook];

const FIRST_NEAR: usize = RING_SQUARES * RING_STATES;
const FIRST_THREAT: usize = FIRST_NEAR + 2 * KIND_GROUPS * NEAR_SQUARES;
const FIRST_MOBILITY: usize = FIRST_THREAT + KIND_GROUPS * THREAT_STATES;
const FIRST_HOLES: usize = FIRST_MOBILITY + 4 * (MOST_SQUARES + 1);
const FIRST_SPACE: usize = FIRST_HOLES + MOST_SQUARES + 1;
const FIRST_DROP_CHECKS: usize = FIRST_SPACE + MOST_SQUARES + 1;

/// How far the first of the near squares lies before the king.
const NEAR_CORNER: usize = 2 * 9 + 3;

/// By distance from that corner: a near square's number.
static NEAR_PLACES: [u16; 64] = {
    let (mut places, mut place) = ([0; 64], 0);
    while place < NEAR_SQUARES {
        places[place / 6 * 9 + place % 6] = place as u16;
        place += 1;
    }
    places
};

impl FeatureSet {
    /// How many attack features it has.
    pub(crate) const fn attack_features(self) -> usize {
        if matches!(self, Self::Kps) { ATTACK_FEATURES } else { 0 }
    }
}

/// By perspective and piece: the feature of that piece on the first near square.
static NEAR_PLANES: [[u16; Piece::SLOTS]; 2] = {
    let (mut planes, mut index) = ([[0; Piece::SLOTS]; 2], 0);
    while index < 2 * Kind::COUNT {
        let kind = Kind::ALL[index / 2];
        let (owner, first) = (index % 2, FIRST_NEAR + 2 * kind_group(kind) * NEAR_SQUARES);
        let slot = Piece::new(Color::ALL[owner], kind).index();
        planes[owner][slot] = first as u16;
        planes[1 - owner][slot] = (first + NEAR_SQUARES) as u16;
        index += 1;
    }
    planes
};

/// The active features for Black and for White.
#[inline(always)]
pub(crate) fn active(threats: &Threats) -> [AttackFeatures; 2] {
    let mut features = [AttackFeatures::new(), AttackFeatures::new()];
    list_both(threats, &mut features);
    features
}

fn list_both(threats: &Threats, features: &mut [AttackFeatures; 2]) {
    accelerated(
        #[inline(always)]
        move || {
            Side::new(threats, Color::Black).list(&mut features[0]);
            Side::new(threats, Color::White).list(&mut features[1]);
        },
    );
}

struct Side<'a> {
    position: &'a Position,
    us: Color,
    king: Square,
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
    majors: &'a [Major; 4],
}

#[inline(always)]
fn count(squares: Bitboard) -> usize {
    (squares.len() as usize).min(MOST_SQUARES)
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(threats: &'a Threats, us: Color) -> Self {
        let (position, ours, theirs) = (threats.position, threats.of(us), threats.of(!us));
        Self {
            position,
            us,
            king: king_square(position, us),
            ours,
            theirs,
            majors: threats.majors(),
        }
    }

    #[inline(always)]
    fn list(&self, features: &mut AttackFeatures) {
        let mut visit = |feature: usize| features.push(feature as u16);
        self.ring(&mut visit);
        visit(FIRST_HOLES + self.holes());
        visit(FIRST_SPACE + self.space());
        visit(FIRST_DROP_CHECKS + self.safe_drop_checks());
        self.pieces_near_king(&mut visit);
        self.threatened_pieces(&mut visit);
        self.mobility(&mut visit);
    }

    /// Who stands on each square beside the king, and who bears on it.
    #[inline(always)]
    fn ring(&self, visit: &mut impl FnMut(usize)) {
        let ring = attacks::ring(self.king);
        let terms = [
            (ring, 1),
            (self.position.pieces_of(self.us), 9),
            (self.position.pieces_of(!self.us), 18),
            (self.theirs.once, 3),
            (self.theirs.twice, 3),
            (self.ours.once, 1),
            (self.ours.twice, 1),
        ];
        // The eight states are summed at once, a byte each.
        let mut states = 0;
        for (squares, worth) in terms {
            states += worth * (squares & ring).ring_as_bytes(self.king);
        }
        let states =
            if self.us == Color::Black { states.to_le_bytes() } else { states.to_be_bytes() };
        for (direction, state) in states.into_iter().enumerate() {
            visit(direction * RING_STATES + usize::from(state));
        }
    }

    /// Castles and attacks look the same wherever the king stands.
    #[inline(always)]
    fn pieces_near_king(&self, visit: &mut impl FnMut(usize)) {
        let (position, us) = (self.position, self.us);
        let near = attacks::neighbourhood(!us, self.king) - Bitboard::of(self.king);
        for square in near & position.occupied() {
            let Some(piece) = position.piece_at(square) else { continue };
            let from_corner =
                square.seen_by(us).index() + NEAR_CORNER - self.king.seen_by(us).index();
            visit(usize::from(NEAR_PLANES[us][piece.index()] + NEAR_PLACES[from_corner % 64]));
        }
    }

    /// Our pieces that are attacked, and those above a pawn that nothing defends.
    #[inline(always)]
    fn threatened_pieces(&self, visit: &mut impl FnMut(usize)) {
        let (position, theirs, by_king) = (self.position, self.theirs, attacks::ring(self.king));
        let (defended, well_defended) =
            (self.ours.once | by_king, self.ours.twice | (self.ours.once & by_king));
        let pieces = position.pieces_of(self.us) - Bitboard::of(self.king);
        for square in
            (pieces & theirs.once) | (pieces - defended - position.with_movement(Movement::Pawn))
        {
            let is_in = |squares: Bitboard| usize::from(squares.has(square));
            let cheapest = is_in(theirs.once) + is_in(theirs.by_minors) + is_in(theirs.by_pawns);
            let defenders = is_in(defended) + is_in(well_defended);
            let state = (2 * cheapest + is_in(theirs.twice)) * 3 + defenders;
            visit(FIRST_THREAT + kind_group(position.kind_on(square)) * THREAT_STATES + state);
        }
    }

    /// How many squares each major piece can go to without being taken by a small one.
    #[inline(always)]
    fn mobility(&self, visit: &mut impl FnMut(usize)) {
        let barred = self.position.pieces_of(self.us) | self.theirs.by_minors;
        for Major { piece, attacks: reached } in *self.majors {
            let Some(piece) = piece.filter(|piece| piece.color() == self.us) else { continue };
            let major = kind_group(piece.kind()) - kind_group(Kind::Bishop);
            visit(FIRST_MOBILITY + major * (MOST_SQUARES + 1) + count(reached - barred));
        }
    }

    /// The squares of our camp that invite a drop.
    #[inline(always)]
    fn holes(&self) -> usize {
        let guarded = self.ours.once | attacks::ring(self.king);
        count(Bitboard::zone(!self.us) - self.position.occupied() - guarded)
    }

    /// The squares from the middle rank onward on which we outnumber them.
    #[inline(always)]
    fn space(&self) -> usize {
        let held = (self.ours.once - self.theirs.once) | (self.ours.twice - self.theirs.twice);
        count(held & Bitboard::far_ranks(self.us, 5))
    }

    /// A bit for each kind that they hold and could drop with check, where we cannot take it.
    #[inline(always)]
    fn safe_drop_checks(&self) -> usize {
        let (occupied, hand) = (self.position.occupied(), self.position.hand(!self.us));
        let king_takes = attacks::ring(self.king) - self.theirs.once;
        let safe = Bitboard::ALL - occupied - self.ours.once - king_takes;
        let (checking, mut kinds) = (CheckSquares::of_king(self.us, self.king, occupied), 0);
        for kind in CHECKING_DROPS {
            kinds = 2 * kinds + usize::from(checking.of(kind).intersects(safe) & hand.has(kind));
        }
        kinds
    }
}
