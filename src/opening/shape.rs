//! Pieces on squares, as a player sees them from their own side.

use crate::board::{Color, Kind, Piece, Position, Square};

/// Pieces that must all stand, written as in `K8h|7i G7h p8e`: our king on 8h or 7i, our gold on 7h
/// and their pawn on 8e. `!P2g` asks that our pawn not stand there, and `B*` for a bishop in hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<'a>(pub(super) &'a str);

impl Shape<'_> {
    pub(super) fn stands(self, position: &Position, us: Color) -> bool {
        self.0.split_whitespace().all(|term| match term.strip_prefix('!') {
            Some(term) => !holds(term, position, us),
            None => holds(term, position, us),
        })
    }
}

fn holds(term: &str, position: &Position, us: Color) -> bool {
    let (piece, places) = piece_and_rest(term, us);
    places.split('|').any(|place| match place {
        "*" => position.hand(piece.color()).has(piece.kind()),
        _ => position.piece_at(square(place, us)) == Some(piece),
    })
}

/// Splits off the letter of an unpromoted piece, which is ours if it is a capital.
pub(super) fn piece_and_rest(term: &str, us: Color) -> (Piece, &str) {
    let named = |kind: Kind| {
        let ours = term.strip_prefix(kind.letter()).map(|rest| (us, rest));
        let theirs = term.strip_prefix(kind.letter().to_ascii_lowercase()).map(|rest| (!us, rest));
        ours.or(theirs).map(|(color, rest)| (Piece::new(color, kind), rest))
    };
    Kind::ALL.into_iter().find_map(named).expect("a term begins with a piece's letter")
}

pub(super) fn square(name: &str, us: Color) -> Square {
    name.parse::<Square>().expect("a term names squares").seen_by(us)
}
