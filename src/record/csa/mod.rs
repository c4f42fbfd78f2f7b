//! CSA, the format of computer shogi events and servers.

mod write;

use crate::board::Kind;
pub(super) use write::write;

/// Each kind's letters, indexed by [`Kind`].
const PIECES: [&str; Kind::COUNT] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];

/// Each side's sign, indexed by [`Color`](crate::board::Color).
const SIGNS: [char; 2] = ['+', '-'];
