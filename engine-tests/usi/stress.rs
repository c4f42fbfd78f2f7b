//! Commands in random order and at random moments.

use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::count_answers;
use crate::support::Engine;

const COMMANDS: &str = include_str!("../../positions/commands.usi");

#[test]
fn every_go_and_every_isready_gets_exactly_one_answer() {
    for seed in 0..4 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut engine = Engine::start();
        let (mut unanswered, mut unready) = (0, 0);
        for _ in 0..600 {
            let command = COMMANDS.lines().choose(&mut random).unwrap();
            engine.send(command);
            unanswered += usize::from(command.starts_with("go"));
            unready += usize::from(command == "isready");
            if random.random_ratio(1, 3) {
                thread::sleep(Duration::from_micros(random.random_range(0..4000)));
            }
            // Whatever came before, nothing is owed after a `stop`.
            if command == "stop" {
                engine.send("isready");
                let lines: Vec<_> =
                    (0..=unready).flat_map(|_| engine.read_through("readyok")).collect();
                assert_eq!(count_answers(&lines), unanswered, "seed {seed}: {lines:#?}");
                (unanswered, unready) = (0, 0);
            }
        }
        let lines = engine.finish();
        assert_eq!(count_answers(&lines), unanswered, "seed {seed}: {lines:#?}");
        assert_eq!(lines.iter().filter(|line| *line == "readyok").count(), unready);
    }
}
