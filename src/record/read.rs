//! Reading games from a file in any format.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;
use std::path::Path;

use super::error::{Problem, ReadError};
use super::lines::{Lines, trim};
use super::{GameLine, MAX_LINES, Record, csa, kif, text};
use crate::system::bounded;

/// A game and where it was found.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The line where it begins, counted from 1.
    pub(crate) line: usize,
    pub(crate) syntax: Syntax,
    pub(crate) record: Record,
}

/// The families of formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// KIF or KI2.
    Kif,
    Csa,
    Usi,
}

type Entries<'a> = Box<dyn Iterator<Item = Result<Entry, ReadError>> + 'a>;

/// The games in the file at `path`, or on standard input for `-`. The contents tell the format and
/// the encoding. A game that cannot be read is an error, and the rest still follow.
pub(crate) fn read(path: &Path) -> io::Result<Entries<'static>> {
    read_from(text::open(path)?)
}

pub(crate) fn read_from<'a>(mut input: impl BufRead + 'a) -> io::Result<Entries<'a>> {
    let mut head = Vec::new();
    let mut is_usi = None;
    while is_usi.is_none() {
        let start = head.len();
        if bounded::append_line(&mut input, &mut head)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&head[start..]);
        is_usi = (!is_blank_in_usi(trim(&line))).then(|| begins_usi(trim(&line)));
    }
    let input = Cursor::new(head).chain(input);
    // Only USI text comes in bulk, so only it is streamed.
    Ok(match is_usi {
        Some(true) => Box::new(
            iter::zip(1.., text::stream_lines(input))
                .filter_map(|(line, text)| usi_entry(line, text)),
        ),
        _ => Box::new(parse(text::read_all(input)?)),
    })
}

/// Reads one game at a time, since a file of many would take far more memory than its text.
fn parse(text: String) -> impl Iterator<Item = Result<Entry, ReadError>> {
    let (mut place, mut is_in_usi) = Default::default();
    let mut entries = iter::from_fn(move || {
        let mut lines = Lines::new(&text, place);
        let entry = next_entry(&mut lines, &mut is_in_usi);
        place = lines.place();
        entry
    })
    .fuse();
    iter::once(entries.next().unwrap_or(Err(Problem::NoGame.at(1)))).chain(entries)
}

/// Files get joined, so each game has its format recognised afresh.
fn next_entry(lines: &mut Lines, is_in_usi: &mut bool) -> Option<Result<Entry, ReadError>> {
    let coming = |lines: &Lines| lines.clone().find_map(|(_, line)| recognise(line));
    loop {
        let entry = match if *is_in_usi { Syntax::Usi } else { coming(lines)? } {
            Syntax::Kif => take_game::<kif::Reader>(lines),
            Syntax::Csa => take_game::<csa::Reader>(lines),
            Syntax::Usi => {
                let (number, line) = lines.next()?;
                // What follows may be the title of a game in another format.
                *is_in_usi = !begins_usi(line) || coming(lines).is_none();
                usi_entry(number, Ok(line))
            }
        };
        if entry.is_some() {
            return entry;
        }
    }
}

fn recognise(line: &str) -> Option<Syntax> {
    if begins_usi(line) {
        Some(Syntax::Usi)
    } else if csa::recognises(line) {
        Some(Syntax::Csa)
    } else {
        kif::recognises(line).then_some(Syntax::Kif)
    }
}

fn is_blank_in_usi(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

pub(crate) fn begins_usi(line: &str) -> bool {
    let is_board = |word: &str| {
        let is_sfen_letter = |byte: u8| byte.is_ascii_alphanumeric() || b"/+".contains(&byte);
        word.matches('/').count() == 8 && word.bytes().all(is_sfen_letter)
    };
    let first = line.split_whitespace().next();
    first.is_some_and(|word| matches!(word, "position" | "startpos" | "sfen") || is_board(word))
}

fn usi_entry(line: usize, text: io::Result<impl AsRef<str>>) -> Option<Result<Entry, ReadError>> {
    let read = || -> Result<Option<GameLine>, Problem> {
        let text = text?;
        let text = trim(text.as_ref());
        Ok((!is_blank_in_usi(text)).then(|| text.parse()).transpose()?)
    };
    let game = read().map_err(|problem| problem.at(line)).transpose()?;
    Some(game.map(|game| Entry { line, syntax: Syntax::Usi, record: game.into() }))
}

/// The reader of one game in a format that spreads it over many lines.
pub(super) trait LineReader: Default {
    const SYNTAX: Syntax;

    /// Whether `line` belongs to the part of a game that comes after its header.
    fn is_body(line: &str) -> bool;

    /// Whether `line`, met after a game's body, begins the next game.
    fn begins_game(line: &str) -> bool;

    /// Whether `line` begins the next game only because it follows `previous`.
    fn begins_game_after(line: &str, previous: &str) -> bool;

    fn read_line(&mut self, line: &str) -> Result<(), Problem>;

    /// `None` if the lines held neither a position nor a move.
    fn finish(self) -> Result<Option<Record>, Problem>;
}

/// Reads up to the beginning of the next game, of whatever format.
fn take_game<R: LineReader>(lines: &mut Lines) -> Option<Result<Entry, ReadError>> {
    let (first, _) = lines.clone().next()?;
    let (mut reader, mut last, mut in_body) = (Ok(R::default()), (first, ""), false);
    let begins_another = |line, previous| {
        R::begins_game(line)
            || R::begins_game_after(line, previous)
            || recognise(line).is_some_and(|syntax| syntax != R::SYNTAX)
    };
    while let Some((number, line)) = lines.next_if(|line| !in_body || !begins_another(line, last.1))
    {
        (last, in_body) = ((number, line), in_body || R::is_body(line));
        if number - first >= MAX_LINES {
            lines.abandon();
            return Some(Err(Problem::TooManyLines.at(number)));
        }
        if let Ok(Err(problem)) = reader.as_mut().map(|reader| reader.read_line(line)) {
            reader = Err(problem.at(number));
        }
    }
    let record = reader.and_then(|reader| reader.finish().map_err(|problem| problem.at(last.0)));
    Some(record.transpose()?.map(|record| Entry { line: first, syntax: R::SYNTAX, record }))
}
