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

/// Between two engines, the joint fit must come to fastchess's figures too.
#[test]
fn the_ratings_of_two_engines_are_their_elo_difference() {
    let ratings = Ratings::fit(2, [([0, 1], Pentanomial([332, 433, 498, 333, 334]))]);
    let Elo { estimate, interval } = ratings.difference(0, 1).unwrap();
    assert!((estimate + 8.64).abs() < 0.01, "{estimate}");
    assert!((interval.high - estimate - 10.33).abs() < 0.02, "{interval:?}");
}

#[test]
fn a_rating_s_interval_holds_the_truth_95_times_in_100() {
    const TRUTH: [f64; 5] = [0.0, 30.0, -50.0, 120.0, 60.0];
    let random = &mut StdRng::seed_from_u64(3);
    let all_play_all = (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
    let all_play_all: Vec<_> = all_play_all.collect();
    for (schedule, size) in
        [&all_play_all, &all_play_all[..4]].iter().flat_map(|it| [(it, 5), (it, 50)])
    {
        let tournaments = (0..1000).map(|_| {
            let pairings = schedule.iter().map(|&[first, second]| {
                let mut pairs = Pentanomial::default();
                (0..size).for_each(|_| play_pair(&mut pairs, TRUTH[first] - TRUTH[second], random));
                ([first, second], pairs)
            });
            let ratings = Ratings::fit(5, pairings);
            let hits = [(1, 0), (2, 0), (3, 0), (3, 4)].into_iter().filter(|&(engine, other)| {
                let Interval { low, high } = ratings.difference(engine, other).unwrap().interval;
                (low..high).contains(&(TRUTH[engine] - TRUTH[other]))
            });
            hits.count()
        });
        let hits: usize = tournaments.sum();
        println!("{hits} of 4000 in {} pairings of {size} pairs", schedule.len());
        assert!((3740..=3920).contains(&hits), "{hits} of 4000");
    }
}

/// Most pairings end in a sweep, as those of a ladder of levels do.
#[test]
fn the_intervals_of_a_lopsided_tournament_are_not_too_narrow() {
    let (random, truth) = (&mut StdRng::seed_from_u64(4), |engine: usize| 300.0 * engine as f64);
    let tournaments = (0..1000).map(|_| {
        let all_play_all = (0..5).flat_map(|first| (first + 1..5).map(move |it| [first, it]));
        let pairings = all_play_all.map(|[first, second]| {
            let (mut pairs, chance) =
                (Pentanomial::default(), expected_score(truth(first) - truth(second)));
            let mut game = || 2 * usize::from(random.random_bool(chance));
            (0..10).for_each(|_| pairs.0[game() + game()] += 1);
            ([first, second], pairs)
        });
        let ratings = Ratings::fit(5, pairings);
        let hits = (1..5).filter(|&engine| {
            let Interval { low, high } = ratings.difference(engine, 0).unwrap().interval;
            (low..high).contains(&truth(engine))
        });
        hits.count()
    });
    let hits: usize = tournaments.sum();
    println!("{hits} of 4000");
    assert!(hits >= 3760);
}

#[test]
fn the_fit_settles_for_the_largest_and_most_uneven_tournaments() {
    let sweep = Pentanomial([0, 0, 0, 0, 1]);
    let ladder = (0..64).flat_map(|first| (first + 1..64).map(move |it| ([first, it], sweep)));
    let ratings = Ratings::fit(64, ladder);
    assert!((1..64).all(|it| ratings.difference(it - 1, it).unwrap().estimate > 0.0));

    let many = Pentanomial([250_000, 0, 1_000_000, 0, 1_000_000]);
    let ratings = Ratings::fit(4, [([0, 1], many), ([1, 2], many), ([2, 3], sweep)]);
    let (joint, alone) = (ratings.difference(0, 1).unwrap(), many.elo().unwrap());
    assert!((joint.interval.high - alone.interval.high).abs() < 0.01, "{joint:?} {alone:?}");
}

#[test]
fn ratings_claim_no_more_than_the_games_show() {
    let (sweep, level) = (Pentanomial([0, 0, 0, 0, 10]), Pentanomial([0, 0, 10, 0, 0]));
    let ratings = Ratings::fit(5, [([0, 1], sweep), ([1, 2], level), ([3, 4], level)]);
    let Interval { low, high } = ratings.difference(2, 0).unwrap().interval;
    assert!(low == f64::NEG_INFINITY && (-300.0..0.0).contains(&high), "{low} to {high}");
    let Elo { estimate, interval } = ratings.difference(1, 2).unwrap();
    assert!(estimate.abs() < 0.01 && (40.0..80.0).contains(&interval.high), "{interval:?}");
    assert!(ratings.difference(3, 0).is_none());
    assert!(Ratings::fit(3, []).difference(1, 0).is_none());

    let circle = Ratings::fit(3, [([0, 1], sweep), ([1, 2], sweep), ([2, 0], sweep)]);
    let Elo { estimate, interval } = circle.difference(1, 0).unwrap();
    assert!(estimate.abs() < 0.01 && interval.high.is_finite(), "{interval:?}");
}
