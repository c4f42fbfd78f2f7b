//! KIF and KI2, the formats of Kifu for Windows. They differ only in how moves are listed.

mod diagram;
mod write;

pub(super) use write::write;
