//! Seeded games that repeat themselves, for property tests.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Game, Rules};
use crate::board::{Move, Position};

/// Bare positions, where both sides can check and shuffle for ever.
const STARTS: [&str; 3] = [
    "7k1/9/R8/9/9/9/8r/9/1K7 b - 1",
    "8k/9/6+R2/9/9/9/3+b5/9/K8 w - 1",
    "4k4/9/9/2+B6/9/9/9/9/9 b - 1",
];

/// A game that favours checks and positions seen before, with its positions.
pub(crate) fn repetitive_game(rules: Rules, rng: &mut impl RngExt) -> (Game, Vec<Position>) {
    let mut game = Game::new(STARTS.choose(rng).unwrap().parse().unwrap(), rules);
    let mut line = vec![game.position().clone()];
    let check_weight = *[1.0, 300.0].choose(rng).unwrap();
    while game.verdict().is_none() && line.len() < 400 {
        let weight = |&mv: &Move| {
            let next = game.position().after(mv);
            let is_known = line.iter().any(|seen| seen.key() == next.key());
            let check = if next.in_check() { check_weight } else { 1.0 };
            check * if is_known { 60.0 } else { 1.0 }
        };
        let mv = *game.position().legal_moves().choose_weighted(rng, weight).unwrap();
        game.play(mv).unwrap();
        line.push(game.position().clone());
    }
    (game, line)
}
