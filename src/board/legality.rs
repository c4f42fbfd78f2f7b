//! Judging one move, and naming what is wrong with it.

use super::attacks::{self, reach};
use super::{Bitboard, Color, Kind, Move, Movement, Origin, ParseNameError, Position, Square};
use crate::system::cpu::accelerated;

/// Why a move is illegal. It displays as a phrase; [`Foul::name`] is its name in JSON.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    thiserror::Error,
    strum::IntoStaticStr,
    strum::EnumString,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[strum(parse_err_ty = ParseNameError, parse_err_fn = ParseNameError::new)]
#[non_exhaustive]
pub enum Foul {
    /// Two unpromoted pawns on a file.
    #[error("a second pawn on the file (nifu)")]
    Nifu,
    /// Mate by dropping a pawn.
    #[error("mate by a pawn drop (uchifuzume)")]
    Uchifuzume,
    /// A pawn, lance or knight left where it could never move again.
    #[error("the piece could never move again")]
    DeadPiece,
    /// The mover's king could be taken.
    #[error("the king is left in check")]
    KingLeftInCheck,
    /// A promotion outside the zone, or by a piece that has none.
    #[error("the piece cannot promote on this move")]
    BadPromotion,
    /// No piece of the mover can go from there to there.
    #[error("no piece of the mover can make this move")]
    ImpossibleMove,
    /// A move by the player who is waiting. A bare move cannot show this; a record or match can.
    #[error("a move out of turn")]
    OutOfTurn,
}

impl Foul {
    /// The name in JSON, such as `dead_piece`. `parse` reads it back.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a piece of `color` may promote to on a move between these squares.
#[inline(always)]
pub(crate) fn promotion(color: Color, kind: Kind, from: Square, to: Square) -> Option<Kind> {
    let in_zone = Bitboard::zone(color).intersects(Bitboard::of(from) | Bitboard::of(to));
    kind.promoted().filter(|_| in_zone)
}

#[inline(always)]
fn forbid(condition: bool, foul: Foul) -> Result<(), Foul> {
    if condition { Err(foul) } else { Ok(()) }
}

impl Position {
    /// The position after `mv`.
    ///
    /// # Errors
    /// The foul, if the move is illegal.
    pub fn try_play(&self, mv: Move) -> Result<Self, Foul> {
        accelerated(
            #[inline(always)]
            || {
                self.validate(mv)?;
                Ok(self.after(mv))
            },
        )
    }

    /// Whether the side to move may play `mv`.
    pub fn is_legal(&self, mv: Move) -> bool {
        accelerated(
            #[inline(always)]
            move || self.validate(mv).is_ok(),
        )
    }

    /// Names the foul in `mv`, if there is one.
    #[inline(always)]
    fn validate(&self, mv: Move) -> Result<(), Foul> {
        match mv.origin() {
            Origin::Board(from) => self.validate_move(from, mv.to(), mv.promotes()),
            Origin::Hand(kind) => self.validate_drop(kind, mv.to()),
        }
    }

    #[inline(always)]
    fn validate_move(&self, from: Square, to: Square, promotes: bool) -> Result<(), Foul> {
        let us = self.side_to_move();
        forbid(!self.pieces_of(us).has(from), Foul::ImpossibleMove)?;
        let kind = self.kind_on(from);
        let reached = attacks::of(us, kind, from, self.occupied()) - self.pieces_of(us);
        forbid(!reached.has(to), Foul::ImpossibleMove)?;
        if promotes {
            forbid(promotion(us, kind, from, to).is_none(), Foul::BadPromotion)?;
        } else {
            forbid(Bitboard::dead_squares(us, kind).has(to), Foul::DeadPiece)?;
        }
        let safe = if kind == Kind::King {
            self.attackers(!us, to, self.occupied() - Bitboard::of(from)).is_empty()
        } else {
            (self.evasion_targets() & self.pin_line(from)).has(to)
        };
        forbid(!safe, Foul::KingLeftInCheck)
    }

    #[inline(always)]
    fn validate_drop(&self, kind: Kind, to: Square) -> Result<(), Foul> {
        let us = self.side_to_move();
        let held = !kind.is_promoted() && self.hand(us).has(kind);
        forbid(!held || self.occupied().has(to), Foul::ImpossibleMove)?;
        forbid(Bitboard::dead_squares(us, kind).has(to), Foul::DeadPiece)?;
        let is_pawn = kind == Kind::Pawn;
        let pawns = self.with_movement(Movement::Pawn) & self.pieces_of(us);
        forbid(is_pawn && pawns.files().has(to), Foul::Nifu)?;
        forbid(!self.evasion_targets().has(to), Foul::KingLeftInCheck)?;
        forbid(is_pawn && self.mating_pawn_drops(Bitboard::of(to)).has(to), Foul::Uchifuzume)
    }

    /// Those of the otherwise legal pawn drops on `targets` that would mate: one at most.
    #[inline(always)]
    pub(super) fn mating_pawn_drops(&self, targets: Bitboard) -> Bitboard {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return Bitboard::EMPTY };
        let checking = reach(!us, Movement::Pawn, king) & targets;
        match checking.first() {
            Some(to) if self.contact_check_mates(Move::drop(Kind::Pawn, to), king) => checking,
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether `mv`, a check on `king` from next to it or by a knight, leaves no answer.
    pub(crate) fn contact_check_mates(&self, mv: Move, king: Square) -> bool {
        accelerated(
            #[inline(always)]
            move || {
                let (us, to) = (self.side_to_move(), mv.to());
                let (landed, king_bit) = (Bitboard::of(to), Bitboard::of(king));
                let vacated = mv.vacated();
                let occupied = (self.occupied() - vacated) | landed;
                let supporters = self.pieces_of(us) - vacated;

                for taker in self.attackers(!us, to, occupied) - king_bit {
                    let exposed_to = self.slider_attackers(king, occupied - Bitboard::of(taker));
                    if !exposed_to.intersects(supporters) {
                        return false;
                    }
                }
                let covered = attacks::of(us, self.kind_after(mv), to, occupied - king_bit);
                for flight in attacks::ring(king) - (self.pieces_of(!us) - landed) - covered {
                    let guards = self.attackers(us, flight, occupied - king_bit);
                    if !guards.intersects(supporters) {
                        return false;
                    }
                }
                true
            },
        )
    }
}
