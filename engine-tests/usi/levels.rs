//! The weaker levels, and the varied opening.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::support::{self, Engine};
use crate::{DECLARES, MATE_IN_ONE, assert_plays};

fn first_moves(engine: &mut Engine, limits: &str) -> BTreeSet<String> {
    let mut play = |_| {
        engine.send("usinewgame");
        let answer = engine.search("startpos", limits);
        assert_plays("startpos", &answer);
        assert!(answer.lines.iter().all(|line| !line.contains(" multipv 2 ")), "{answer:#?}");
        answer.best
    };
    // The rarest of the first moves comes once in a dozen games.
    (0..250).map(&mut play).collect()
}

#[test]
fn openings_vary_on_a_clock_but_not_at_fixed_nodes() {
    let mut engine = Engine::start();
    assert!(first_moves(&mut engine, "movetime 5").len() > 1);
    assert_eq!(first_moves(&mut engine, "nodes 2000").len(), 1);
    engine.set("Level", "1");
    assert!(first_moves(&mut engine, "byoyomi 60000").len() > 2);
    assert_eq!(first_moves(&mut engine, "nodes 2000").len(), 1);
}

#[test]
fn the_weakest_level_takes_a_win_and_analyses_at_full_strength() {
    let mut engine = Engine::start();
    engine.set("Level", "1");
    for _ in 0..20 {
        assert_eq!(engine.search(MATE_IN_ONE, "byoyomi 60000").best, "G*5b");
        assert_eq!(engine.search(DECLARES, "byoyomi 60000").best, "win");
    }
    engine.send("position startpos\ngo infinite");
    engine.read_through("info depth 6 ");
}

#[test]
fn a_level_does_not_weaken_any_kind_of_analysis() {
    for (name, value, limits) in [
        ("ConsiderationMode", "true", "depth 6"),
        ("MultiPV", "2", "depth 6"),
        ("MultiPV", "1", "depth 6 searchmoves 7g7f 2g2f 9i9h"),
    ] {
        let [weak, full] = ["3", "10"].map(|level| {
            let mut engine = Engine::start();
            engine.set("Level", level);
            engine.set(name, value);
            let answer = engine.search("startpos", limits);
            (answer.number("depth"), answer.number("nodes"), answer.best)
        });
        assert_eq!(weak, full, "{name} {value}, {limits}");
        assert_eq!(weak.0, 6);
    }
}

#[test]
fn a_lapse_is_no_reason_to_resign() {
    let mut engine = Engine::start();
    engine.set("Level", "1");
    engine.set("ResignValue", "1000");
    let even = "startpos moves 6i7h 8b6b 2g2f 4a3b 4g4f 3c3d 4i3h 9c9d 5i6i";
    assert!((0..100).all(|_| engine.search(even, "byoyomi 60000").best != "resign"));
}

#[test]
fn no_level_completes_a_perpetual_check() {
    #[derive(Deserialize)]
    struct Case {
        id: String,
        position: String,
        moves: Vec<String>,
    }
    let mut cases: Vec<Case> = support::cases("search.jsonl");
    cases
        .retain(|case| case.id.starts_with("perp-checker") || case.id.starts_with("perp-quickest"));
    assert_eq!(cases.len(), 3);
    let mut engine = Engine::start();
    for level in 1..=5 {
        engine.set("Level", &level.to_string());
        for case in cases.iter().cycle().take(60) {
            let best = engine.search(&case.position["position ".len()..], "byoyomi 60000").best;
            assert!(!case.moves.contains(&best), "level {level}: {}", case.id);
        }
    }
}
