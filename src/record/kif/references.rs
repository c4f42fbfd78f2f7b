//! Numeric character references such as `&#233;`, which stand for what Shift_JIS lacks.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS};

/// Shift_JIS would write these as characters that only look like them.
const LOOKALIKES: [char; 3] = ['¥', '‾', '−'];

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

/// The character that `text` begins by referring to, and the rest. Of ASCII only `&` counts, so
/// that no reference can become a line end or a part of the syntax. A page's `&nbsp;` is known
/// too, or a move indented with it would pass for a bookmark.
fn split_reference(text: &str) -> Option<(char, &str)> {
    if let Some(rest) = text.strip_prefix("&nbsp;") {
        return Some(('\u{a0}', rest));
    }
    let digits = text.strip_prefix("&#")?;
    let rest = digits.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let symbol = char::from_u32(digits.strip_suffix(rest)?.parse().ok()?)?;
    let is_text = symbol == '&' || !symbol.is_ascii() && !symbol.is_control();
    is_text.then_some(symbol).zip(rest.strip_prefix(';'))
}
