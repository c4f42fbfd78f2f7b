//! The characters for sides, squares, numbers and pieces.

use crate::board::{Color, Kind, Square};

const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// Each kind's names, indexed by [`Kind`]. Moves use the first, and diagrams the first that is a
/// single character.
const PIECES: [&[&str]; Kind::COUNT] = [
    &["歩"],
    &["香"],
    &["桂"],
    &["銀"],
    &["角"],
    &["飛"],
    &["金"],
    &["玉", "王"],
    &["と"],
    &["成香", "杏"],
    &["成桂", "圭"],
    &["成銀", "全"],
    &["馬"],
    &["龍", "竜"],
];

/// ▲ or △.
pub(crate) fn mark(color: Color) -> char {
    ['▲', '△'][color]
}

/// As in ７六.
pub(crate) fn square_name(square: Square) -> String {
    format!("{}{}", FILES[usize::from(square.file() - 1)], numeral(square.rank().into()))
}

/// As in 歩 or 成銀.
pub(crate) fn piece_name(kind: Kind) -> &'static str {
    PIECES[kind as usize][0]
}

/// As in 歩 or 全.
pub(crate) fn piece_letter(kind: Kind) -> &'static str {
    let is_single = |name: &&str| name.chars().count() == 1;
    PIECES[kind as usize].iter().copied().find(is_single).expect("every kind has one")
}

/// A number from 1 to 19 in kanji.
pub(crate) fn numeral(number: u32) -> String {
    let units = (number % 10).checked_sub(1).map(|index| NUMERALS[index as usize]);
    (number >= 10).then_some('十').into_iter().chain(units).collect()
}
