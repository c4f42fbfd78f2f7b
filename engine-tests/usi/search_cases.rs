//! Positions where only knowing the rules finds the move.

use serde::Deserialize;

use crate::board;
use crate::support::{self, Engine};

/// Less than a second's worth on one thread.
const NODES: u32 = 300_000;

#[derive(Deserialize)]
struct Case {
    id: String,
    rules: String,
    position: String,
    expect: Expect,
    moves: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Expect {
    BestMove,
    Avoid,
}

#[test]
fn every_case_is_solved() {
    let cases: Vec<Case> = support::cases("search.jsonl");
    assert!(cases.len() >= 29);
    let mut engine = Engine::start();
    let mut failures = Vec::new();
    for case in cases {
        let position = case.position.trim_start_matches("position ");
        engine.set("Rules", &case.rules);
        engine.send("usinewgame");
        let best = engine.search(position, &format!("nodes {NODES}")).best;
        let is_legal = best.parse().is_ok_and(|mv| board(position).try_play(mv).is_ok());
        let is_solved = match case.expect {
            Expect::BestMove => case.moves.contains(&best),
            Expect::Avoid => is_legal && !case.moves.contains(&best),
        };
        if !is_solved {
            failures.push(format!("{}: {best}", case.id));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
