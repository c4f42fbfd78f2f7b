//! Game records: KIF, KI2, CSA and USI text, and Japanese move notation.

mod book;
mod csa;
mod draft;
mod ending;
mod error;
mod game_line;
mod game_list;
pub(crate) mod header;
pub(crate) mod japanese;
mod kif;
mod lines;
mod model;
mod note;
mod read;
pub(crate) mod score;
mod stated_rules;
mod table;
pub(crate) mod text;

#[cfg(test)]
mod tests;

pub(crate) use book::{BadLine, Book, BookError, BookMove};
pub(crate) use ending::{Cause, Ending};
pub(crate) use error::ReadError;
pub(crate) use game_line::{EndWord, GameLine, IllegalMove};
pub(crate) use game_list::{meaningful_lines, read_game_list};
pub(crate) use kif::{VARIATION, side_names};
pub(crate) use model::{Evaluation, Format, Record, Turn};
#[cfg(any(test, feature = "fuzz"))]
pub(crate) use read::read_from;
pub(crate) use read::{Entry, Syntax, begins_usi, read};
pub(crate) use stated_rules::{StatedRules, declaration_name, tie_name};
pub(crate) use text::one_line;

/// The most moves in a game. The longest problem known has 1,525.
const MAX_MOVES: usize = 1_000_000;
/// The most lines in the record of one game.
const MAX_LINES: usize = 3_000_000;
