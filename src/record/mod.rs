//! Game records: KIF, KI2, CSA and USI text, and Japanese move notation.

mod csa;
mod ending;
mod game_line;
pub(crate) mod header;
pub(crate) mod japanese;
mod kif;
mod model;
mod note;
pub(crate) mod text;

pub(crate) use ending::{Cause, Ending};
pub(crate) use game_line::{EndWord, GameLine, GameLineError};
pub(crate) use model::{Evaluation, Format, Record, Turn};
