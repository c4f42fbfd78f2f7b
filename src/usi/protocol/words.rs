//! The words of a line, coming and going.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::board::Move;

/// What stands for an empty string in an option's value.
pub(super) const EMPTY: &str = "<empty>";

/// The unread part of a line.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    /// Takes all that is left, with its inner blanks.
    pub(super) fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    /// Takes the next word only if `read` makes something of it.
    pub(super) fn read<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word only if it is a `T`.
    pub(super) fn parse<T: FromStr>(&mut self) -> Option<T> {
        self.read(|word| word.parse().ok())
    }

    /// Takes the next word only if it is `keyword`.
    pub(super) fn accept(&mut self, keyword: &str) -> bool {
        self.read(|word| (word == keyword).then_some(())).is_some()
    }

    /// Takes words for as long as they are moves.
    pub(super) fn moves(&mut self) -> Vec<Move> {
        std::iter::from_fn(|| self.parse()).collect()
    }

    /// Takes the text before the first of `keywords`, or all of it if none comes.
    pub(super) fn until(&mut self, keywords: &[&str]) -> &'a str {
        let all = self.0;
        while self.read(|word| (!keywords.contains(&word)).then_some(())).is_some() {}
        all[..all.len() - self.0.len()].trim_end()
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        (!word.is_empty()).then_some(word)
    }
}

/// Appends ` name value`, if there is a value.
pub(super) fn field(
    f: &mut fmt::Formatter,
    name: &str,
    value: Option<impl Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// Appends each of `words` after a space.
pub(super) fn list(f: &mut fmt::Formatter, words: impl IntoIterator<Item: Display>) -> fmt::Result {
    words.into_iter().try_for_each(|word| write!(f, " {word}"))
}
