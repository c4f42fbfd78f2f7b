//! Writing comments so that they read back as comments.

use super::evaluation::EvaluationComment;
use super::model::Line;
use super::{Turn, kif, one_line};

/// The lines of `comments`. One that could pass for an ending is escaped with a space.
pub(super) fn lines(comments: &[String]) -> impl Iterator<Item = String> {
    let lines = comments.iter().flat_map(|comment| comment.split('\n'));
    lines.map(|line| escape_if(one_line(line.trim_end()), kif::is_closing_comment))
}

/// The [`lines`] of a move's comments, none of which can pass for its evaluation either.
pub(super) fn on_turn(turn: &Turn) -> impl Iterator<Item = String> {
    lines(&turn.comments).enumerate().map(|(index, line)| {
        let belongs = |it: EvaluationComment| it.belongs_to(turn.evaluation.as_ref(), index == 0);
        escape_if(line, |line| EvaluationComment::parse(line).is_some_and(belongs))
    })
}

/// The comments that follow the last of the `legal` moves that were written of `line`.
pub(super) fn closing(line: Line, legal: usize) -> impl Iterator<Item = String> {
    let illegal = line.turns.get(legal).map(|turn| format!("反則手 (illegal move): {}", turn.mv));
    illegal.into_iter().chain(line.ending.into_iter().flat_map(|ending| lines(&ending.comments)))
}

fn escape_if(line: String, is_special: impl Fn(&str) -> bool) -> String {
    if is_special(&line) { format!(" {line}") } else { line }
}
