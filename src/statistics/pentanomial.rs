//! The pentanomial model: the scores of pairs of games, and their likelihood.
//!
//! The two games of a pair share an opening, so the pair is the independent trial. The Elo
//! interval and the SPRT both come from one likelihood. Unlike the normal approximation, to which it
//! tends, that still means something when every pair has ended alike.

use super::{Elo, Interval, elo};

/// Half the 95th percentile of chi-squared with one degree of freedom.
pub(super) const LIKELIHOOD_DROP_95: f64 = 3.841_459 / 2.0;

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pentanomial(pub(crate) [u32; 5]);

impl Pentanomial {
    pub(crate) fn pairs(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The difference in logistic Elo with its 95% interval.
    pub(crate) fn elo(&self) -> Option<Elo> {
        let total: f64 = self.outcomes().map(|(score, count)| score * count).sum();
        let mean = (self.pairs() > 0).then(|| total / f64::from(self.pairs()))?;
        let is_plausible = |score| self.log_likelihood(score) > -LIKELIHOOD_DROP_95;
        let [low, high] =
            [0.0, 1.0].map(|end| if end == mean { end } else { bisect(mean, end, is_plausible) });
        let [estimate, low, high] = [mean, low, high].map(elo::from_score);
        Some(Elo { estimate, interval: Interval { low, high } })
    }

    /// The log-likelihood of the best distribution whose mean is `score`, less that of the best
    /// of all. It is found through its dual, which has one variable: a Lagrange multiplier.
    pub(super) fn log_likelihood(&self, score: f64) -> f64 {
        let gaps = || self.outcomes().map(|(outcome, count)| (outcome - score, count));
        let slope =
            |lambda: f64| gaps().map(|(gap, n)| n * gap / (1.0 + lambda * gap)).sum::<f64>();
        let lambda = bisect(1.0 / (score - 1.0), 1.0 / score, |lambda| slope(lambda) > 0.0);
        -gaps().map(|(gap, count)| count * (lambda * gap).ln_1p()).sum::<f64>()
    }

    /// Each score per game that has occurred, with how often.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = (0..).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(half_points, count)| (f64::from(half_points) / 4.0, f64::from(count)))
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}
