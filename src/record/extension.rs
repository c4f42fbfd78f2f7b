//! What KIF and CSA have no words for, kept in `tachiai:` comments that other programs skip.

use super::{Cause, Ending, Record, StatedRules};
use crate::rules::{Outcome, Reason};

const PREFIX: &str = "tachiai:";

pub(super) enum Extension {
    PliesBefore(u32),
    Ending(Outcome, Cause),
    Rules(StatedRules),
}

impl Extension {
    /// The extension in a comment, if it is one that this version knows.
    pub(super) fn read(comment: &str) -> Option<Self> {
        match comment.strip_prefix(PREFIX)?.split_whitespace().collect::<Vec<_>>()[..] {
            ["plies_before", plies] => plies.parse().ok().map(Self::PliesBefore),
            ["ending", outcome, cause] => {
                Some(Self::Ending(Outcome::from_name(outcome)?, read_cause(cause)?))
            }
            [key, value] => StatedRules::from_extension(key, value).map(Self::Rules),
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

/// Those on the rules, and on moves before the start, which count toward the move limit.
pub(super) fn on_start(record: &Record) -> impl Iterator<Item = String> {
    let plies = record.start.plies();
    let plies_before = (plies > 0).then(|| format!("plies_before {plies}"));
    record.rules.extensions().chain(plies_before).map(|text| format!("{PREFIX}{text}"))
}

/// The one on the exact ending, such as `tachiai:ending white adjudication`.
pub(super) fn on_ending(ending: &Ending) -> Option<String> {
    let cause = match ending.cause {
        Cause::Stated(Reason::IllegalMove(foul)) => foul.name(),
        cause => cause.name(),
    };
    Some(format!("{PREFIX}ending {} {cause}", ending.outcome?.name()))
}
