//! Filling an empty shortlist with one stage's moves, rated.

use super::shortlist::Shortlist;
use super::{Contexts, Ratings};
use crate::board::{Bitboard, CheckSquares, Kind, Move, Position, Scope, Threats};
use crate::search::exchange::{gains_at_least, immediate_gain, material};
use crate::system::cpu::accelerated;

/// How far ahead of its rating a check that loses nothing is tried.
const SAFE_CHECK_BONUS: i32 = 10_000;

/// A choice among the quiet moves. Drops make them many, and each costs a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Quiets {
    All,
    /// Direct checks, and moves that do not plainly give a piece away.
    Sound,
    /// The others.
    Sacrifices,
    /// Direct checks.
    Checks,
}

#[inline(always)]
pub(super) fn rate_capture(position: &Position, ratings: &Ratings, mv: Move) -> i32 {
    16 * immediate_gain(position, mv) - material(position.kind_after(mv))
        + ratings.capture(position, mv)
}

/// Where a piece would be taken for nothing, or by a much cheaper one.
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

impl Shortlist {
    pub(super) fn list_captures(&mut self, position: &Position, ratings: &Ratings) {
        accelerated(
            #[inline(always)]
            move || {
                position.generate(
                    Scope::Captures,
                    #[inline(always)]
                    |set| {
                        for to in set.targets {
                            let mv = set.move_to(to);
                            self.add(mv, rate_capture(position, ratings, mv));
                        }
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn list_quiets(
        &mut self,
        threats: &Threats,
        ratings: &Ratings,
        contexts: &Contexts,
        choice: Quiets,
    ) {
        accelerated(
            #[inline(always)]
            move || {
                let (position, us) = (threats.position, threats.position.side_to_move());
                let checking = CheckSquares::new(position);
                position.generate(
                    Scope::Quiets,
                    #[inline(always)]
                    |set| {
                        let checks = set.targets & checking.of(set.kind);
                        let (others, losing) = (
                            set.targets - checks,
                            losing_squares(threats, set.kind, set.is_drop()),
                        );
                        let (checks, others) = match choice {
                            Quiets::All => (checks, others),
                            Quiets::Sound => (checks, others - losing),
                            Quiets::Sacrifices => (Bitboard::EMPTY, others & losing),
                            Quiets::Checks => (checks, Bitboard::EMPTY),
                        };
                        let rater = ratings.quiet_rater(contexts, us, set.kind, set.is_drop());
                        for to in others {
                            let mv = set.move_to(to);
                            self.add(mv, rater.rate(mv, to));
                        }
                        for to in checks {
                            let mv = set.move_to(to);
                            let bonus =
                                SAFE_CHECK_BONUS * i32::from(gains_at_least(threats, mv, 0));
                            self.add(mv, rater.rate(mv, to) + bonus);
                        }
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn list_in_order(&mut self, moves: &[Move]) {
        (0..).zip(moves).for_each(|(place, &mv)| self.add(mv, -2 * place));
        self.close();
    }
}
