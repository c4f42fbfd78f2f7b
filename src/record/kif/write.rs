//! Writing KIF.

use std::time::Duration;

use super::end_words::{spell, summary};
use super::read::is_plain_header;
use super::{diagram, evaluation};
use crate::board::{Color, Move, Position};
use crate::record::{Evaluation, Record, Turn, japanese};
use crate::record::{note, one_line};

/// The text of `record`, which declares itself to be in `encoding`.
pub(in crate::record) fn write(record: &Record, encoding: &str) -> String {
    let sides = diagram::side_names(&record.start);
    let mut sheet = Sheet::default();
    sheet.lines.push(format!("#KIF version=2.0 encoding={encoding}"));
    sheet.note(note::on_start(record));
    for line in record.headers.iter().filter_map(|(key, value)| header_line(key, value)) {
        // One that could pass for a move, a hand or a diagram is set aside as a remark.
        sheet.lines.push(if is_plain_header(&line) { line } else { format!("# {line}") });
    }
    sheet.lines.extend(record.rules.headers().filter_map(|(key, value)| header_line(&key, &value)));
    sheet.lines.extend(diagram::write(&record.start));
    let names = sides.iter().zip(&record.names);
    sheet.lines.extend(names.filter_map(|(side, name)| header_line(side, name)));
    sheet.lines.push("手数----指手---------消費時間--".to_owned());
    if let Some(analysis) = record.analysis.first() {
        sheet.lines.push(format!("**Engines 0 {}", env!("CARGO_PKG_NAME")));
        sheet.lines.push(evaluation::write_analysis(&record.start, analysis));
    }
    sheet.comments(&record.comments);
    for (ply, (position, turn)) in (1..).zip(record.legal_turns()) {
        sheet.turn(&position, turn, record.analysis.get(ply));
    }
    sheet.close(record, sides);
    sheet.lines.join("\r\n") + "\r\n"
}

fn header_line(key: &str, value: &str) -> Option<String> {
    (!value.is_empty()).then(|| one_line(&format!("{key}：{value}")))
}

#[derive(Default)]
struct Sheet {
    lines: Vec<String>,
    plies: usize,
    previous: Option<Move>,
    clocks: [Duration; 2],
}

impl Sheet {
    fn note(&mut self, notes: impl IntoIterator<Item = String>) {
        self.lines.extend(notes.into_iter().map(|note| format!("#{note}")));
    }

    fn comments(&mut self, comments: &[String]) {
        self.lines.extend(note::comment_lines(comments).map(|line| format!("*{line}")));
    }

    fn numbered(&mut self, text: &str, mover: Color, time: Option<Duration>) {
        let time = time.unwrap_or_default();
        self.clocks[mover] = self.clocks[mover].saturating_add(time);
        let (spent, total) = (time.as_secs(), self.clocks[mover].as_secs());
        let columns: usize = text.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum();
        self.lines.push(format!(
            "{:4} {text}{} ({:2}:{:02}/{:02}:{:02}:{:02})",
            self.plies + 1,
            " ".repeat(12_usize.saturating_sub(columns)),
            spent / 60,
            spent % 60,
            total / 3600,
            total / 60 % 60,
            total % 60,
        ));
    }

    fn turn(&mut self, position: &Position, turn: &Turn, analysis: Option<&Evaluation>) {
        let name = japanese::name_with_origin(position, turn.mv, self.previous);
        self.numbered(&name, turn.mover, turn.time);
        if let Some(evaluation) = &turn.evaluation {
            self.lines.push(evaluation::write(position, turn, evaluation));
        }
        self.lines
            .extend(analysis.map(|it| evaluation::write_analysis(&position.after(turn.mv), it)));
        self.comments(&turn.comments);
        self.plies += 1;
        self.previous = Some(turn.mv);
    }

    fn close(&mut self, record: &Record, sides: [&str; 2]) {
        let (plies, to_move) = (self.plies, record.side_to_move_after(self.plies));
        if let Some(ending) = &record.ending {
            self.numbered(spell(ending.word(to_move)), to_move, ending.time);
        }
        self.comments(&note::closing_comments(record, plies));
        self.note(note::on_ending(record));
        let summary = record.ending.as_ref().map(|ending| summary(ending, to_move, sides));
        self.lines.extend(summary.map(|summary| format!("まで{plies}手で{summary}")));
    }
}
