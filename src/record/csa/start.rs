//! Reading the `P` statements that give a start position.

use super::{read_kind, read_place, split_sign};
use crate::board::{Color, Piece, Position, Setup, Square};
use crate::record::builder::RecordBuilder;
use crate::record::error::Problem;
use crate::record::unchecked::give_the_rest;

pub(super) fn read(builder: &mut RecordBuilder, statement: &str) -> Result<(), Problem> {
    let problem = || Problem::expected("a start position", statement);
    // Mail and web pages squeeze the spaces around empty squares.
    let text: String = statement.split_whitespace().collect();
    if let Some(removed) = text.strip_prefix("PI") {
        builder.start().board = Position::start().to_setup().board;
        remove(builder.start(), removed.as_bytes()).ok_or_else(problem)
    } else if let Some((color, pieces)) = split_sign(&text[1..]) {
        if !builder.has_position() && !pieces.is_empty() {
            builder.start().board = [None; Square::COUNT];
        }
        pieces
            .as_bytes()
            .chunks(4)
            .try_for_each(|entry| place(builder.start(), color, entry))
            .ok_or_else(problem)
    } else {
        let cells = text.get(2..).and_then(read_rank).ok_or_else(problem)?;
        builder.draw_rank(cells)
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
