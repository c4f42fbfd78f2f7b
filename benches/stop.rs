//! How soon `stop` is answered, amid commands in random order and at random moments.
//!
//! `cargo bench --bench stop`

mod support;

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use support::Engine;

const COMMANDS: &str = include_str!("../positions/commands.usi");
const SEARCHES: [&str; 4] = ["go infinite", "go ponder", "go byoyomi 9000", "go mate infinite"];
const STOPS: usize = 2000;

fn main() -> Result<()> {
    let mut random = StdRng::seed_from_u64(1);
    let mut engine = Engine::start(Path::new(env!("CARGO_BIN_EXE_tachiai")), &[])?;
    let mut waits = Vec::new();
    for _ in 0..STOPS {
        for _ in 0..random.random_range(0..8) {
            let command = COMMANDS.lines().filter(|&it| it != "isready").choose(&mut random);
            engine.send(command.unwrap_or_default())?;
        }
        engine.ask("stop\nisready", "readyok")?;
        engine.send(SEARCHES.choose(&mut random).unwrap_or(&"go"))?;
        thread::sleep(Duration::from_micros(random.random_range(0..40_000)));
        // `readyok` follows the answer, whichever kind that is and whenever it came.
        waits.push(1e3 * engine.ask("stop\nisready", "readyok")?.1);
    }
    waits.sort_by(f64::total_cmp);
    let [median, rare, longest] = [STOPS / 2, STOPS * 99 / 100, STOPS - 1].map(|rank| waits[rank]);
    println!(
        "{STOPS} stops: median {median:.1} ms, 99% within {rare:.1} ms, longest {longest:.1} ms"
    );
    Ok(())
}
