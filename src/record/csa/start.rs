//! Reading the `P` statements that give a start position.

use super::{read_kind, read_place, split_sign};
use crate::board::{Color, Kind, Piece, Position, Setup, Square};
use crate::record::draft::Draft;
use crate::record::error::Problem;

pub(super) fn read(draft: &mut Draft, statement: &str) -> Result<(), Problem> {
    let problem = || Problem::expected("a start position", statement);
    // Mail and web pages squeeze the spaces around empty squares.
    let text: String = statement.split_whitespace().collect();
    if let Some(removed) = text.strip_prefix("PI") {
        draft.start().board = Position::start().to_setup().board;
        remove(draft.start(), removed.as_bytes()).ok_or_else(problem)
    } else if let Some((color, pieces)) = split_sign(&text[1..]) {
        if !draft.has_position() && !pieces.is_empty() {
            draft.start().board = [None; Square::COUNT];
        }
        pieces
            .as_bytes()
            .chunks(4)
            .try_for_each(|entry| place(draft.start(), color, entry))
            .ok_or_else(problem)
    } else {
        let cells = text.get(2..).and_then(read_rank).ok_or_else(problem)?;
        draft.draw_rank(cells)
    }
}

fn remove(setup: &mut Setup, entries: &[u8]) -> Option<()> {
    entries.chunks(4).try_for_each(|entry| {
        let (digits, letters) = entry.split_at_checked(2)?;
        let removed = setup.board[read_place(digits)??].take()?;
        (removed.kind() == read_kind(letters)?).then_some(())
    })
}

fn place(setup: &mut Setup, color: Color, entry: &[u8]) -> Option<()> {
    let (digits, letters) = entry.split_at_checked(2)?;
    match read_place(digits)? {
        Some(square) => setup.board[square] = Some(Piece::new(color, read_kind(letters)?)),
        None if letters == b"AL" => give_the_rest(setup, color),
        None => setup.hands[color].add(read_kind(letters)?, 1),
    }
    Some(())
}

fn give_the_rest(setup: &mut Setup, color: Color) {
    for kind in Kind::IN_HAND {
        let placed = setup.board.iter().flatten().filter(|piece| piece.kind().unpromoted() == kind);
        let used =
            placed.count() as u32 + setup.hands.iter().map(|hand| hand.count(kind)).sum::<u32>();
        setup.hands[color].add(kind, kind.in_full_set().saturating_sub(used));
    }
}

fn read_rank(mut text: &str) -> Option<[Option<Piece>; 9]> {
    let mut cells = [None; 9];
    for cell in &mut cells {
        text = match split_sign(text) {
            Some((color, rest)) => {
                let (letters, rest) = rest.split_at_checked(2)?;
                *cell = Some(Piece::new(color, read_kind(letters.as_bytes())?));
                rest
            }
            None => text.strip_prefix('*')?,
        };
    }
    text.is_empty().then_some(cells)
}
