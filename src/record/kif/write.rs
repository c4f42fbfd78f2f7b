//! Writing KIF.

use std::time::Duration;

use super::diagram;
use crate::board::{Color, Move, Position};
use crate::record::ending::Word;
use crate::record::note::{self, one_line};
use crate::record::{Ending, Evaluation, Record, Turn, japanese};
use crate::rules::Outcome;

/// The text of `record`, which declares itself to be in `encoding`.
pub(in crate::record) fn write(record: &Record, encoding: &str) -> String {
    let (start, sides) = diagram::write(&record.start);
    let mut sheet = Sheet::default();
    sheet.lines.push(format!("#KIF version=2.0 encoding={encoding}"));
    sheet.note(note::on_start(record));
    record.headers.iter().for_each(|(key, value)| sheet.header(key, value));
    sheet.lines.extend(start);
    sides.iter().zip(&record.names).for_each(|(side, name)| sheet.header(side, name));
    sheet.lines.push("手数----指手---------消費時間--".to_owned());
    sheet.comments(&record.comments);
    record.legal_turns().for_each(|(position, turn)| sheet.turn(&position, turn));
    sheet.close(record, sides);
    sheet.lines.join("\r\n") + "\r\n"
}

#[derive(Default)]
struct Sheet {
    lines: Vec<String>,
    plies: usize,
    previous: Option<Move>,
    clocks: [Duration; 2],
}

impl Sheet {
    fn header(&mut self, key: &str, value: &str) {
        if !value.is_empty() {
            self.lines.push(one_line(&format!("{key}：{value}")));
        }
    }

    fn note(&mut self, note: Option<String>) {
        self.lines.extend(note.map(|note| format!("#{note}")));
    }

    fn comments(&mut self, comments: &[String]) {
        self.lines.extend(note::comment_lines(comments).map(|line| format!("*{line}")));
    }

    fn numbered(&mut self, text: &str, mover: Color, time: Option<Duration>) {
        let time = time.unwrap_or_default();
        self.clocks[mover] += time;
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

    fn turn(&mut self, position: &Position, turn: &Turn) {
        let name = japanese::name_with_origin(position, turn.mv, self.previous);
        self.numbered(&name, turn.mover, turn.time);
        if let Some(evaluation) = &turn.evaluation {
            self.lines.push(evaluation_comment(position, turn, evaluation));
        }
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

/// ShogiGUI's form for a player's own search, whose line begins with the move played.
fn evaluation_comment(position: &Position, turn: &Turn, evaluation: &Evaluation) -> String {
    let tenths = turn.time.unwrap_or_default().as_millis() / 100;
    let mut words =
        vec![format!("**対局 時間 {:02}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)];
    words.extend(evaluation.depth.map(|depth| format!("深さ {depth}")));
    words.extend(evaluation.nodes.map(|nodes| format!("ノード数 {nodes}")));
    words.push(format!("評価値 {} 読み筋", evaluation.score));
    let line = Record::new(position.clone(), &[&[turn.mv], &evaluation.line[..]].concat());
    let mut previous = None;
    for (position, turn) in line.legal_turns() {
        let name = japanese::name_with_origin(&position, turn.mv, previous.replace(turn.mv));
        words.push(format!("{}{name}", japanese::mark(turn.mover)));
    }
    words.join(" ")
}

fn spell(word: Word) -> &'static str {
    match word {
        Word::Resigns => "投了",
        Word::IsMated => "詰み",
        Word::TimeUp => "切れ負け",
        Word::Declares => "入玉勝ち",
        Word::LosesByFoul => "反則負け",
        Word::WinsByFoul => "反則勝ち",
        Word::Sennichite => "千日手",
        Word::Impasse | Word::MoveLimit | Word::Draw => "持将棋",
        Word::Aborted => "中断",
    }
}

/// What follows まで…手で.
fn summary(ending: &Ending, to_move: Color, sides: [&str; 2]) -> String {
    match (ending.word(to_move), ending.outcome) {
        (word @ (Word::LosesByFoul | Word::WinsByFoul), _) => {
            format!("{}の{}", sides[to_move], spell(word))
        }
        (Word::TimeUp, _) => format!("時間切れにより{}の勝ち", sides[!to_move]),
        (Word::Declares, _) => "入玉宣言".to_owned(),
        (_, Some(Outcome::Win(winner))) => format!("{}の勝ち", sides[winner]),
        (word, _) => spell(word).to_owned(),
    }
}
