//! Every square that one side attacks (its *kiki*), found for whole sets of pieces at a time.

use std::hint::select_unpredictable;

use super::{Bitboard, Color, Gait, Piece, Position, Square, attacks};
use crate::system::cpu::accelerated;

/// A position with what each side attacks in it. A search asks this in many of its steps.
pub(crate) struct Survey<'a> {
    pub(crate) position: &'a Position,
    sides: [Coverage; 2],
    majors: [Major; 4],
}

/// One of the set's two bishops and two rooks, promoted or not.
#[derive(Clone, Copy)]
pub(crate) struct Major {
    /// `None` if it is off the board.
    pub(crate) piece: Option<Piece>,
    pub(crate) attacks: Bitboard,
}

/// What a side's pieces attack or defend. The king counts only where that is said, since it
/// cannot take what is defended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coverage {
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
    pub(crate) by_king: Bitboard,
    pub(crate) by_pawns: Bitboard,
    /// By any piece below a bishop.
    pub(crate) by_small: Bitboard,
}

impl Coverage {
    /// Every square attacked, by the king too.
    #[inline(always)]
    pub(crate) fn all(&self) -> Bitboard {
        self.once | self.by_king
    }

    /// The squares attacked twice, counting the king.
    #[inline(always)]
    pub(crate) fn all_twice(&self) -> Bitboard {
        self.twice | (self.once & self.by_king)
    }

    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    /// Adds the squares to the left of `squares`, and those to the right.
    #[inline(always)]
    fn add_flanks(&mut self, squares: Bitboard) {
        let [left, right] = squares.flanks();
        self.add(left);
        self.add(right);
    }
}

impl<'a> Survey<'a> {
    /// Takes no branch that depends on the position, since none could be predicted.
    pub(crate) fn new(position: &'a Position) -> Self {
        accelerated(
            #[inline(always)]
            move || {
                let ([a, b], [c, d]) =
                    (majors(position, Gait::Bishop), majors(position, Gait::Rook));
                let majors = [a, b, c, d];
                let sides = [
                    cover(position, Color::Black, &majors),
                    cover(position, Color::White, &majors),
                ];
                Self { position, sides, majors }
            },
        )
    }

    #[inline(always)]
    pub(crate) fn of(&self, color: Color) -> &Coverage {
        &self.sides[color]
    }

    #[inline(always)]
    pub(crate) fn majors(&self) -> &[Major; 4] {
        &self.majors
    }
}

#[inline(always)]
fn majors(position: &Position, gait: Gait) -> [Major; 2] {
    let pieces = position.with_gait(gait);
    let [first, last] = pieces.ends();
    [major(position, gait, first, first <= last), major(position, gait, last, first < last)]
}

#[inline(always)]
fn major(position: &Position, gait: Gait, from: Square, is_there: bool) -> Major {
    let slides = match gait {
        Gait::Bishop => attacks::bishop(from, position.occupied()),
        _ => attacks::rook(from, position.occupied()),
    };
    let piece = select_unpredictable(is_there, position.piece_at(from), None);
    Major { piece, attacks: slides | attacks::ring(from).only_if(Piece::is_promoted(piece)) }
}

#[inline(always)]
fn cover(position: &Position, color: Color, majors: &[Major; 4]) -> Coverage {
    let army = position.army(color);
    let [pawns, lances, knights, silvers, golds] =
        [Gait::Pawn, Gait::Lance, Gait::Knight, Gait::Silver, Gait::Gold]
            .map(|gait| position.with_gait(gait) & army);
    let (by_pawns, before_generals) = (pawns.advanced(color), (golds | silvers).advanced(color));
    let by_king = position.king(color).map_or(Bitboard::EMPTY, attacks::ring);

    let mut coverage =
        Coverage { once: by_pawns | before_generals, by_king, by_pawns, ..Coverage::default() };
    coverage.add_flanks(before_generals);
    coverage.add_flanks(golds);
    coverage.add(golds.advanced(!color));
    coverage.add_flanks(silvers.advanced(!color));
    coverage.add_flanks(knights.advanced(color).advanced(color));
    coverage.add(lances.slid_forward(color, position.occupied()));
    coverage.by_small = coverage.once;
    for major in majors {
        coverage.add(major.attacks.only_if(Piece::belongs(major.piece, color)));
    }
    coverage
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Survey;
    use crate::board::samples::{positions, seeded};
    use crate::board::{Color, Kind, Piece, Square};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn coverage_counts_each_squares_attackers(position in positions()) {
            let survey = Survey::new(&position);
            for color in Color::ALL {
                Square::all().for_each(|square| check_square(&survey, color, square));
            }
        }
    }

    fn check_square(survey: &Survey, color: Color, square: Square) {
        let (position, coverage) = (survey.position, survey.of(color));
        let attackers = position.attackers(color, square, position.occupied());
        let kinds = attackers.into_iter().map(|from| position.kind_on(from));
        let kinds: Vec<Kind> = kinds.filter(|&kind| kind != Kind::King).collect();
        let majors = kinds
            .iter()
            .filter(|kind| matches!(kind.unpromoted(), Kind::Bishop | Kind::Rook))
            .count();
        assert_eq!(coverage.once.has(square), !kinds.is_empty());
        assert_eq!(coverage.twice.has(square), kinds.len() > 1);
        assert_eq!(coverage.all().has(square), !attackers.is_empty());
        assert_eq!(coverage.all_twice().has(square), attackers.has_several());
        assert_eq!(coverage.by_pawns.has(square), kinds.contains(&Kind::Pawn));
        assert_eq!(coverage.by_small.has(square), kinds.len() > majors);
        let own = survey.majors().iter().filter(|it| it.piece.map(Piece::color) == Some(color));
        assert_eq!(own.filter(|it| it.attacks.has(square)).count(), majors);
    }
}
