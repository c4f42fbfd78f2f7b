//! Statistics: a match's score, its Elo difference and SPRT, a tournament's ratings, and speeds.

mod elo;
mod pentanomial;
mod ratings;
mod sprt;
mod tally;

#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use elo::{Elo, Interval};
pub(crate) use pentanomial::Pentanomial;
pub(crate) use ratings::Ratings;
pub(crate) use sprt::{Sprt, SprtDecision, SprtStatus};
pub(crate) use tally::Tally;

pub(crate) fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}
