//! What KIF and CSA have no words for, kept in comment lines that other programs skip.

use super::text::one_line;
use super::{Cause, Record, StatedRules, kif};
use crate::rules::{Outcome, Reason};

const PREFIX: &str = "tachiai:";

pub(super) enum Note {
    PliesBefore(u32),
    Ending(Outcome, Cause),
    Rules(StatedRules),
}

impl Note {
    /// The note in a comment, if it is one that this version knows.
    pub(super) fn read(comment: &str) -> Option<Self> {
        match comment.strip_prefix(PREFIX)?.split_whitespace().collect::<Vec<_>>()[..] {
            ["plies_before", plies] => plies.parse().ok().map(Self::PliesBefore),
            ["ending", outcome, cause] => {
                Some(Self::Ending(Outcome::from_name(outcome)?, read_cause(cause)?))
            }
            [key, value] => StatedRules::from_note(key, value).map(Self::Rules),
            _ => None,
        }
    }
}

/// A foul of no known kind is left to the end word, which says as much.
fn read_cause(name: &str) -> Option<Cause> {
    let reason = || serde_json::from_value(serde_json::json!({ "reason": name })).ok();
    let stated = name.parse().ok().map(Reason::IllegalMove).or_else(reason).map(Cause::Stated);
    stated.or([Cause::Disconnection, Cause::Unstated].into_iter().find(|it| it.name() == name))
}

/// The notes on the rules, and on moves before the start, which count toward the move limit.
pub(super) fn on_start(record: &Record) -> impl Iterator<Item = String> {
    let plies = record.start.plies();
    let notes = record.rules.notes().chain((plies > 0).then(|| format!("plies_before {plies}")));
    notes.map(|note| format!("{PREFIX}{note}"))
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

/// Each line of `comments`, spaced so that none can pass for an evaluation or an ending.
pub(super) fn comment_lines(comments: &[String]) -> impl Iterator<Item = String> {
    let lines = comments.iter().flat_map(|comment| comment.split('\n'));
    let lines = lines.map(|line| one_line(line.trim_end()));
    let is_special = |line: &str| line.starts_with(['*', '#']) || kif::is_closing_comment(line);
    lines.map(move |line| if is_special(&line) { format!(" {line}") } else { line })
}
