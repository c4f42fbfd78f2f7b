//! What a quiet move does about attacks, which says more of its worth than its squares do.

use crate::board::{Bitboard, Kind, Move, Movement, Square, Threats};

/// Whether the piece flees an attack, whether it makes one, and whether it lands on a square that
/// is free, contested or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ThreatClass(u8);

impl ThreatClass {
    pub(super) const COUNT: usize = 2 * 2 * 3;

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// The squares that decide the class of one kind's moves.
pub(super) struct ThreatSquares {
    attacked: Bitboard,
    /// Where the piece would be taken for nothing, or by a much cheaper one.
    pub(super) losing: Bitboard,
    /// From where it would attack something worth taking.
    threatening: Bitboard,
}

impl ThreatSquares {
    #[inline(always)]
    pub(super) fn new(threats: &Threats, kind: Kind, is_drop: bool) -> Self {
        Self {
            attacked: threats.of(!threats.position.side_to_move()).all(),
            losing: losing_squares(threats, kind, is_drop),
            threatening: threatening_squares(threats, kind),
        }
    }

    #[inline(always)]
    pub(super) fn class(&self, mv: Move, to: Square) -> ThreatClass {
        let landing = u8::from(self.attacked.has(to)) + u8::from(self.losing.has(to));
        let flees = self.attacked.intersects(mv.vacated());
        ThreatClass(landing + 3 * u8::from(self.threatening.has(to)) + 6 * u8::from(flees))
    }
}

#[inline(always)]
fn losing_squares(threats: &Threats, kind: Kind, is_drop: bool) -> Bitboard {
    let us = threats.position.side_to_move();
    let (ours, theirs) = (threats.of(us), threats.of(!us));
    // A piece that moves there is one of those that attack the square.
    let supported = if is_drop { ours.all() } else { ours.all_twice() };
    let hanging = theirs.all() - supported;
    match kind.unpromoted() {
        // A rook or lance behind a pawn supports it without attacking the square.
        Kind::Pawn if !is_drop => Bitboard::EMPTY,
        Kind::Pawn => hanging,
        Kind::Bishop | Kind::Rook => hanging | theirs.by_minors,
        _ => hanging | theirs.by_pawns,
    }
}

/// Sliders are left out, since theirs would cost more to find than they tell.
#[inline(always)]
fn threatening_squares(threats: &Threats, kind: Kind) -> Bitboard {
    let (position, them) = (threats.position, !threats.position.side_to_move());
    let pieces = position.pieces_of(them) - position.with_movement(Movement::Pawn);
    let majors = position.majors();
    let targets = (pieces - threats.of(them).all()) | (pieces & majors);
    let beside =
        |squares: Bitboard| squares.sideways().into_iter().fold(Bitboard::EMPTY, |a, b| a | b);
    let (before, behind) = (targets.advanced(them), targets.advanced(!them));
    match kind.movement() {
        Movement::Pawn | Movement::Lance => pieces.advanced(them),
        Movement::Knight => beside(pieces.advanced(them).advanced(them)),
        Movement::Silver => before | beside(before | behind),
        Movement::Gold => before | behind | beside(before | targets),
        Movement::Bishop | Movement::Rook | Movement::King => Bitboard::EMPTY,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::attacks;
    use crate::board::samples::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_piece_threatens_from_where_it_would_attack_a_target(position in positions()) {
            let (threats, us) = (Threats::new(&position), position.side_to_move());
            for kind in [Kind::Pawn, Kind::Knight, Kind::Silver, Kind::Gold] {
                let is_target = |square| position.piece_at(square).is_some_and(|piece| {
                    let is_major = matches!(piece.kind().unpromoted(), Kind::Bishop | Kind::Rook);
                    let is_cheap = matches!(kind, Kind::Pawn | Kind::Knight);
                    piece.color() != us && piece.kind() != Kind::Pawn
                        && (is_cheap || is_major || !threats.of(!us).all().has(square))
                });
                for square in Square::all() {
                    let attacked = attacks::of(us, kind, square, Bitboard::EMPTY);
                    let expected = attacked.into_iter().any(is_target);
                    prop_assert_eq!(threatening_squares(&threats, kind).has(square), expected);
                }
            }
        }
    }
}
