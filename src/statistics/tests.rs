//! Elo and the SPRT, against published figures and by simulation.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::elo::{self, expected_score};
use super::pentanomial::LIKELIHOOD_DROP_95;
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
    let all_won = Pentanomial([0, 0, 0, 0, 10]).elo().unwrap();
    assert_eq!([all_won.estimate, all_won.interval.high], [f64::INFINITY; 2]);
    assert!(
        (all_won.interval.low - elo::from_score((-LIKELIHOOD_DROP_95 / 10.0).exp())).abs() < 0.01
    );
    let all_lost = Pentanomial([10, 0, 0, 0, 0]).elo().unwrap();
    assert!((all_lost.interval.high + all_won.interval.low).abs() < 0.01);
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
fn the_sprt_errs_5_times_in_100() {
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
