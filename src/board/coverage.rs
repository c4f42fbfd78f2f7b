//! Every square that one side attacks (its *kiki*), found for whole sets of pieces at a time.

use super::{Bitboard, Color, Gait, Position, attacks};

/// What a side's pieces attack or defend. The king is left out, since it guards only what the
/// enemy attacks once at most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coverage {
    pub(crate) once: Bitboard,
    pub(crate) twice: Bitboard,
    pub(crate) by_pawns: Bitboard,
    /// By any piece below a bishop.
    pub(crate) by_small: Bitboard,
    /// What each bishop and rook attacks, promoted or not, in the order of their squares.
    pub(crate) by_majors: [Bitboard; 4],
}

impl Coverage {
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

impl Position {
    /// The bishops and rooks of `color`, promoted or not.
    #[inline(always)]
    pub(crate) fn majors(&self, color: Color) -> Bitboard {
        (self.with_gait(Gait::Bishop) | self.with_gait(Gait::Rook)) & self.army(color)
    }

    #[inline(always)]
    pub(crate) fn coverage(&self, color: Color) -> Coverage {
        let (army, occupied) = (self.army(color), self.occupied());
        let golds = self.with_gait(Gait::Gold) & army;
        let silvers = self.with_gait(Gait::Silver) & army;
        let by_pawns = (self.with_gait(Gait::Pawn) & army).advanced(color);
        let before_generals = (golds | silvers).advanced(color);

        let mut coverage =
            Coverage { once: by_pawns | before_generals, by_pawns, ..Coverage::default() };
        coverage.add_flanks(before_generals);
        coverage.add_flanks(golds);
        coverage.add(golds.advanced(!color));
        coverage.add_flanks(silvers.advanced(!color));
        coverage.add_flanks((self.with_gait(Gait::Knight) & army).advanced(color).advanced(color));
        for from in self.with_gait(Gait::Lance) & army {
            coverage.add(attacks::lance(color, from, occupied));
        }
        coverage.by_small = coverage.once;
        for (index, from) in self.majors(color).into_iter().enumerate() {
            let slides = if self.with_gait(Gait::Rook).has(from) {
                attacks::rook(from, occupied)
            } else {
                attacks::bishop(from, occupied)
            };
            coverage.by_majors[index] = slides | attacks::steps(color, self.kind_on(from), from);
            coverage.add(coverage.by_majors[index]);
        }
        coverage
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::board::samples::{positions, seeded};
    use crate::board::{Color, Kind, Square};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn coverage_counts_each_squares_attackers(position in positions()) {
            for color in Color::ALL {
                let coverage = position.coverage(color);
                for square in Square::all() {
                    let attackers = position.attackers(color, square, position.occupied());
                    let kinds = attackers.into_iter().map(|from| position.kind_on(from));
                    let kinds: Vec<Kind> = kinds.filter(|&kind| kind != Kind::King).collect();
                    let majors = (attackers & position.majors(color)).len() as usize;
                    prop_assert_eq!(coverage.once.has(square), !kinds.is_empty());
                    prop_assert_eq!(coverage.twice.has(square), kinds.len() > 1);
                    prop_assert_eq!(coverage.by_pawns.has(square), kinds.contains(&Kind::Pawn));
                    prop_assert_eq!(coverage.by_small.has(square), kinds.len() > majors);
                    prop_assert_eq!(coverage.by_majors.iter().filter(|set| set.has(square)).count(), majors);
                }
            }
        }
    }
}
