//! How games ended, and with what result for one side.

use std::cmp::Reverse;

use crate::report::EndReason;
use crate::rules::Reason;
use crate::statistics::Tally;

/// The commonest first.
#[derive(Default)]
pub(super) struct Endings(pub(super) Vec<EndReason>);

impl Endings {
    pub(super) fn add(&mut self, reason: Reason, half_points: u8) {
        let rows = &mut self.0;
        let row = rows.iter().position(|row| row.reason == reason).unwrap_or_else(|| {
            rows.push(EndReason { reason, tally: Tally::default() });
            rows.len() - 1
        });
        rows[row].tally.count(half_points);
        rows.sort_by_key(|row| (Reverse(row.tally.games()), row.reason.name()));
    }

    /// The games that ended through a fault of the loser's, and not by play.
    pub(super) fn forfeits(&self) -> Tally {
        use Reason::{EngineFailure, FailedDeclaration, IllegalMove, TimeLoss};
        let is_fault = |row: &&EndReason| {
            matches!(row.reason, TimeLoss | IllegalMove(_) | FailedDeclaration | EngineFailure)
        };
        self.0.iter().filter(is_fault).map(|row| row.tally).sum()
    }

    /// As text, under the headings of the wins, the draws and the losses.
    pub(super) fn table(&self, [wins, draws, losses]: [&str; 3]) -> String {
        let rows =
            self.0.iter().map(|EndReason { reason, tally: Tally { wins, draws, losses } }| {
                let name = match reason {
                    Reason::IllegalMove(foul) => format!("{} ({})", reason.name(), foul.name()),
                    _ => reason.name().to_owned(),
                };
                format!("{name:34}{wins:7}{draws:7}{losses:7}\n")
            });
        format!("{:34}{wins:>7}{draws:>7}{losses:>7}\n{}", "Ending", rows.collect::<String>())
    }
}
