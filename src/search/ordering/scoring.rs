//! Generating one stage's moves, with the scores that order them.

use super::scored_moves::ScoredMoves;
use super::{ContinuationKeys, MoveHistory};
use crate::board::{Bitboard, CheckSquares, Kind, Move, Position, Scope, Threats};
use crate::search::params;
use crate::search::see::{immediate_gain, piece_value, see_ge};
use crate::system::cpu::accelerated;

/// A choice among the quiet moves. Drops make them many, and each costs a history look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Quiets {
    All,
    /// Direct checks, and moves that do not plainly give a piece away.
    Safe,
    /// The others.
    Sacrifices,
    /// Direct checks.
    Checks,
}

/// MVV-LVA, with capture history.
#[inline(always)]
pub(super) fn score_capture(position: &Position, history: &MoveHistory, mv: Move) -> i32 {
    params::capture_gain_weight() * immediate_gain(position, mv)
        - piece_value(position.kind_after(mv))
        + history.capture(position, mv)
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

impl ScoredMoves {
    pub(super) fn add_captures(&mut self, position: &Position, history: &MoveHistory) {
        accelerated(
            #[inline(always)]
            move || {
                position.generate(
                    Scope::Captures,
                    #[inline(always)]
                    |set| {
                        for to in set.targets {
                            let mv = set.move_to(to);
                            self.add(mv, score_capture(position, history, mv));
                        }
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn add_quiets(
        &mut self,
        threats: &Threats,
        history: &MoveHistory,
        keys: &ContinuationKeys,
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
                            Quiets::Safe => (checks, others - losing),
                            Quiets::Sacrifices => (Bitboard::EMPTY, others & losing),
                            Quiets::Checks => (checks, Bitboard::EMPTY),
                        };
                        let of_piece = history.of_piece(keys, us, set.kind, set.is_drop());
                        for to in others {
                            let mv = set.move_to(to);
                            self.add(mv, of_piece.score(mv, to));
                        }
                        for to in checks {
                            let mv = set.move_to(to);
                            let bonus =
                                params::safe_check_bonus() * i32::from(see_ge(threats, mv, 0));
                            self.add(mv, of_piece.score(mv, to) + bonus);
                        }
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn add_in_order(&mut self, moves: &[Move]) {
        (0..).zip(moves).for_each(|(place, &mv)| self.add(mv, -2 * place));
        self.close();
    }
}
