//! What a match's results show: the score, an Elo difference, and a sequential test.

mod pairs;

pub(crate) use pairs::{Pentanomial, Sprt};

/// Counts of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Tally {
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points won, in percent of those played for; 50 before any game.
    pub(crate) fn percent(&self) -> f64 {
        50.0 + 50.0 * self.lead() / self.games().max(1) as f64
    }

    pub(crate) fn lead(&self) -> f64 {
        self.wins as f64 - self.losses as f64
    }
}

/// An Elo difference. Any of its numbers may be infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elo {
    pub(crate) estimate: f64,
    /// At 95% confidence.
    pub(crate) interval: Interval,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SprtStatus {
    /// The Elo differences of H0 and H1.
    pub(crate) hypotheses: Interval,
    /// The log-likelihood ratio.
    pub(crate) llr: f64,
    /// The ratios at which the test stops.
    pub(crate) bounds: Interval,
    pub(crate) decision: Option<SprtDecision>,
}

/// The hypothesis that a sequential test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtDecision {
    H0,
    H1,
}
