//! Pieces on squares, as a player sees them from their own side.

use crate::board::{Color, Kind, Piece, Position, Square};

/// Pieces that must all stand, written as in `K8h|7i G7h S7g`: a king on 8h or 7i, a gold on 7h and
/// a silver on 7g. `!P2g` asks that no pawn stand there, and `B*` for a bishop in hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape(pub(super) &'static str);

impl Shape {
    pub(super) fn stands(self, position: &Position, color: Color) -> bool {
        self.0.split_whitespace().all(|term| match term.strip_prefix('!') {
            Some(term) => !holds(term, position, color),
            None => holds(term, position, color),
        })
    }
}

fn holds(term: &str, position: &Position, color: Color) -> bool {
    let (kind, places) = kind_and_rest(term);
    places.split('|').any(|place| match place {
        "*" => position.hand(color).has(kind),
        _ => position.piece_at(square(place).seen_by(color)) == Some(Piece::new(color, kind)),
    })
}

/// Splits off the letter of an unpromoted piece.
fn kind_and_rest(term: &str) -> (Kind, &str) {
    let named = |kind: Kind| Some((kind, term.strip_prefix(kind.letter())?));
    Kind::ALL.into_iter().find_map(named).expect("a term begins with a piece's letter")
}

fn square(name: &str) -> Square {
    name.parse().expect("a term names squares")
}
