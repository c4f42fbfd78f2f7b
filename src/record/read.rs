//! Reading games from a file in any format.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;
use std::path::Path;

use super::error::{Problem, ReadError};
use super::{GameLine, Record, csa, kif, text};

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

pub(super) fn read_from<'a>(mut input: impl BufRead + 'a) -> io::Result<Entries<'a>> {
    let mut head = Vec::new();
    let mut is_usi = None;
    while is_usi.is_none() {
        let start = head.len();
        if text::append_line(&mut input, &mut head)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&head[start..]);
        is_usi = (!is_blank_in_usi(trim(&line))).then(|| begins_usi(trim(&line)));
    }
    let input = Cursor::new(head).chain(input);
    // Only USI text comes in bulk, so only it is streamed.
    Ok(match is_usi {
        Some(true) => Box::new(usi_entries(text::stream_lines(input))),
        _ => Box::new(parse(&text::read_all(input)?).into_iter()),
    })
}

fn parse(text: &str) -> Vec<Result<Entry, ReadError>> {
    match text::lines(text).find_map(|line| recognise(trim(line))) {
        Some(Syntax::Kif) => parse_with::<kif::Reader>(text),
        Some(Syntax::Csa) => parse_with::<csa::Reader>(text),
        Some(Syntax::Usi) => usi_entries(text::lines(text).map(Ok)).collect(),
        None => vec![Err(Problem::NoGame.at(1))],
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

/// Joining files leaves byte order marks inside the text, and DOS leaves its own end mark.
fn trim(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || "\u{feff}\u{1a}".contains(symbol))
}

fn is_blank_in_usi(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

fn begins_usi(line: &str) -> bool {
    let is_board = |word: &str| word.matches('/').count() == 8 && !word.contains(':');
    let first = line.split_whitespace().next();
    first.is_some_and(|word| matches!(word, "position" | "startpos" | "sfen") || is_board(word))
}

fn usi_entries(
    lines: impl Iterator<Item = io::Result<impl AsRef<str>>>,
) -> impl Iterator<Item = Result<Entry, ReadError>> {
    let read_line = |text: io::Result<_>| -> Result<Option<GameLine>, Problem> {
        let text = text?;
        let text = trim(AsRef::as_ref(&text));
        Ok((!is_blank_in_usi(text)).then(|| text.parse()).transpose()?)
    };
    iter::zip(1.., lines).filter_map(move |(line, text)| {
        let game = read_line(text).map_err(|problem| problem.at(line)).transpose()?;
        Some(game.map(|game| Entry { line, syntax: Syntax::Usi, record: game.into() }))
    })
}

/// The reader of one game in a format that spreads it over many lines.
pub(super) trait LineReader: Default {
    const SYNTAX: Syntax;

    /// Whether `line` belongs to the part of a game that comes after its header.
    fn is_body(line: &str) -> bool;

    /// Whether `line`, met after a game's body, begins the next game.
    fn begins_game(line: &str) -> bool;

    fn read_line(&mut self, line: &str) -> Result<(), Problem>;

    /// `None` if the lines held neither a position nor a move.
    fn finish(self) -> Result<Option<Record>, Problem>;
}

fn parse_with<R: LineReader>(text: &str) -> Vec<Result<Entry, ReadError>> {
    let lines = iter::zip(1.., text::lines(text).map(trim));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let mut entries = Vec::new();
    while let Some(&(first, _)) = lines.peek() {
        let (mut reader, mut last, mut in_body) = (Ok(R::default()), first, false);
        while let Some((number, line)) =
            lines.next_if(|(_, line)| !in_body || !R::begins_game(line))
        {
            (last, in_body) = (number, in_body || R::is_body(line));
            if let Ok(Err(problem)) = reader.as_mut().map(|reader| reader.read_line(line)) {
                reader = Err(problem.at(number));
            }
        }
        let record = reader.and_then(|reader| reader.finish().map_err(|problem| problem.at(last)));
        let entry = |record| Entry { line: first, syntax: R::SYNTAX, record };
        entries.extend(record.transpose().map(|record| record.map(entry)));
    }
    if entries.is_empty() { vec![Err(Problem::NoGame.at(1))] } else { entries }
}
