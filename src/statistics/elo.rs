//! Differences in logistic Elo.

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

pub(super) fn from_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
