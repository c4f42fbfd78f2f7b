//! What a match's results show: the score, an Elo difference, and a sequential test.

mod findings;
mod pairs;
mod tally;

pub(crate) use findings::{Elo, Interval, SprtDecision, SprtStatus};
pub(crate) use pairs::{Pentanomial, Sprt};
pub(crate) use tally::Tally;
