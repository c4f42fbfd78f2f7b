//! Generating one stage's moves, with the scores that order them.

use super::history::QuietHistory;
use super::scored_moves::ScoredMoves;
use super::threat_class::ThreatSquares;
use super::{HistoryRows, MoveHistory};
use crate::board::{Bitboard, CheckSquares, Move, Scope, Square, Threats};
use crate::search::params;
use crate::search::see::{immediate_gain, piece_value, see_ge};
use crate::system::cpu::accelerated;

/// Scores are finer than the order needs, and a list has only so many bits for them.
const SCORE_SHIFT: u32 = 2;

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
pub(super) fn score_capture(threats: &Threats, history: &MoveHistory, mv: Move) -> i32 {
    let position = threats.position;
    params::capture_gain_weight() * immediate_gain(position, mv)
        - piece_value(position.kind_after(mv))
        + history.capture(threats, mv)
}

impl ScoredMoves {
    pub(super) fn add_captures(&mut self, threats: &Threats, history: &MoveHistory) {
        accelerated(
            #[inline(always)]
            move || {
                let (position, us) = (threats.position, threats.position.side_to_move());
                position.generate_captures(
                    threats.of(us).all() & position.pieces_of(!us),
                    #[inline(always)]
                    |mv| self.add(mv, score_capture(threats, history, mv) >> SCORE_SHIFT),
                );
                self.close();
            },
        );
    }

    pub(super) fn add_quiets(
        &mut self,
        threats: &Threats,
        history: &MoveHistory,
        rows: &HistoryRows,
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
                        if set.targets.is_empty() {
                            return;
                        }
                        let checks = set.targets & checking.of(set.kind);
                        let squares = ThreatSquares::new(threats, set.kind, set.is_drop());
                        let (others, losing) = (set.targets - checks, squares.losing);
                        let (checks, others) = match choice {
                            Quiets::All => (checks, others),
                            Quiets::Safe => (checks, others - losing),
                            Quiets::Sacrifices => (Bitboard::EMPTY, others & losing),
                            Quiets::Checks => (checks, Bitboard::EMPTY),
                        };
                        let of_piece = history.of_piece(rows, us, set.kind, set.is_drop());
                        let bonus = params::promotion_bonus() * i32::from(set.promotes);
                        for to in others {
                            let mv = set.move_to(to);
                            self.add_quiet(mv, to, (&of_piece, &squares), bonus);
                        }
                        for to in checks {
                            let mv = set.move_to(to);
                            let bonus = bonus
                                + params::safe_check_bonus() * i32::from(see_ge(threats, mv, 0));
                            self.add_quiet(mv, to, (&of_piece, &squares), bonus);
                        }
                    },
                );
                self.close();
            },
        );
    }

    #[inline(always)]
    fn add_quiet(
        &mut self,
        mv: Move,
        to: Square,
        (history, squares): (&QuietHistory, &ThreatSquares),
        bonus: i32,
    ) {
        let class = squares.class(mv, to);
        self.add(mv, class.packed_into((history.score(mv, to, class) + bonus) >> SCORE_SHIFT));
    }

    pub(super) fn add_in_order(&mut self, moves: &[Move]) {
        (0..).zip(moves).for_each(|(place, &mv)| self.add(mv, -place));
        self.close();
    }
}
