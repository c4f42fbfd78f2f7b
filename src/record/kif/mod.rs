//! KIF and KI2, the formats of Kifu for Windows. They differ only in how moves are listed.

mod diagram;
mod end_words;
mod evaluation;
mod handicaps;
mod headers;
mod lost_moves;
mod read;
mod read_moves;
mod references;
mod syntax;
mod write;

pub(crate) use diagram::side_names;
pub(super) use diagram::split_side;
pub(super) use end_words::is_closing_comment;
pub(super) use evaluation::read_pv;
pub(super) use read::{Reader, recognises};
pub(super) use references::split_reference;
pub(super) use syntax::{find_next_file, read_clock};
pub(super) use write::{Notation, write};
