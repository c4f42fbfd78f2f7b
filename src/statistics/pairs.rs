//! Elo and the sequential test, from the scores of pairs of games.
//!
//! The two games of a pair share an opening, so the pair is the independent trial. Interval and
//! test both come from one likelihood. Unlike the normal approximation, to which it tends, that
//! still means something when every pair has ended alike.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Elo, Interval, SprtDecision, SprtStatus};

/// Half the 95th percentile of chi-squared with one degree of freedom.
const LIKELIHOOD_DROP_95: f64 = 3.841_459 / 2.0;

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
            [0.0, 1.0].map(|end| if end == mean { end } else { edge(mean, end, is_plausible) });
        Some(Elo { estimate: elo(mean), interval: Interval { low: elo(low), high: elo(high) } })
    }

    /// The log-likelihood of the best distribution whose mean is `score`, less that of the best
    /// of all. It is found through its dual, which has one variable: the constraint's multiplier.
    fn log_likelihood(&self, score: f64) -> f64 {
        let gaps = || self.outcomes().map(|(outcome, count)| (outcome - score, count));
        let slope = |tilt: f64| gaps().map(|(gap, n)| n * gap / (1.0 + tilt * gap)).sum::<f64>();
        let tilt = edge(1.0 / (score - 1.0), 1.0 / score, |tilt| slope(tilt) > 0.0);
        -gaps().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum::<f64>()
    }

    /// Each score per game that has occurred, with how often.
    fn outcomes(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = (0..).zip(self.0).filter(|&(_, count)| count > 0);
        seen.map(|(half_points, count)| (f64::from(half_points) / 4.0, f64::from(count)))
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`.
fn edge(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A generalised sequential probability ratio test between two differences in logistic Elo.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    beta: f64,
}

impl Sprt {
    pub(crate) fn status(&self, pairs: &Pentanomial) -> SprtStatus {
        let Self { elo0, elo1, alpha, beta } = *self;
        let [h0, h1] = [elo0, elo1].map(|elo| pairs.log_likelihood(expected_score(elo)));
        let (llr, low, high) = (h1 - h0, (beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln());
        let accepts_h0 = (llr <= low).then_some(SprtDecision::H0);
        SprtStatus {
            hypotheses: Interval { low: elo0, high: elo1 },
            llr,
            bounds: Interval { low, high },
            decision: accepts_h0.or((llr >= high).then_some(SprtDecision::H1)),
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA"),
        };
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err("ELO0 must be less than ELO1, and both within 1000 of zero");
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err("ALPHA and BETA must lie between 0 and 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn sprt(text: &str) -> Sprt {
        text.parse().unwrap()
    }

    /// The figures are from the tests of fastchess (github.com/Disservin/fastchess, 74deac23).
    #[test]
    fn agrees_with_fastchess() {
        for (pairs, estimate, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let Elo { estimate: ours, interval } = Pentanomial(pairs).elo().unwrap();
            assert!((ours - estimate).abs() < 0.01, "{ours}");
            assert!(((interval.high - interval.low) / 2.0 - error).abs() < 0.1, "{interval:?}");
        }
        for (pairs, hypotheses, llr) in [
            ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
            ([871, 26175, 55983, 26678, 821], "0,2", -4.98),
        ] {
            let ours = sprt(hypotheses).status(&Pentanomial(pairs)).llr;
            assert!((ours - llr).abs() < 0.01, "{ours}");
        }
    }

    #[test]
    fn uniform_results_still_give_a_bound() {
        let sweep = Pentanomial([0, 0, 0, 0, 10]).elo().unwrap();
        assert_eq!([sweep.estimate, sweep.interval.high], [f64::INFINITY; 2]);
        assert!((sweep.interval.low - elo((-LIKELIHOOD_DROP_95 / 10.0).exp())).abs() < 0.01);
        let rout = Pentanomial([10, 0, 0, 0, 0]).elo().unwrap();
        assert!((rout.interval.high + sweep.interval.low).abs() < 0.01);
        let level = Pentanomial([0, 0, 10, 0, 0]).elo().unwrap();
        assert!(level.estimate == 0.0 && level.interval.high > 50.0, "{level:?}");
        assert!(Pentanomial::default().elo().is_none());
    }

    /// Adds a pair on an opening that favours one colour, between engines `elo` apart.
    fn play_pair(pairs: &mut Pentanomial, elo: f64, random: &mut StdRng) {
        let bias = random.random_range(0.0..0.3);
        let half_points = [bias, -bias].map(|bias| {
            let luck = expected_score(elo) + bias - random.random::<f64>();
            usize::from(luck > -0.03) + usize::from(luck > 0.03)
        });
        pairs.0[half_points[0] + half_points[1]] += 1;
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let random = &mut StdRng::seed_from_u64(1);
        for size in [20, 200] {
            let hits = (0..2000).filter(|_| {
                let mut pairs = Pentanomial::default();
                (0..size).for_each(|_| play_pair(&mut pairs, 40.0, random));
                let Interval { low, high } = pairs.elo().unwrap().interval;
                (low..high).contains(&40.0)
            });
            let hits = hits.count();
            assert!((1860..=1940).contains(&hits), "{hits} of 2000 at {size} pairs");
        }
    }

    #[test]
    fn the_test_errs_5_times_in_100() {
        let (test, random) = (sprt("0,30"), &mut StdRng::seed_from_u64(2));
        for (truth, wrong) in [(0.0, SprtDecision::H1), (30.0, SprtDecision::H0)] {
            let errors = (0..1000).filter(|_| {
                let mut pairs = Pentanomial::default();
                let decision = std::iter::repeat(()).find_map(|()| {
                    play_pair(&mut pairs, truth, random);
                    test.status(&pairs).decision
                });
                decision == Some(wrong)
            });
            let errors = errors.count();
            assert!((25..=70).contains(&errors), "{errors} of 1000 at {truth} Elo");
        }
    }
}
