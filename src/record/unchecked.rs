//! Pieces moved as a record says, legally or not, so that its later moves can still be read.

use super::error::Problem;
use crate::board::{Color, Kind, Move, Origin, Piece, Position, Setup, Square};

#[derive(Clone, Debug)]
pub(super) struct UncheckedPosition {
    pub(super) setup: Setup,
    /// Where the last move went.
    pub(super) last_square: Option<Square>,
}

impl UncheckedPosition {
    pub(super) fn new(position: &Position) -> Self {
        Self { setup: position.to_setup(), last_square: None }
    }

    /// The kind of the piece on `square`, if it belongs to `owner`.
    pub(super) fn kind_on(&self, square: Square, owner: Color) -> Option<Kind> {
        self.setup.board[square].filter(|piece| piece.color() == owner).map(Piece::kind)
    }

    /// The move of a piece that the record calls `named`. If the mover has nothing on `from`, that
    /// is a foul for the judge; if the name is wrong, the record contradicts itself.
    pub(super) fn board_move(&self, mover: Color, named: Kind, mv: Move) -> Result<Move, Problem> {
        let Origin::Board(square) = mv.origin() else { return Ok(mv) };
        match self.kind_on(square, mover) {
            Some(found) if found != named => Err(Problem::WrongPiece { square, named, found }),
            _ => Ok(mv),
        }
    }

    pub(super) fn play(&mut self, mover: Color, mv: Move) {
        let Setup { board, hands, side_to_move, .. } = &mut self.setup;
        let kind = match mv.origin() {
            Origin::Board(from) => board[from].take().map(Piece::kind),
            Origin::Hand(kind) => {
                if hands[mover].has(kind) {
                    hands[mover] = hands[mover].without(kind);
                }
                Some(kind)
            }
        };
        let kind = kind.map(|kind| kind.promoted().filter(|_| mv.promotes()).unwrap_or(kind));
        let landed = kind.map(|kind| Piece::new(mover, kind));
        if let Some(captured) = std::mem::replace(&mut board[mv.to()], landed) {
            hands[mover].add(captured.kind(), 1);
        }
        (*side_to_move, self.last_square) = (!mover, Some(mv.to()));
    }
}

/// The drop of `kind`, unless no hand could hold one.
pub(super) fn drop_move(kind: Kind, to: Square) -> Result<Move, Problem> {
    Kind::IN_HAND.contains(&kind).then(|| Move::drop(kind, to)).ok_or(Problem::NotInHand(kind))
}

/// Puts the pieces of a full set that are nowhere yet, kings aside, in the hand of `color`.
pub(super) fn give_the_rest(setup: &mut Setup, color: Color) {
    for kind in Kind::IN_HAND {
        let placed = setup.board.iter().flatten().filter(|piece| piece.kind().unpromoted() == kind);
        let used =
            placed.count() as u32 + setup.hands.iter().map(|hand| hand.count(kind)).sum::<u32>();
        setup.hands[color].add(kind, kind.in_full_set().saturating_sub(used));
    }
}
