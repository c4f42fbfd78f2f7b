//! Reading KIF and KI2. Variations and bookmarks are skipped.

use std::time::Duration;

use super::diagram::{self, split_side};
use super::{end_words, evaluation};
use crate::board::Piece;
use crate::record::draft::Draft;
use crate::record::error::Problem;
use crate::record::japanese::Written;
use crate::record::japanese::symbols::{digit, take_number};
use crate::record::lines::trim;
use crate::record::read::{LineReader, Syntax, begins_usi};
use crate::record::{Cause, Record, header, one_line};

const MARKS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];
pub(crate) const VARIATION: &str = "変化";
const HANDICAP: &str = "手合割";

#[derive(Default)]
pub(in crate::record) struct Reader {
    draft: Draft,
    /// The number that the first move has, less one.
    offset: u32,
    unknown_handicap: Option<String>,
    in_variation: bool,
}

/// Whether no other format has a line like this one.
pub(in crate::record) fn recognises(line: &str) -> bool {
    Reader::is_body(line) || Reader::begins_game(line)
}

/// Whether `line`, above the moves, is kept as a header and means nothing more.
pub(super) fn is_plain_header(line: &str) -> bool {
    let (line, mut reader) = (trim(line), Reader::default());
    !begins_usi(line) && reader.read_line(line).is_ok() && !reader.draft.record.headers.is_empty()
}

impl LineReader for Reader {
    const SYNTAX: Syntax = Syntax::Kif;

    fn is_body(line: &str) -> bool {
        let is_move = |(_, mut text)| Written::take(&mut text).is_some();
        is_heading(line) || lists_moves(line) || split_number(line).is_some_and(is_move)
    }

    fn begins_game(line: &str) -> bool {
        let opens = |key| [header::START_TIME, header::EVENT, HANDICAP].contains(&key);
        let names_side =
            |key| split_side(key).is_some_and(|(_, rest)| rest.is_empty() || is_hand(rest));
        line.starts_with("#KIF")
            || split_header(line).is_some_and(|(key, _)| opens(key) || names_side(key))
    }

    fn begins_game_after(line: &str, previous: &str) -> bool {
        let leaves_kif_for_ki2 = lists_moves(line) && split_number(previous).is_some();
        leaves_kif_for_ki2
            || is_heading(line) && !is_heading(previous) && !previous.starts_with(VARIATION)
    }

    fn read_line(&mut self, line: &str) -> Result<(), Problem> {
        self.in_variation |= line.starts_with(VARIATION) && self.draft.has_begun();
        let mut symbols = line.chars();
        match (symbols.next(), symbols.as_str()) {
            _ if self.in_variation => {}
            (Some('&'), _bookmark) => {}
            (Some('#'), text) => self.draft.remark(text),
            (Some('*' | '＊'), text) => self.read_comment(text),
            _ if line.starts_with("まで") => self.read_summary(line),
            _ if is_heading(line) => _ = self.draft.start(),
            _ if lists_moves(line) => self.read_moves(line)?,
            _ if !self.draft.has_begun() && !self.is_first_move(line) => {
                self.read_preamble(line)?
            }
            _ => self.read_body(line)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Option<Record>, Problem> {
        self.check_handicap()?;
        self.draft.finish()
    }
}

impl Reader {
    /// Whether `line` is the first numbered line, and not a title that begins with a number.
    fn is_first_move(&self, line: &str) -> bool {
        Self::is_body(line)
            || matches!(split_number(line), Some((1, _))) && self.draft.has_position()
    }

    fn read_body(&mut self, line: &str) -> Result<(), Problem> {
        match (split_number(line), split_header(line)) {
            (Some((number, rest)), _) => self.read_numbered(number, rest)?,
            (_, Some((key, value))) if !key.contains('(') => self.keep_header(key, value),
            _ if self.draft.record.ending.is_none() => self.read_last_word(line)?,
            _signature => {}
        }
        Ok(())
    }

    /// Reads a line above the moves. What is not understood is a title or the frame of a diagram.
    fn read_preamble(&mut self, line: &str) -> Result<(), Problem> {
        if line.starts_with(['|', '｜']) {
            self.draft.draw_rank(diagram::read_rank(line)?)?;
        } else if let Some((side, "番")) = split_side(line) {
            self.draft.set_side_to_move(side);
        } else if let Some(text) = line.strip_prefix("手数＝").or(line.strip_prefix("手数=")) {
            self.read_earlier_play(text.trim_start());
        } else if let Some((key, value)) = split_header(line) {
            match split_side(key) {
                Some((side, "")) => self.draft.record.names[side] = value.to_owned(),
                Some((side, rest)) if is_hand(rest) => {
                    self.draft.start().hands[side] = diagram::read_hand(value)?;
                }
                _ if key.ends_with("持駒") => {
                    return Err(Problem::expected("a side's hand", line));
                }
                _ if key == HANDICAP => self.read_handicap(value),
                _ => self.keep_header(key, value),
            }
        }
        Ok(())
    }

    /// Reads what follows 手数＝ under a diagram, as in `41 ▲２四歩 まで`.
    fn read_earlier_play(&mut self, mut text: &str) {
        let plies = take_number(&mut text).filter(|_| self.draft.has_diagram());
        self.draft.set_plies_before(plies.unwrap_or(0));
        if let Some(last) = plies.and_then(|_| Written::take(&mut text)) {
            self.draft.set_last_square(last.to);
            last.mover.into_iter().for_each(|mover| self.draft.presume_side_to_move(!mover));
        }
    }

    fn keep_header(&mut self, key: &str, value: &str) {
        self.draft.header(key, value);
    }

    fn read_handicap(&mut self, name: &str) {
        match diagram::read_name(name) {
            _ if self.draft.has_diagram() => {}
            Some(position) => {
                let start = self.draft.start();
                (start.board, start.side_to_move) =
                    (position.to_setup().board, position.side_to_move());
            }
            None => self.unknown_handicap = Some(one_line(name)),
        }
    }

    fn check_handicap(&self) -> Result<(), Problem> {
        let unknown = self.unknown_handicap.clone().filter(|_| !self.draft.has_diagram());
        unknown.map_or(Ok(()), |name| Err(Problem::Handicap(name)))
    }

    fn read_comment(&mut self, text: &str) {
        let draft = &mut self.draft;
        if end_words::is_closing_comment(text) && draft.record.ending.is_none() {
            draft.record.ending = Some(end_words::read(text, draft));
        } else if !(text.starts_with(['*', '#']) && evaluation::read(draft, text)) {
            draft.comment(text);
        }
    }

    fn read_summary(&mut self, line: &str) {
        match &mut self.draft.record.ending {
            Some(ending) => ending.amend(line, end_words::named_outcome(line)),
            None => self.draft.record.ending = Some(end_words::read(line, &self.draft)),
        }
    }

    /// Reads an end word without a number. Other text among the moves may be a damaged move.
    fn read_last_word(&mut self, line: &str) -> Result<(), Problem> {
        let ending = end_words::read(line, &self.draft);
        if ending.cause == Cause::Unstated && ending.outcome.is_none() {
            return Err(Problem::expected("a move", line));
        }
        self.draft.record.ending = Some(ending);
        Ok(())
    }

    /// Reads what follows the number in `12 ７六歩(77) ( 0:16/00:00:16)+`.
    fn read_numbered(&mut self, found: u32, mut text: &str) -> Result<(), Problem> {
        if !self.draft.has_begun() && self.draft.has_diagram() {
            // Moves numbered from 1 are a new game, whatever led to the diagram.
            self.offset = found.saturating_sub(1);
            self.draft.set_plies_before(self.offset);
        }
        let expected = self.offset.saturating_add(self.draft.record.turns.len() as u32 + 1);
        if let Some(written) = Written::take(&mut text) {
            if found != expected {
                // A line that is no move, such as パス, was taken for the ending.
                return Err(match &self.draft.record.ending {
                    Some(ending) => Problem::AfterEnd(one_line(&ending.text)),
                    None => Problem::MoveNumber { expected, found },
                });
            }
            if !text.trim_start().starts_with(['(', '（', '+']) && !text.is_empty() {
                return Err(Problem::expected("the time of the move", text.trim_start()));
            }
            self.play(&written)?;
        } else if is_damaged_move(text) {
            return Err(Problem::expected("a move", text));
        } else if self.draft.record.ending.is_none() {
            let word = text.split(['(', '（', '+']).next().unwrap_or(text).trim_end();
            self.draft.record.ending = Some(end_words::read(word, &self.draft));
        }
        self.draft.set_time(read_time(text));
        Ok(())
    }

    /// Reads a line of KI2, whose last word may be the ending.
    fn read_moves(&mut self, mut text: &str) -> Result<(), Problem> {
        while let Some(written) = Written::take(&mut text) {
            self.play(&written)?;
        }
        match text.trim_start() {
            "" => Ok(()),
            rest => self.read_last_word(rest),
        }
    }

    fn play(&mut self, written: &Written) -> Result<(), Problem> {
        self.check_handicap()?;
        let draft = &mut self.draft;
        let owner = written.from.and_then(|from| draft.table().setup.board[from]).map(Piece::color);
        if let Some(first) = written.mover.or(owner).filter(|_| draft.has_diagram()) {
            draft.presume_side_to_move(first);
        }
        // KIF rarely has marks, so a move out of turn shows only by whose piece it is.
        let is_named = |&owner: &_| {
            written.from.and_then(|from| draft.table().kind_on(from, owner)) == Some(written.kind)
        };
        let mover = written.mover.or(owner.filter(is_named)).unwrap_or(draft.side_to_move());
        let mv = written.resolve(draft.table(), mover)?;
        draft.play(mover, mv)
    }
}

/// Whether `line` is one of KI2's, and not a title such as ▲羽生 or ４五角戦法.
fn lists_moves(mut line: &str) -> bool {
    if let Some(rest) = line.strip_prefix(MARKS) {
        return rest
            .trim_start()
            .starts_with(|first: char| first.is_numeric() || "同仝".contains(first));
    }
    !line.starts_with(|first: char| first.is_ascii())
        && Written::take(&mut line).is_some()
        && line.chars().next().is_none_or(char::is_whitespace)
}

/// Whether `text`, which follows a move number and is no move, cannot be an end word either.
fn is_damaged_move(text: &str) -> bool {
    let first = text.trim_start_matches(MARKS).trim_start().chars().next();
    first.is_none_or(|first| digit(first).is_some() || "同仝".contains(first))
}

fn is_heading(line: &str) -> bool {
    line.starts_with("手数--")
}

/// Whether a side's name and then `rest` is the key of a hand.
fn is_hand(rest: &str) -> bool {
    matches!(rest, "の持駒" | "の持ち駒")
}

fn split_header(line: &str) -> Option<(&str, &str)> {
    line.split_once(['：', ':']).map(|(key, value)| (key.trim_end(), value.trim_start()))
}

/// The number that a line of KIF begins with, and the rest.
fn split_number(line: &str) -> Option<(u32, &str)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == '.';
    let is_wide = !line.starts_with(|symbol: char| symbol.is_ascii_digit());
    let end =
        line.find(|symbol: char| if is_wide { is_gap(symbol) } else { !symbol.is_ascii_digit() });
    let (mut digits, rest) = line.split_at(end.unwrap_or(line.len()));
    let number = take_number(&mut digits).filter(|_| digits.is_empty())?;
    Some((number, rest.trim_start_matches(is_gap)))
}

/// Reads the first time in `( 1:16/00:03:16)`.
fn read_time(text: &str) -> Option<Duration> {
    let spent = text.split(['(', '（']).nth(1)?.split(['/', ')', '）']).next()?;
    let add = |total: f64, part: &str| Some(60.0 * total + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(spent.split(':').try_fold(0.0, add)?).ok()
}
