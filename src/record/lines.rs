//! The lines of a record that are not blank, trimmed and numbered.

use super::text::take_line;

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    place: Place,
}

/// How much of a text has been read.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    bytes: usize,
    lines: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, place: Place) -> Self {
        Self { text, place }
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    /// Leaves the rest unread.
    pub(super) fn abandon(&mut self) {
        self.place.bytes = self.text.len();
    }

    pub(super) fn next_if(&mut self, accept: impl Fn(&'a str) -> bool) -> Option<(usize, &'a str)> {
        let mut ahead = self.clone();
        ahead.next().filter(|&(_, line)| accept(line)).inspect(|_| *self = ahead)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = &self.text[self.place.bytes..];
        loop {
            let line = trim(take_line(&mut rest)?);
            self.place = Place { bytes: self.text.len() - rest.len(), lines: self.place.lines + 1 };
            if !line.is_empty() {
                return Some((self.place.lines, line));
            }
        }
    }
}

/// Joining files leaves byte order marks inside the text, and DOS leaves its own end mark.
pub(super) fn trim(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || "\u{feff}\u{1a}".contains(symbol))
}
