//! From a score to the chance of winning.

use crate::search::ScoreValue;

/// The logistic curve `1 / (1 + exp(-centipawns / scale))`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub(crate) scale: u16,
}

impl Curve {
    /// Fitted to the built-in network's own games by `cargo bench --bench win_rate`.
    pub(crate) const BUILT_IN_SCALE: u16 = 500;

    /// The expected score, from 0 to 1, of the side that `value` speaks for. A draw is a half.
    pub(super) fn win_rate(self, value: ScoreValue) -> f64 {
        match value {
            ScoreValue::Centipawns(lead) => {
                1.0 / (1.0 + (-f64::from(lead) / f64::from(self.scale)).exp())
            }
            ScoreValue::MateIn(_) => 1.0,
            ScoreValue::MatedIn(_) => 0.0,
        }
    }
}
