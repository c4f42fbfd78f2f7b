//! What can be concluded from a score.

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
