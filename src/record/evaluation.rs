//! Engines' evaluations, which records keep in comments.
//!
//! Programs copy comments from one format into another, so each form is read in all of them.

use std::str::FromStr;
use std::time::Duration;

use super::japanese::symbols::take_number;
use super::unchecked::UncheckedPosition;
use super::{csa, kif, score};
use crate::board::Move;
use crate::search::ScoreValue;

/// What an engine thought of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The score from Black's side. A mate of unknown length is a mate in 0.
    pub score: ScoreValue,
    /// The depth of the search.
    pub depth: Option<u32>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// The time that the search took.
    pub time: Option<Duration>,
    /// The principal variation: the moves expected from here on.
    pub pv: Vec<Move>,
    /// Whether it was made afterward, and not by the player.
    pub is_review: bool,
}

impl Evaluation {
    /// A player's evaluation with nothing but its score, from Black's side.
    pub fn new(score: ScoreValue) -> Self {
        Self { score, depth: None, nodes: None, time: None, pv: Vec::new(), is_review: false }
    }
}

/// A comment that gives an evaluation, or a part of one.
pub(super) struct EvaluationComment<'a> {
    form: Form,
    score: Option<ScoreValue>,
    is_review: bool,
    /// The comment without its mark, or for floodgate's form what follows the score.
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `* -85 +7776FU -3334FU #1234`, which CSA V3 has adopted.
    Floodgate,
    /// `*対局 時間 00:01.0 深さ 10/17 ノード数 49691 評価値 34 読み筋 △３四歩(33)`.
    ShogiGui,
    /// `*評価値=-85`, with each further fact in a comment of its own.
    ShogiHome,
}

const SCORE: &str = "評価値";
const MATE: &str = "詰み";
const DEPTH: &str = "深さ";
const NODES: &str = "ノード数";
const TIME: &str = "時間";
const PV: &str = "読み筋";

impl<'a> EvaluationComment<'a> {
    pub(super) fn parse(comment: &'a str) -> Option<Self> {
        let has_kind = |text: &str| ["対局 ", "解析 "].iter().any(|kind| text.starts_with(kind));
        // In CSA, the star of the comment may also serve as that of ShogiGUI's form.
        let text = comment.strip_prefix(['*', '#']).or(has_kind(comment).then_some(comment))?;
        let is_review = comment.starts_with('#') || text.starts_with("解析");
        let key = text.split_once('=').map(|(key, _)| key);
        let score = || field(text, SCORE).and_then(read_score);
        let (form, score, text) = match key {
            Some(SCORE) => (Form::ShogiHome, Some(score()?), text),
            Some(MATE) => (Form::ShogiHome, Some(read_mate(field(text, MATE)?)?), text),
            Some(DEPTH | NODES | PV) => (Form::ShogiHome, None, text),
            _ if text.is_ascii() && !is_review => {
                let (number, rest) = text.trim_start().split_once(' ').unwrap_or((text.trim(), ""));
                (Form::Floodgate, Some(score::from_number(read_decimal(number)?)), rest)
            }
            // A sentence that happens to give a score is a comment.
            _ if has_kind(text)
                || text.starts_with(SCORE)
                || text.contains(NODES)
                || text.contains(PV) =>
            {
                (Form::ShogiGui, Some(score()?), text)
            }
            _ => return None,
        };
        Some(Self { form, score, is_review, text })
    }

    /// Whether the comment goes into the evaluation that a move has so far. A move has one: later
    /// scores are those of lesser candidates or other engines, and stay comments.
    pub(super) fn belongs_to(&self, evaluation: Option<&Evaluation>, follows_it: bool) -> bool {
        let Some(evaluation) = evaluation else { return self.score.is_some() };
        let is_same = |it| score::to_number(it) == score::to_number(evaluation.score);
        follows_it
            && self.form != Form::ShogiGui
            && self.is_review == evaluation.is_review
            && self.score.is_none_or(is_same)
    }

    /// Fills in what `evaluation` lacks. `played` is the move that led to `position`.
    pub(super) fn add_to(
        &self,
        evaluation: &mut Option<Evaluation>,
        position: &UncheckedPosition,
        played: Move,
    ) {
        let first = |score| Evaluation { is_review: self.is_review, ..Evaluation::new(score) };
        *evaluation = evaluation.take().or(self.score.map(first));
        let Some(evaluation) = evaluation else { return };
        if let Some(mate @ (ScoreValue::MateIn(1..) | ScoreValue::MatedIn(1..))) = self.score {
            evaluation.score = mate;
        }
        let (nodes, pv) = match self.form {
            Form::Floodgate => {
                (field(self.text, "#"), csa::read_pv(self.text, position.clone(), played))
            }
            _ => {
                let pv = field(self.text, PV).map(|text| kif::read_pv(text, position.clone()));
                (field(self.text, NODES), pv.unwrap_or_default())
            }
        };
        let time = field(self.text, TIME).and_then(|text| kif::read_clock(text.split(' ').next()?));
        evaluation.time = evaluation.time.or(time.filter(|time| !time.is_zero()));
        evaluation.depth = evaluation.depth.or(field(self.text, DEPTH).and_then(leading_number));
        evaluation.nodes = evaluation.nodes.or(nodes.and_then(leading_number));
        if evaluation.pv.is_empty() {
            evaluation.pv = pv;
        }
    }
}

fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(text.split_once(key)?.1.trim_start_matches([' ', '=']))
}

fn leading_number<T: FromStr>(text: &str) -> Option<T> {
    let is_end = |symbol: char| !symbol.is_ascii_digit() && !"+-".contains(symbol);
    text.split(is_end).next()?.parse().ok()
}

/// The whole part of a word that is a number.
fn read_decimal(word: &str) -> Option<i32> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    fraction.parse::<u64>().ok().and(whole.parse().ok())
}

/// Reads `-85`, or `+詰 5`.
fn read_score(text: &str) -> Option<ScoreValue> {
    let length = |rest: &str| take_number(&mut rest.trim_start()).unwrap_or(0);
    match (text.strip_prefix("+詰"), text.strip_prefix("-詰")) {
        (Some(rest), _) => Some(ScoreValue::MateIn(length(rest))),
        (_, Some(rest)) => Some(ScoreValue::MatedIn(length(rest))),
        _ => leading_number(text).map(score::from_number),
    }
}

/// Reads `先手勝ち:5手`.
fn read_mate(text: &str) -> Option<ScoreValue> {
    let (winner, rest) = kif::split_side(text)?;
    let plies = field(rest, ":").and_then(leading_number).unwrap_or(0);
    Some(score::for_black(ScoreValue::MateIn(plies), winner))
}
