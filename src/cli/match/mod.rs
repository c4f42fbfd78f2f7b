//! `tachiai match`.

mod endings;
mod engines;
mod progress;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::interrupt::Interrupt;
use super::output::{self, note};
use super::rule_flags::RuleFlags;
use super::threads;
use super::time::milliseconds;
use crate::arena::{
    EngineConfig, Folder, GameConfig, Launcher, MAX_GAMES, MatchConfig, Openings, Runner, Summary,
};
use crate::board::Handicap;
use crate::record::{Format, one_line};
use crate::statistics::Sprt;
use crate::system::shard::Shard;
use endings::EndingFlags;
use engines::EngineFlags;
use progress::Progress;

const DEFAULT_GAMES: u32 = 10;
const DEFAULT_SPRT_GAMES: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  tachiai match
  tachiai match --engine ./new --engine ./old --time 10s --inc 100ms --sprt 0,10 --out test
  tachiai match --engine self --engine gpsusi arg=-N arg=1 stop-after=100ms --movetime 100ms
  tachiai match --merge shard-1 shard-2 --out whole";

/// Play a match: self-play, or any two USI engines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many games to play [default: 10, or up to 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// The match's folder; the same command resumes it [default: match-1, match-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads::count())]
    concurrency: u16,
    /// USI positions, one a line, each played with both colours [default: a built-in set]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start from a handicap, such as bishop or two-pieces, which the engines give in turn
    #[arg(long, value_name = "PIECES", conflicts_with = "openings", value_parser = handicap)]
    handicap: Option<Handicap>,
    /// Shuffle the openings
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run an SPRT between ELO0 and ELO1, and stop when it decides; ALPHA and BETA default to 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The format of the games' records: KIF in Shift_JIS, KIF in UTF-8, or CSA
    #[arg(long, default_value = "kif")]
    #[arg(value_parser = PossibleValuesParser::new(["kif", "kifu", "csa"]).try_map(|it| it.parse::<Format>()))]
    format: Format,
    /// Play only the Ith of N parts of the match, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play nothing, but gather these folders' games in --out
    #[arg(long, value_name = "DIR", num_args = 1.., requires = "out", conflicts_with_all = ["engine", "games", "shard", "sprt"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    engines: EngineFlags,
    /// The time margin: how far an engine may overrun its time
    #[arg(long, value_name = "TIME", default_value = "250ms", value_parser = milliseconds, help_heading = "Limits")]
    margin: u32,
    /// How long an engine may take to get ready, or over a move that has no time limit
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = milliseconds, help_heading = "Limits")]
    timeout: u32,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    endings: EndingFlags,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match &self.out {
            Some(out) if !self.merge.is_empty() => merge(&self.merge, out),
            _ => Interrupt::new()?.deferring(|cancel| self.play(cancel)),
        }
    }

    fn play(&self, cancel: &AtomicBool) -> anyhow::Result<()> {
        let (runner, config) = self.set_up(cancel)?;
        let mut folder = match &self.out {
            Some(path) => Folder::open(path, &config)?,
            None => Folder::open_numbered(&config)?,
        };
        let mut progress = Progress::new(&folder);
        if runner.will_repeat(&config) {
            let games = runner.openings.games_per_cycle();
            note(format!(
                "Warning: the openings last for {games} games; later ones may repeat them"
            ));
        }
        let earlier = folder.standings().thinking_time();
        let played = runner.play(&mut folder, move |standings| progress.show(standings));
        let cost = progress::runner_cost(folder.standings().thinking_time() - earlier);
        played.and(finish(&folder, cost))?;
        ensure!(folder.unplayed().is_empty(), "interrupted; the same command resumes the match");
        Ok(())
    }

    /// Checks all that the user gave, engines included, before anything is written.
    fn set_up<'a>(&self, cancel: &'a AtomicBool) -> anyhow::Result<(Runner<'a>, MatchConfig)> {
        let (preset, rules) = (self.rules.preset(), self.rules.rules());
        let mut engines = self.engines.engines()?;
        let mut openings = match &self.openings {
            Some(path) => Openings::read(path, rules)?,
            None => {
                Openings::built_in(self.handicap, rules, engines[0].is_identical_to(&engines[1]))
            }
        };
        if let Some(seed) = self.seed {
            openings.shuffle(seed);
        }
        let timeout = Duration::from_millis(self.timeout.into());
        let launcher = Launcher::new((preset, rules), timeout, cancel)?;
        engines.iter_mut().try_for_each(|engine| check_engine(&launcher, engine))?;
        if engines[0].name == engines[1].name {
            engines.iter_mut().zip(1..).for_each(|(it, number)| it.name += &format!(" ({number})"));
        }
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let config = MatchConfig {
            games: self.games.unwrap_or(default_games),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            game: GameConfig {
                engines,
                preset,
                rules,
                openings: openings.set(),
                margin_ms: self.margin,
                adjudication: self.endings.adjudication(),
                replays: self.endings.replays(),
            },
            sprt: self.sprt,
            record_format: self.format,
        };
        Ok((Runner { launcher, openings, concurrency: self.concurrency.into() }, config))
    }
}

/// Starts an engine once, names it if the user has not, and points out what may be mistakes.
fn check_engine(launcher: &Launcher, engine: &mut EngineConfig) -> anyhow::Result<()> {
    let info = launcher.check(engine)?;
    let name = [&engine.name, &info.name].into_iter().find(|name| !name.is_empty());
    engine.name = one_line(&format!("{:.100}", name.unwrap_or(&engine.program)));
    for string in &info.info_strings {
        note(format!("{} says: {}", engine.name, one_line(string)));
    }
    for (option, _) in &engine.options {
        if !info.options.iter().any(|known| known.name.eq_ignore_ascii_case(option)) {
            note(format!("Warning: {} does not declare the option {option}", engine.name));
        }
    }
    Ok(())
}

fn merge(sources: &[PathBuf], out: &Path) -> anyhow::Result<()> {
    let (folder, duplicates) = Folder::merge(sources, out)?;
    if duplicates > 0 {
        note(format!(
            "Warning: left out {duplicates} game(s) whose numbers another folder has too"
        ));
    }
    let missing = folder.unplayed().len();
    if missing > 0 {
        note(format!("Warning: {missing} of the {} games are missing", folder.config().games));
    }
    finish(&folder, None)
}

/// Writes the report and prints the summary. Either may fail without the other.
fn finish(folder: &Folder, cost: Option<String>) -> anyhow::Result<()> {
    let report = folder.write_report();
    let summary = Summary { config: folder.config(), standings: folder.standings() }.to_string();
    summary.lines().chain(cost.as_deref()).try_for_each(output::log)?;
    output::log(format_args!("Report: {}", report?.display()))
}

fn handicap(name: &str) -> Result<Handicap, String> {
    let names: Vec<_> = Handicap::ALL.iter().map(ToString::to_string).collect();
    name.parse().map_err(|_| format!("expected one of {}", names.join(", ")))
}
