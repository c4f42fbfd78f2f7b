//! Mate problems solved beside KomoringHeights, each solver on one thread and both at once:
//! `cargo bench --bench mate_peer -- KOMORING_HEIGHTS PROBLEMS.tsv`.

mod support;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use support::Engine;
use tachiai::board::Position;

#[derive(Parser)]
struct Arguments {
    /// A build of KomoringHeights
    peer: PathBuf,
    /// A file with an SFEN, a length and a name on each line, between tabs
    problems: PathBuf,
    /// The milliseconds for each problem
    #[arg(long, default_value_t = 10_000)]
    ms: u32,
    /// Each solver's table, in megabytes
    #[arg(long, default_value = "1024")]
    hash: String,
    /// The build of tachiai to time
    #[arg(long, default_value = env!("CARGO_BIN_EXE_tachiai"))]
    tachiai: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// A length, `nomate` or `timeout`, and the seconds that it took.
type Attempt = (String, f64);

fn main() -> Result<()> {
    let Arguments { peer, problems, ms, hash, tachiai, .. } = Arguments::parse();
    let text = fs::read_to_string(&problems).with_context(|| problems.display().to_string())?;
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
    let solve_all = |program: &Path, first_proof_only| -> Result<Vec<Attempt>> {
        let options = [("Threads", "1"), ("USI_Hash", &hash), first_proof_only];
        let mut engine = Engine::start(program, &options)?;
        rows.iter().map(|row| solve(&mut engine, row[0], ms)).collect()
    };
    let (ours, theirs) = thread::scope(|scope| {
        let theirs = scope.spawn(|| solve_all(&peer, ("PostSearchLevel", "None")));
        (solve_all(&tachiai, ("MateShortest", "false")), theirs.join().expect("it does not panic"))
    });
    let (ours, theirs) = (ours?, theirs?);
    for ((row, ours), theirs) in rows.iter().zip(&ours).zip(&theirs) {
        let name = row.get(2).unwrap_or(&row[0]);
        println!("{name}\t{}\t{:.2}\t{}\t{:.2}", ours.0, ours.1, theirs.0, theirs.1);
    }
    for (name, attempts) in [("tachiai", ours), ("the peer", theirs)] {
        let count = |word| attempts.iter().filter(|attempt| attempt.0 == word).count();
        let (refuted, unsolved) = (count("nomate"), count("timeout"));
        let mated = attempts.iter().filter(|attempt| attempt.0.parse::<u32>().is_ok()).count();
        let seconds: f64 = attempts.iter().map(|attempt| attempt.1).sum();
        println!("{name}: {mated} mates, {refuted} nomate, {unsolved} timeouts, {seconds:.0} s");
    }
    Ok(())
}

/// A line counts only if it replays as checks that end in mate.
fn solve(engine: &mut Engine, sfen: &str, ms: u32) -> Result<Attempt> {
    engine.ask("isready", "readyok")?;
    let go = format!("usinewgame\nposition sfen {sfen}\ngo mate {ms}");
    let (answer, seconds) = engine.ask(&go, "checkmate")?;
    let words: Vec<_> = answer.lines().last().unwrap_or_default().split(' ').skip(1).collect();
    if let [word @ ("nomate" | "timeout")] = words[..] {
        return Ok((word.to_owned(), seconds));
    }
    let mut position: Position = sfen.parse()?;
    let mut only_checks = true;
    for (word, ply) in words.iter().zip(1..) {
        position = position.try_play(word.parse()?).with_context(|| sfen.to_owned())?;
        only_checks &= position.in_check() || ply % 2 == 0;
    }
    ensure!(!words.is_empty(), "an empty line for {sfen}");
    let mates = only_checks && position.legal_moves().is_empty();
    Ok((format!("{}{}", words.len(), if mates { "" } else { " (does not replay)" }), seconds))
}
