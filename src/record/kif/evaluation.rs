//! Engines' evaluations, which KIF keeps in comments.

use std::time::Duration;

use crate::board::{Move, Position};
use crate::record::draft::Draft;
use crate::record::japanese::{self, Written};
use crate::record::{Evaluation, Record, Turn, score};
use crate::search::ScoreValue;

use super::diagram::split_side;

/// Takes what `comment` says about the last move, in ShogiGUI's form (`評価値 -85 読み筋 …`) or
/// ShogiHome's (`評価値=-85`, a fact a line). Returns whether it said anything.
pub(super) fn read(draft: &mut Draft, comment: &str) -> bool {
    let field = |key| Some(comment.split_once(key)?.1.trim_start_matches([' ', '=']));
    let score = field("評価値").and_then(read_score).or_else(|| field("詰み=").and_then(read_mate));
    let depth = field("深さ").and_then(leading_number);
    let nodes = field("ノード数").and_then(leading_number);
    let line = field("読み筋").map(|text| read_line(draft, text));
    let is_evaluation = score.is_some() || depth.is_some() || nodes.is_some() || line.is_some();
    let Some(turn) = draft.last_turn() else { return false };
    // Later scores are those of lesser candidates, or of other engines.
    if turn.evaluation.is_some() && score.is_some() {
        return false;
    }
    let is_review = comment.starts_with("*解析") || comment.starts_with('#');
    let first = score.map(|score| Evaluation { is_review, ..Evaluation::new(score) });
    turn.evaluation = turn.evaluation.take().or(first);
    let Some(evaluation) = &mut turn.evaluation else { return false };
    evaluation.depth = evaluation.depth.or(depth);
    evaluation.nodes = evaluation.nodes.or(nodes);
    if evaluation.pv.is_empty() {
        evaluation.pv = line.unwrap_or_default();
    }
    is_evaluation
}

fn leading_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.split(|symbol: char| !symbol.is_ascii_digit() && !"+-".contains(symbol))
        .next()?
        .parse()
        .ok()
}

fn read_score(text: &str) -> Option<ScoreValue> {
    let mates = [("+詰", ScoreValue::MateIn(0)), ("-詰", ScoreValue::MatedIn(0))];
    let mate = mates.iter().find(|(word, _)| text.starts_with(word));
    mate.map(|&(_, score)| score).or_else(|| leading_number(text).map(score::from_number))
}

fn read_mate(text: &str) -> Option<ScoreValue> {
    split_side(text).map(|(winner, _)| [ScoreValue::MateIn(0), ScoreValue::MatedIn(0)][winner])
}

/// As much of a line as can be followed. Some programs begin it with the move played.
fn read_line(draft: &Draft, mut text: &str) -> Vec<Move> {
    let mut table = draft.table().clone();
    let just_moved = !table.setup.side_to_move;
    let mut written = std::iter::from_fn(|| Written::take(&mut text)).peekable();
    if written
        .next_if(|first| first.mover == Some(just_moved))
        .is_some_and(|first| first.to.is_some_and(|to| Some(to) != table.last_square))
    {
        return Vec::new();
    }
    let play = |written: Written| {
        let mover = table.setup.side_to_move;
        written.resolve(&table, mover).ok().inspect(|&mv| table.play(mover, mv))
    };
    written.map_while(play).collect()
}

/// ShogiGUI's form for a player's own search, whose line begins with the move played.
pub(super) fn write(position: &Position, turn: &Turn, evaluation: &Evaluation) -> String {
    let line = [&[turn.mv], &evaluation.pv[..]].concat();
    spell("対局", turn.time.unwrap_or_default(), evaluation, Record::new(position.clone(), &line))
}

/// ShogiGUI's form for the first engine's best line in `position`.
pub(super) fn write_analysis(position: &Position, analysis: &Evaluation) -> String {
    let line = Record::new(position.clone(), &analysis.pv);
    spell("解析 0  候補1", analysis.time.unwrap_or_default(), analysis, line)
}

fn spell(kind: &str, time: Duration, evaluation: &Evaluation, line: Record) -> String {
    let tenths = time.as_millis() / 100;
    let mut words =
        vec![format!("**{kind} 時間 {:02}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)];
    words.extend(evaluation.depth.map(|depth| format!("深さ {depth}")));
    words.extend(evaluation.nodes.map(|nodes| format!("ノード数 {nodes}")));
    words.push(format!("評価値 {} 読み筋", score::to_number(evaluation.score)));
    let mut previous = None;
    for (position, turn) in line.legal_turns() {
        let name = japanese::name_with_origin(&position, turn.mv, previous.replace(turn.mv));
        words.push(format!("{}{name}", japanese::mark(turn.mover)));
    }
    words.join(" ")
}
