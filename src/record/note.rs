//! What KIF and CSA have no words for, kept in comment lines that other programs skip.

use super::{Cause, Record};
use crate::rules::Reason;

const PREFIX: &str = "tachiai:";

/// The note on a start position that has moves behind it, which count toward the move limit.
pub(super) fn on_start(record: &Record) -> Option<String> {
    let plies = record.start.plies();
    (plies > 0).then(|| format!("{PREFIX}plies_before {plies}"))
}

/// The note on the exact ending, such as `tachiai:ending white adjudication`.
pub(super) fn on_ending(record: &Record) -> Option<String> {
    let ending = record.ending.as_ref()?;
    let cause = match ending.cause {
        Cause::Stated(Reason::IllegalMove(foul)) => foul.name(),
        cause => cause.name(),
    };
    Some(format!("{PREFIX}ending {} {cause}", ending.outcome?.name()))
}

/// The comments that follow the last of `legal` moves written.
pub(super) fn closing_comments(record: &Record, legal: usize) -> Vec<String> {
    let illegal = record.turns.get(legal).map(|turn| format!("反則手 (illegal move): {}", turn.mv));
    let comments = record.ending.iter().flat_map(|ending| ending.comments.iter().cloned());
    illegal.into_iter().chain(comments).collect()
}

/// `text` with nothing that could start a new line of a record.
pub(super) fn one_line(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}'),
        " ",
    )
}

/// Each line of `comments`, spaced so that none can pass for an evaluation, which begins with `*`.
pub(super) fn comment_lines(comments: &[String]) -> impl Iterator<Item = String> {
    let lines = comments.iter().flat_map(|comment| comment.split('\n'));
    let lines = lines.map(|line| one_line(line.trim_end()));
    lines.map(|line| if line.starts_with('*') { format!(" {line}") } else { line })
}
