//! Commands in random order and at random moments.

use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::Engine;
use crate::{DECLARES, MATE_IN_ONE, MATED, count_answers};

const COMMANDS: &[&str] = &[
    "usi",
    "isready",
    "usinewgame",
    "stop",
    "stop",
    "ponderhit",
    "ponderhit btime 0 wtime 0 byoyomi 5",
    "gameover draw",
    "go",
    "go infinite",
    "go ponder",
    "go ponder btime 10 wtime 10 binc 5 winc 5",
    "go depth 3",
    "go nodes 500",
    "go byoyomi 3",
    "go btime -1 wtime x searchmoves 7g7f",
    "go mate 10",
    "go mate infinite",
    "setoption name Level value 1",
    "setoption name Level value 10",
    "setoption name BookFile value no such book",
    "setoption name Threads value 1",
    "setoption name Threads value 3",
    "setoption name USI_Hash value 1",
    "setoption name USI_Hash value 4",
    "setoption name MultiPV value 1",
    "setoption name MultiPV value 600",
    "setoption name Rules value try",
    "setoption name Rules value jsa",
    "setoption name MaxMovesToDraw value 4",
    "setoption name ConsiderationMode value true",
    "setoption name EvalDir value no such folder",
    "setoption name EvalDir value <empty>",
    "setoption name EvalDir",
    "d",
    "eval",
    "",
    "nonsense",
];

const POSITIONS: &[&str] =
    &["startpos", "startpos moves 7g7f 3c3d 8h2b+", "sfen bad", MATE_IN_ONE, MATED, DECLARES];

#[test]
fn every_go_and_every_isready_gets_exactly_one_answer() {
    for seed in 0..4 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut engine = Engine::start();
        let (mut unanswered, mut unready) = (0, 0);
        for _ in 0..500 {
            if random.random_ratio(1, 6) {
                engine.send(format!("position {}", POSITIONS.choose(&mut random).unwrap()));
            }
            let command = *COMMANDS.choose(&mut random).unwrap();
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
