//! Numeric character references such as `&#233;`, which stand for what Shift_JIS lacks.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS};

/// Shift_JIS would write these as characters that only look like them.
const LOOKALIKES: [char; 3] = ['¥', '‾', '−'];

/// The named references that pages put around the lines of a record.
const NAMED: [(&str, char); 7] = [
    ("&nbsp;", '\u{a0}'),
    ("&ensp;", '\u{2002}'),
    ("&emsp;", '\u{2003}'),
    ("&thinsp;", '\u{2009}'),
    ("&gt;", '>'),
    ("&quot;", '"'),
    ("&amp;", '&'),
];

/// `text` in `encoding`, such that [`decode`] gives it back.
pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let mut escaped = String::with_capacity(text.len());
    for (at, symbol) in text.char_indices() {
        if split_reference(&text[at..]).is_some()
            || encoding == SHIFT_JIS && LOOKALIKES.contains(&symbol)
        {
            escaped += &format!("&#{};", u32::from(symbol));
        } else {
            escaped.push(symbol);
        }
    }
    encoding.encode(&escaped).0.into_owned()
}

/// `line` with each reference replaced by its character.
pub(super) fn decode(line: &str) -> Cow<'_, str> {
    if !line.contains('&') {
        return line.into();
    }
    let mut symbols = line.chars();
    let next = || match split_reference(symbols.as_str()) {
        Some((symbol, rest)) => {
            symbols = rest.chars();
            Some(symbol)
        }
        None => symbols.next(),
    };
    std::iter::from_fn(next).collect()
}

/// The character that `text` begins by referring to, and the rest. No number but that of `&` stands
/// for ASCII, so that none can become a line end or a part of the syntax.
pub(in crate::record) fn split_reference(text: &str) -> Option<(char, &str)> {
    let Some(number) = text.strip_prefix("&#") else {
        return NAMED.iter().find_map(|&(name, symbol)| Some((symbol, text.strip_prefix(name)?)));
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    let rest = digits.trim_start_matches(|symbol: char| symbol.is_digit(radix));
    let symbol = char::from_u32(u32::from_str_radix(digits.strip_suffix(rest)?, radix).ok()?)?;
    let is_text = symbol == '&' || !symbol.is_ascii() && !symbol.is_control();
    is_text.then_some(symbol).zip(rest.strip_prefix(';'))
}
