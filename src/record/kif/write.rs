//! Writing KIF and KI2.

use std::collections::BTreeMap;
use std::time::Duration;

use encoding_rs::Encoding;

use super::read::is_plain_header;
use super::syntax::{SUMMARY, VARIATION};
use super::{diagram, end_words, evaluation, references};
use crate::board::{Move, Position};
use crate::record::model::{Line, legal_turns};
use crate::record::{Evaluation, Record, Turn, comments, extension, japanese, one_line};

const MOVE_COLUMNS: usize = 12;
const KI2_MOVES_PER_LINE: usize = 6;

/// How moves are listed.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub(in crate::record) enum Notation {
    /// One a line, with its number, origin and time.
    Kif,
    /// As in print.
    Ki2,
}

struct Writer {
    notation: Notation,
    sides: [&'static str; 2],
    /// Programs expect a time on every move or on none.
    has_times: bool,
    lines: Vec<String>,
    /// The moves of KI2 that wait for their line to fill.
    row: Vec<String>,
}

/// A line that is yet to be written.
struct Branch<'a> {
    at: Cursor,
    line: Line<'a>,
    /// Whether another variation from the same point follows.
    has_sibling: bool,
}

/// A point in the tree of moves.
#[derive(Clone)]
struct Cursor {
    position: Position,
    ply: usize,
    previous: Option<Move>,
    clocks: [Duration; 2],
}

pub(in crate::record) fn write(
    record: &Record,
    notation: Notation,
    encoding: &'static Encoding,
) -> Vec<u8> {
    let is_timed = |line: &Line| {
        line.turns.iter().any(|it| it.time.is_some())
            || line.ending.is_some_and(|it| it.time.is_some())
    };
    let mut writer = Writer {
        notation,
        sides: diagram::side_names(&record.start),
        has_times: record.main_line().with_variations().iter().any(is_timed),
        lines: vec![format!("#{notation} version=2.0 encoding={}", encoding.name())],
        row: Vec::new(),
    };
    writer.head(record);
    writer.tree(record);
    references::encode(&(writer.lines.join("\r\n") + "\r\n"), encoding)
}

impl Writer {
    fn head(&mut self, record: &Record) {
        let header = |key: &str, value: &str| one_line(&format!("{key}：{value}"));
        self.push_all("#", extension::on_start(record));
        for (key, value) in record.headers.iter().filter(|(_, value)| !value.is_empty()) {
            // One that could pass for a move, a hand or a diagram is set aside.
            let line = header(key, value);
            self.push_all(if is_plain_header(&line) { "" } else { "# " }, [line]);
        }
        self.lines.extend(record.rules.headers().map(|(key, value)| header(&key, &value)));
        self.lines.extend(diagram::write(&record.start));
        if record.names.iter().any(|name| !name.is_empty()) {
            self.lines.extend(
                self.sides.iter().zip(&record.names).map(|(side, name)| header(side, name)),
            );
        }
        if self.notation == Notation::Kif {
            self.lines.push("手数----指手---------消費時間--".to_owned());
        }
        if let Some(analysis) = record.analysis.first() {
            let engine = format!("*Engines 0 {}", env!("CARGO_PKG_NAME"));
            self.push_all("*", [engine, evaluation::write_analysis(&record.start, analysis)]);
        }
        self.push_all("*", comments::lines(&record.comments));
        self.bookmarks(&record.bookmarks);
    }

    /// Writes the main line and then its variations, depth first and the latest first.
    fn tree(&mut self, record: &Record) {
        let position = record.start.clone();
        let at = Cursor { position, ply: 0, previous: None, clocks: Default::default() };
        let main = Branch { at, line: record.main_line(), has_sibling: false };
        let mut pending = self.branch(main, &record.analysis);
        while let Some(branch) = pending.pop() {
            self.lines.extend([String::new(), format!("{VARIATION}：{}手", branch.at.ply + 1)]);
            pending.extend(self.branch(branch, &[]));
        }
    }

    /// Writes one line, and returns the variations that leave it, the next to write last.
    fn branch<'a>(&mut self, branch: Branch<'a>, analysis: &[Evaluation]) -> Vec<Branch<'a>> {
        let Branch { mut at, line, has_sibling } = branch;
        let mut by_ply = BTreeMap::<_, Vec<_>>::new();
        line.variations.iter().for_each(|it| by_ply.entry(it.ply).or_default().push(it.line()));
        let (first, mut branches) = (at.ply, Vec::new());
        let mut branches_at = |at: &Cursor| {
            let lines = by_ply.remove(&at.ply).unwrap_or_default();
            for (later, &line) in lines.iter().rev().enumerate() {
                branches.push(Branch { at: at.clone(), line, has_sibling: later > 0 });
            }
            !lines.is_empty() || has_sibling && at.ply == first
        };
        for (_, turn) in legal_turns(at.position.clone(), line.turns) {
            let (has_branch, analysis) = (branches_at(&at), analysis.get(at.ply + 1));
            self.turn(&mut at, turn, analysis, has_branch);
        }
        let (has_branch, legal) = (branches_at(&at), at.ply - first);
        self.close(at, line, legal, has_branch);
        branches
    }

    fn turn(
        &mut self,
        at: &mut Cursor,
        turn: &Turn,
        analysis: Option<&Evaluation>,
        has_branch: bool,
    ) {
        match self.notation {
            Notation::Kif => {
                let name = japanese::name_with_origin(&at.position, turn.mv, at.previous);
                self.numbered(at, &name, turn.time, has_branch);
            }
            Notation::Ki2 => self.add_to_row(japanese::name(&at.position, turn.mv, at.previous)),
        }
        let evaluation = turn.evaluation.iter();
        self.push_all("*", evaluation.flat_map(|it| evaluation::write(&at.position, turn.mv, it)));
        at.position.play(turn.mv);
        (at.ply, at.previous) = (at.ply + 1, Some(turn.mv));
        self.push_all("*", analysis.map(|it| evaluation::write_analysis(&at.position, it)));
        self.push_all("*", comments::on_turn(turn));
        self.bookmarks(&turn.bookmarks);
    }

    /// Writes what follows the `legal` moves of `line`. KI2's ending is the summary, and KIF's
    /// comes before it.
    fn close(&mut self, mut at: Cursor, line: Line, legal: usize, has_branch: bool) {
        self.end_row();
        let to_move = at.position.side_to_move();
        let mut summary = line.ending.map(|ending| {
            let words = end_words::summary(ending, to_move, self.sides, self.notation);
            format!("{SUMMARY}{}手で{words}", ending.miscount.unwrap_or(at.ply))
        });
        match (self.notation, line.ending) {
            (Notation::Kif, Some(ending)) => {
                let word = end_words::format(ending.special_move(to_move));
                self.numbered(&mut at, word, ending.time, has_branch);
            }
            _ => self.lines.extend(summary.take()),
        }
        self.push_all("*", comments::closing(line, legal));
        line.ending.iter().for_each(|ending| self.bookmarks(&ending.bookmarks));
        self.push_all("#", line.ending.and_then(extension::on_ending));
        self.lines.extend(summary);
    }

    fn numbered(&mut self, at: &mut Cursor, text: &str, time: Option<Duration>, has_branch: bool) {
        let (time, clock) = (time.unwrap_or_default(), &mut at.clocks[at.position.side_to_move()]);
        *clock = clock.saturating_add(time);
        let times =
            if self.has_times { times(time.as_secs(), clock.as_secs()) } else { String::new() };
        let mark = if has_branch { "+" } else { "" };
        let line = format!("{:4} {} {times}{mark}", at.ply + 1, padded(text));
        self.lines.push(line.trim_end().to_owned());
    }

    fn add_to_row(&mut self, name: String) {
        self.row.push(padded(&name));
        if self.row.len() == KI2_MOVES_PER_LINE {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        if !self.row.is_empty() {
            self.lines.push(std::mem::take(&mut self.row).concat().trim_end().to_owned());
        }
    }

    fn bookmarks(&mut self, names: &[String]) {
        self.push_all("&", names.iter().map(|name| one_line(name)));
    }

    fn push_all(&mut self, prefix: &str, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.end_row();
            self.lines.push(format!("{prefix}{line}"));
        }
    }
}

fn padded(text: &str) -> String {
    let columns: usize = text.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum();
    format!("{text}{}", " ".repeat(MOVE_COLUMNS.saturating_sub(columns)))
}

/// As in `( 1:16/00:03:16)`, from seconds.
fn times(spent: u64, total: u64) -> String {
    let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
    format!("({:2}:{:02}/{hours:02}:{minutes:02}:{seconds:02})", spent / 60, spent % 60)
}
