//! What counts show: a speed, a match's score, an Elo difference, and a sequential test.

mod findings;
mod pairs;
mod tally;

use std::time::Duration;

pub(crate) use findings::{Elo, Interval, SprtDecision, SprtStatus};
pub(crate) use pairs::{Pentanomial, Sprt};
pub(crate) use tally::Tally;

pub(crate) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}
