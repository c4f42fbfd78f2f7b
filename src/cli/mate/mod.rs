//! `tachiai mate`.

mod json;
mod problem;

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, ensure};

use self::json::Source;
use self::problem::Problem;
use super::games::Skipped;
use super::interrupt::Interrupt;
use super::rule_flags::RuleFlags;
use super::time::milliseconds;
use super::unused_flags::GivenFlags;
use super::{games, output, progress};
use crate::i18n::Language;
use crate::mate::{SolveOptions, Solver};
use crate::record::{Entry, GameLine, Record, begins_usi};
use crate::system::resources::{fit_memory, require_memory};

const DEFAULT_HASH_MB: usize = 1024;

/// Solve mate problems (tsume), in which the side to move checks until it mates
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tachiai mate '3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1'
  tachiai mate problem.kif --lang ja --composers --time 1m")]
pub(super) struct Arguments {
    /// A file of records, - for standard input, or an SFEN with any moves
    #[arg(value_name = "FILE|SFEN", required = true)]
    problem: Vec<PathBuf>,
    /// Solve the position after this many of the moves [default: all, or 0 if they are a solution]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// The side to move, which is in check, defends. This goes without saying if the other has no king
    #[arg(long)]
    defender: bool,
    /// The time for each problem. Ctrl-C also ends it, with the best mate so far
    #[arg(long, default_value = "10s", value_parser = milliseconds)]
    time: u32,
    /// Take the first mate found, without looking for the shortest
    #[arg(long)]
    any: bool,
    /// Count as composers do, without futile interpositions
    #[arg(long)]
    composers: bool,
    /// The most memory for the transposition table [default: 1024, or less if that is not free]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// English with USI moves, or Japanese with Japanese notation
    #[arg(long, default_value = "en", value_parser = super::language::parser())]
    lang: Language,
    /// Print a JSON object for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub(super) fn warn_of_unused(&self, flags: &GivenFlags) {
        flags.warn_unless(!self.json, &["lang"], "on JSON");
        self.rules.warn_of_tie();
    }

    pub(super) fn run(mut self) -> anyhow::Result<()> {
        let hash_mb = *self.hash.get_or_insert_with(default_hash_mb);
        require_memory(hash_mb, 0).context("--hash")?;
        let words: Vec<_> = self.problem.iter().map(|word| word.to_string_lossy()).collect();
        let (text, interrupt) = (words.join(" "), Interrupt::new()?);
        if !is_position(&text) {
            ensure!(words.len() == 1, "expected one file, or an SFEN");
            return self.solve_file(&self.problem[0], &interrupt);
        }
        let line: GameLine = text.parse()?;
        line.replay(self.rules.rules())?;
        let game = self.problem_in(&line.into())?;
        output::print([interrupt.deferring(|cancel| self.solve(&game, None, cancel))?])
    }

    fn solve_file(&self, path: &Path, interrupt: &Interrupt) -> anyhow::Result<()> {
        let (file, mut skipped) = (&path.to_string_lossy(), Skipped::default());
        for entry in games::read(path)? {
            ensure!(!interrupt.has_come(), "interrupted with problems left");
            let problem = entry.and_then(|Entry { record, line, .. }| {
                let game = self.problem_in(&record).with_context(|| format!("{file}:{line}"))?;
                Ok((game, Source { file, line }))
            });
            match problem {
                Ok((game, source)) => {
                    let answer =
                        interrupt.deferring(|cancel| self.solve(&game, Some(source), cancel))?;
                    if let unread @ Err(_) = writeln!(io::stdout(), "{answer}") {
                        return output::printed(unread);
                    }
                }
                Err(fault) => skipped.add(fault),
            }
        }
        skipped.conclude()
    }

    fn solve(
        &self,
        problem: &Problem,
        source: Option<Source>,
        cancel: &AtomicBool,
    ) -> anyhow::Result<String> {
        let options = SolveOptions {
            shortest: !self.any,
            ignore_futile_drops: self.composers,
            defender_first: problem.defender_first,
            ..SolveOptions::default()
        };
        let (started, bar) = (Instant::now(), progress::bar("Solving", self.time.into()));
        let mut solver = Solver::new(&problem.game, options, self.hash.unwrap_or(DEFAULT_HASH_MB))?;
        let answer = solver.solve(&mut |progress| {
            let ms = started.elapsed().as_millis() as u64;
            if ms >= bar.position() + 100 {
                bar.set_position(ms);
                let found = progress.mate.map(|mate| format!(", mate in {}", mate.plies));
                bar.set_message(format!("{} nodes{}", progress.nodes(), found.unwrap_or_default()));
            }
            let is_over = ms >= self.time.into() || cancel.load(Ordering::Relaxed);
            if is_over { Break(()) } else { Continue(()) }
        });
        bar.finish_and_clear();
        Ok(if self.json {
            json::to_json(problem, source, &answer, solver.progress().nodes(), started.elapsed())
        } else {
            self.lang.mate_answer(&problem.game, &answer)
        })
    }

    fn problem_in(&self, record: &Record) -> anyhow::Result<Problem> {
        let ply = self.ply.unwrap_or_else(|| problem::usual_ply(record));
        if self.ply.is_none() && !self.json && !record.turns.is_empty() {
            let total = record.turns.len();
            output::note(format_args!(
                "Solving after {ply} of the {total} moves; --ply chooses another position."
            ));
        }
        Problem::new(record, ply, self.rules.rules(), self.defender)
    }
}

/// An SFEN with a faulty board is still known by its side to move.
fn is_position(text: &str) -> bool {
    let has_side = matches!(text.split_whitespace().nth(1), Some("b" | "w"));
    (begins_usi(text) || has_side) && !Path::new(text).exists()
}

fn default_hash_mb() -> usize {
    let (hash_mb, shortage) = fit_memory(DEFAULT_HASH_MB);
    if let Some(error) = shortage {
        output::note(format_args!("the table is lowered to {hash_mb} MB: {error}"));
    }
    hash_mb
}
