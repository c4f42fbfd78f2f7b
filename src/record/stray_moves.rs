//! Finding moves amid other text, so that no line which holds some is passed over as a title.

use super::csa;
use super::japanese::ParsedMove;
use super::japanese::symbols::{MARKS, digit};
use crate::board::Move;

/// Whether `line` holds moves in any notation.
pub(super) fn holds_moves(line: &str) -> bool {
    let mut usi_moves = line.split_whitespace().filter(|word| word.parse::<Move>().is_ok());
    find_japanese(line).is_some()
        || csa::holds_move(line)
        || usi_moves.nth(1).is_some()
        || line.split([' ', '.']).any(is_western_move)
}

/// Whether `word` is a move such as P-7f or +Bx22.
fn is_western_move(word: &str) -> bool {
    matches!(
        word.trim_matches(['+', '=']).as_bytes(),
        [
            b'P' | b'L' | b'N' | b'S' | b'G' | b'B' | b'R' | b'K',
            b'-' | b'x',
            b'1'..=b'9',
            b'1'..=b'9' | b'a'..=b'i',
        ]
    )
}

/// Where the Japanese moves in `line` begin. The name of an opening, as in 対▲４五桂急戦, is none.
pub(super) fn find_japanese(line: &str) -> Option<usize> {
    let may_begin = |symbol| MARKS.contains(&symbol) || digit(symbol).is_some() || symbol == '同';
    let (mut first, mut marked) = (None, 0);
    for (at, _) in line.match_indices(may_begin) {
        let mut rest = &line[at..];
        let is_marked = rest.starts_with(MARKS);
        let stands_alone = match ParsedMove::take_loosely(&mut rest) {
            Some(mv) if mv.from.is_some() => true,
            Some(_) if is_marked => !rest.starts_with(continues_a_noun),
            Some(_) => is_end_of_move(rest),
            // One may be a name such as △一二三, but two are damaged moves.
            None if rest.strip_prefix(MARKS).is_some_and(begins_square) => false,
            None => continue,
        };
        marked += usize::from(is_marked);
        let first = *first.get_or_insert(at);
        if stands_alone || marked > 1 {
            return Some(first);
        }
    }
    None
}

/// Whether a move that `rest` follows is a whole word.
pub(super) fn is_end_of_move(mut rest: &str) -> bool {
    rest.chars().next().is_none_or(is_separator) || ParsedMove::take(&mut rest).is_some()
}

/// What people put between moves.
pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "、，,。→".contains(symbol)
}

/// Whether `text` begins as ７六 does, and not just with a number.
fn begins_square(text: &str) -> bool {
    let mut digits = text.chars().take_while(|&symbol| digit(symbol).is_some());
    digits.nth(1).is_some_and(continues_a_noun)
}

/// Whether `symbol` is a kanji or katakana.
fn continues_a_noun(symbol: char) -> bool {
    matches!(symbol, '\u{4e00}'..='\u{9fff}' | 'ァ'..='ヶ')
}
