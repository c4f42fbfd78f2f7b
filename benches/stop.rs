//! How soon `stop` is answered, amid commands in random order and at random moments.
//!
//! `cargo bench --bench stop`

mod support;

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use support::Engine;

const COMMANDS: &str = include_str!("../positions/commands.usi");
const SEARCHES: [(&str, &str); 4] = [
    ("go infinite", "bestmove"),
    ("go ponder", "bestmove"),
    ("go byoyomi 9000", "bestmove"),
    ("go mate infinite", "checkmate"),
];
const STOPS: usize = 2000;

fn main() -> Result<()> {
    let mut random = StdRng::seed_from_u64(1);
    let mut engine = Engine::start(Path::new(env!("CARGO_BIN_EXE_tachiai")), &[])?;
    let mut waits = Vec::new();
    for _ in 0..STOPS {
        engine.send(&commands(&mut random, |command| command != "isready"))?;
        engine.ask("stop\nisready", "readyok")?;
        // These are left for the search itself to apply.
        engine.send(&commands(&mut random, |command| command.starts_with("setoption")))?;
        let (search, answer) = SEARCHES[random.random_range(0..SEARCHES.len())];
        engine.send(search)?;
        thread::sleep(Duration::from_micros(random.random_range(0..40_000)));
        waits.push(1e3 * engine.ask("stop", answer)?.1);
    }
    waits.sort_by(f64::total_cmp);
    let [median, rare, longest] = [STOPS / 2, STOPS * 99 / 100, STOPS - 1].map(|rank| waits[rank]);
    println!(
        "{STOPS} stops: median {median:.1} ms, 99% within {rare:.1} ms, longest {longest:.1} ms"
    );
    Ok(())
}

/// A few random lines, of those that `allow` passes.
fn commands(random: &mut StdRng, allow: impl Fn(&str) -> bool) -> String {
    let count = random.random_range(0..8);
    let lines = (0..count).filter_map(|_| COMMANDS.lines().choose(random));
    lines.filter(|line| allow(line)).collect::<Vec<_>>().join("\n")
}
