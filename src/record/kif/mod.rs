//! KIF and KI2, the formats of Kifu for Windows. They differ only in how moves are listed.

mod diagram;
mod end_words;
mod evaluation;
mod read;
mod write;

pub(crate) use diagram::side_names;
pub(super) use end_words::is_closing_comment;
pub(crate) use read::VARIATION;
pub(super) use read::{Reader, recognises};
pub(super) use write::write;
