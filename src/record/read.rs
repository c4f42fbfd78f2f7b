//! Reading games from a file in any format.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;
use std::str::FromStr;

use super::error::{Problem, ReadError};
use super::lines::{Lines, NumberedLine, Offset, trim};
use super::stray_moves::find_japanese;
use super::{Entry, GameLine, MAX_LINES, Record, Syntax, address, csa, jkf, kif, text};
use crate::system::bounded;
use crate::system::encoding::{self, Decoded};

/// What becomes of comments, and of the evaluations in them. They are most of an engine's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Comments {
    #[default]
    Kept,
    Skipped,
}

/// The players of a PSN file are named within so many lines.
const PSN_HEAD_LINES: usize = 20;

type Entries<'a> = Box<dyn Iterator<Item = Result<Entry, ReadError>> + 'a>;

/// The games in a file, whose contents tell the format and the encoding. A game that cannot be read
/// is an error, and the rest still follow. USI text is read a line at a time, as it arrives.
///
/// ```
/// let file = "startpos moves 7g7f\nstartpos moves 7g7x\nstartpos moves 2g2f";
/// let entries: Vec<_> = tachiai::record::read(file.as_bytes())?.collect();
/// assert_eq!(entries[1].as_ref().unwrap_err().line(), 2);
/// assert_eq!(entries[2].as_ref().unwrap().record.turns[0].mv.to_string(), "2g2f");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `input` fails, or is not USI text and is larger than 64 MiB.
pub fn read<'a, R: BufRead + 'a>(
    input: R,
) -> io::Result<impl Iterator<Item = Result<Entry, ReadError>> + 'a> {
    read_with(input, Comments::Kept)
}

/// As [`read`], for a caller that may have no use for comments.
pub(crate) fn read_with<'a>(
    mut input: impl BufRead + 'a,
    comments: Comments,
) -> io::Result<Entries<'a>> {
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
    let entries: Entries = match is_usi {
        Some(true) => Box::new(
            iter::zip(1.., text::stream_lines(input))
                .filter_map(|(line, text)| usi_entry(line, text)),
        ),
        _ => {
            let bytes = bounded::read_all(input)?;
            Box::new(parse_decoded(encoding::decode_and_name(&bytes), comments))
        }
    };
    Ok(entries)
}

/// The games in `decoded`. The first one warns of bytes that made no text.
fn parse_decoded(
    decoded: Decoded,
    comments: Comments,
) -> impl Iterator<Item = Result<Entry, ReadError>> + use<> {
    let Decoded { text, encoding, has_errors } = decoded;
    let is_garbled = |line: &str| line.contains(char::REPLACEMENT_CHARACTER);
    let garbled = if has_errors { text::lines(&text).position(is_garbled) } else { None };
    let mut warning = garbled.map(|index| Problem::Encoding(encoding.name()).at(index + 1));
    parse(kif::restore_characters(text, encoding), comments).map(move |entry| {
        let mut entry = entry.map_err(|error| match error.problem {
            // A few stray bytes can decide the encoding of a short file, and garble all the rest.
            Problem::NoGame if encoding != encoding_rs::UTF_8 => {
                Problem::NoGameAs(encoding.name()).at(error.line)
            }
            _ => error,
        })?;
        entry.warnings.extend(warning.take());
        Ok(entry)
    })
}

impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let text = kif::restore_characters(text.into(), encoding_rs::UTF_8);
        let mut entries = parse(text, Comments::Kept);
        let first = entries.next().ok_or(Problem::NoGame.at(1))??;
        match entries.next() {
            Some(second) => Err(Problem::SecondGame.at(second?.line)),
            None => Ok(first.record),
        }
    }
}

/// Reads one game at a time, since a file of many would take far more memory than its text.
fn parse(text: String, comments: Comments) -> Entries<'static> {
    if jkf::recognises(&text) {
        return Box::new(jkf::games(text, comments));
    }
    let no_game = match text::lines(&text).take(PSN_HEAD_LINES).position(is_psn_tag) {
        Some(index) => Problem::Psn.at(index + 1),
        None => Problem::NoGame.at(1),
    };
    let mut offset = Offset::default();
    let mut is_in_usi = false;
    let mut entries = iter::from_fn(move || {
        let mut lines = Lines::new(&text, offset);
        let entry = next_entry(&mut lines, &mut is_in_usi, comments);
        offset = lines.offset();
        entry
    })
    .fuse();
    Box::new(iter::once(entries.next().unwrap_or(Err(no_game))).chain(entries))
}

fn is_psn_tag(line: &str) -> bool {
    ["[Sente \"", "[Gote \"", "[Black \"", "[White \""].iter().any(|tag| line.starts_with(tag))
}

/// Files get joined, so each game has its format recognised afresh.
fn next_entry(
    lines: &mut Lines,
    is_in_usi: &mut bool,
    comments: Comments,
) -> Option<Result<Entry, ReadError>> {
    let coming = |lines: &Lines| lines.clone().find_map(|(_, line)| recognise(line));
    let stray =
        |lines: &Lines| lines.clone().find_map(|(_, it)| find_japanese(it).and(Some(Syntax::Kif)));
    // Beside a record of another format, an address is only its title or its footer.
    let addressed =
        |lines: &Lines| lines.clone().any(|(_, it)| address::recognises(it)).then_some(Syntax::Usi);
    loop {
        let syntax = match *is_in_usi {
            true => Syntax::Usi,
            false => coming(lines).or_else(|| stray(lines)).or_else(|| addressed(lines))?,
        };
        let entry = match syntax {
            Syntax::Kif => take_game::<kif::Reader>(lines, comments),
            Syntax::Csa => take_game::<csa::Reader>(lines, comments),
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
        let board = word.split_once('_').map_or(word, |(board, _)| board);
        board.matches('/').count() == 8 && board.bytes().all(is_sfen_letter)
    };
    let first = line.split_whitespace().next();
    first.is_some_and(|word| matches!(word, "position" | "startpos" | "sfen") || is_board(word))
}

fn usi_entry(line: usize, text: io::Result<impl AsRef<str>>) -> Option<Result<Entry, ReadError>> {
    let text = match text {
        Ok(text) => text,
        Err(error) => return Some(Err(Problem::from(error).at(line))),
    };
    let text = Some(trim(text.as_ref())).filter(|text| !is_blank_in_usi(text))?;
    Some(match text.parse::<GameLine>() {
        Ok(game) => Ok(Entry::of_usi(line, game.into())),
        Err(_) if address::recognises(text) => address::read(text, line),
        Err(error) => Err(Problem::from(error).at(line)),
    })
}

/// The reader of one game in a format that spreads it over many lines.
pub(super) trait GameReader {
    const SYNTAX: Syntax;

    /// Whether `line` belongs to the part of a game that comes after its header.
    fn is_body(line: &str) -> bool;

    /// Whether a glance shows that `line` is a move, time or comment of this format, which begins no
    /// game by itself. It spares most lines the slower questions.
    fn is_routine(line: &str) -> bool;

    /// Whether `line`, met after a game's body, begins the next game.
    fn begins_game(line: &str) -> bool;

    /// Whether `line` begins the next game only because it follows `previous`.
    fn begins_game_after(line: &str, previous: &str) -> bool;

    /// Whether `line` shows that the lines above it are not yet the next game's.
    fn continues_game(line: &str) -> bool;

    /// Whether `line`, between two games, is a header of the one that `opening` begins.
    fn heads_game(line: &str, opening: &str) -> bool;

    /// Whether `line` begins another game although the one that began with `first` has no body yet.
    fn interrupts_header(line: &str, first: &str) -> bool;

    /// The game in `lines`, or `None` if they hold neither a position nor a move.
    fn read(lines: &[NumberedLine], comments: Comments) -> Result<Option<Entry>, ReadError>;
}

/// Reads up to the beginning of the next game, of whatever format.
fn take_game<R: GameReader>(
    lines: &mut Lines,
    comments: Comments,
) -> Option<Result<Entry, ReadError>> {
    let mut start = lines.clone();
    let first = lines.next()?;
    let (mut game, mut last, mut in_body) = (vec![first], first.1, R::is_body(first.1));
    let begins_another = |line, previous, in_body| match in_body {
        true => {
            R::begins_game_after(line, previous) || !R::is_routine(line) && begins_any::<R>(line)
        }
        false => R::interrupts_header(line, first.1),
    };
    while let Some((number, line)) = lines.next_if(|line| !begins_another(line, last, in_body)) {
        if number - first.0 >= MAX_LINES {
            lines.abandon();
            return Some(Err(Problem::TooManyLines.at(number)));
        }
        (last, in_body) = (line, in_body || R::is_body(line));
        game.push((number, line));
    }
    if let Some((_, opening)) = lines.clone().next().filter(|_| in_body)
        && let Some(length) = find_next_headers::<R>(&game, opening)
    {
        game.truncate(length);
        start.nth(length - 1);
        *lines = start;
    }
    R::read(&game, comments).transpose()
}

/// Whether `line`, met after the body of a game that `R` reads, begins one in any format.
pub(super) fn begins_any<R: GameReader>(line: &str) -> bool {
    R::begins_game(line) || recognise(line).is_some_and(|syntax| syntax != R::SYNTAX)
}

/// Where in `game` the next game's headers begin, if some come before the `opening` that showed it.
fn find_next_headers<R: GameReader>(game: &[NumberedLine], opening: &str) -> Option<usize> {
    let heads_game = match recognise(opening)? {
        Syntax::Kif => kif::Reader::heads_game,
        Syntax::Csa => csa::Reader::heads_game,
        Syntax::Usi => return None,
    };
    let last = game.iter().rposition(|(_, line)| R::is_body(line) || R::continues_game(line))?;
    (last + 1..game.len()).find(|&index| heads_game(game[index].1, opening))
}
