//! `tachiai grow`.

mod gate;

use std::path::PathBuf;

use anyhow::ensure;
use clap::value_parser;
use twox_hash::XxHash64;

use self::gate::GateFlags;
use super::datagen::{self, FormatFlag, SearchFlags};
use super::destination::ForceFlag;
use super::interrupt::Interrupt;
use super::output;
use super::rule_flags::RuleFlags;
use super::threads::Threads;
use super::train::{self, TrainingFlags};
use crate::engine::NetworkOptions;
use crate::native::Machine;
use crate::nnue::features::FeatureSet;
use crate::overwrite::Guard;
use crate::statistics::Tally;
use crate::train::datagen::{DatagenConfig, SearchLimit};
use crate::train::rounds::{Rounds, Start, Verdict};
use crate::train::trainer::{Teachers, identify_network};

const SHAPE_HELP: &str = "The kind of network [default: as in --from, or else kpshm]";
const EXAMPLES: &str = "\
Examples:
  tachiai grow --out mine
  tachiai grow --from built-in --games 100000 --rate 0.0001 --rounds 10 --out better
Run it again to resume after an interruption, or with more --rounds.";

/// Grow a network in rounds of self-play, training and a match against the best so far
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("shape", |shape| shape.help(SHAPE_HELP)))]
pub(super) struct Arguments {
    /// The folder for every round; its nn.bin is the best network so far
    #[arg(long, value_name = "DIR", default_value = "grown")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
    /// The network to start from, or `built-in` [default: one learnt from random play]
    #[arg(long, value_name = "NN.BIN")]
    from: Option<PathBuf>,
    /// How many rounds, counting those that the folder holds
    #[arg(long, value_name = "N", default_value_t = 3)]
    rounds: u16,
    /// The random seed, for the games, the training and the matches' openings
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    threads: Threads,
    /// How many games of self-play in each round
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..))]
    #[arg(help_heading = "Self-play")]
    games: u32,
    #[command(flatten, next_help_heading = "Self-play")]
    search: SearchFlags,
    #[command(flatten)]
    format: FormatFlag,
    /// Train on the games of this many of the latest rounds
    #[arg(long, value_name = "ROUNDS", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    #[arg(help_heading = "Training")]
    window: u16,
    #[command(flatten, next_help_heading = "Training")]
    training: TrainingFlags,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.rules.warn_of_tie();
        self.threads.pool()?.install(|| self.grow())
    }

    fn grow(&self) -> anyhow::Result<()> {
        // A teacher that cannot be read should not show only after a round's self-play.
        let teachers = self.training.teachers()?;
        let mut rounds = self.open(&teachers)?;
        let interrupt = Interrupt::new()?;
        let guard = self.guard();
        rounds.check_publishable(&guard)?;
        let mut best = rounds.publish(&guard)?;
        for round in rounds.verdicts().len() + 1..=self.rounds.into() {
            // A request to end may have come just as the last match did.
            ensure!(!interrupt.has_come(), "interrupted; the same command resumes the run");
            output::log(format_args!("Round {round} of {}", self.rounds))?;
            self.make_network(&rounds, round, &teachers)?;
            let score = interrupt.deferring(|cancel| {
                self.gate.play(&rounds, round, &self.rules, self.seed(round), cancel)
            })?;
            rounds.finish(score)?;
            best = rounds.publish(&guard)?;
        }
        for (verdict, round) in rounds.verdicts().iter().zip(1..) {
            output::log(describe(verdict, round))?;
        }
        output::log(format_args!("{} is the network of round {}", best.display(), rounds.best()))
    }

    fn guard(&self) -> Guard {
        self.force.guard(self.training.network_files(self.from.as_deref()))
    }

    /// Opens the folder, and sees that round 0 has its network.
    fn open(&self, teachers: &Teachers) -> anyhow::Result<Rounds> {
        // The flags are checked first, since the folder is tied to this --from once it is made.
        let from = self.from.as_deref().map(train::load).transpose()?;
        self.training.config(from.as_ref(), FeatureSet::KpsHm, self.seed)?;
        let network = from.map(|file| file.to_bytes());
        let start = match &network {
            None => Start::Nothing,
            Some(_) if self.from.as_deref().is_some_and(train::is_built_in) => Start::BuiltIn,
            Some(bytes) => Start::Network(XxHash64::oneshot(0, bytes)),
        };
        let rounds = Rounds::open(&self.out, start)?;
        let path = rounds.network(0);
        match network {
            // Once a candidate is the best, earlier rounds may have been deleted.
            _ if path.exists() || rounds.best() > 0 => {}
            Some(bytes) => self.guard().write(&path, &bytes, identify_network)?,
            None => self.make_network(&rounds, 0, teachers)?,
        }
        Ok(rounds)
    }

    /// Has the best network play, and trains it further on the games. Round 0 has only random play.
    fn make_network(
        &self,
        rounds: &Rounds,
        round: usize,
        teachers: &Teachers,
    ) -> anyhow::Result<()> {
        let out = rounds.network(round);
        let seed = self.seed(round);
        if out.exists() {
            return train::load(&out).map(drop);
        }
        let best = (round > 0).then(|| rounds.network(rounds.best()));
        let initial = best.as_deref().map(train::load).transpose()?;
        let training = self.training.config(initial.as_ref(), FeatureSet::KpsHm, seed)?;
        let config = DatagenConfig {
            games: 0..self.games.into(),
            is_shard: false,
            seed: seed.into(),
            limit: if best.is_some() { self.search.limit() } else { SearchLimit::Random },
            rules: self.rules.rules(),
            evaluator: NetworkOptions { path: best, ..NetworkOptions::default() }.load(&Machine)?,
            format: self.format.format(),
        };
        datagen::generate(&config, &rounds.data(round))?;
        let data = rounds.window(round, self.window.into());
        train::fit(&training, &data, teachers, initial.as_ref(), &out, &self.guard())
    }

    /// Each round needs games of its own, even when the best network has not changed.
    fn seed(&self, round: usize) -> u32 {
        XxHash64::oneshot(self.seed.into(), &(round as u64).to_le_bytes()) as u32
    }
}

fn describe(verdict: &Verdict, round: usize) -> String {
    let Tally { wins, draws, losses } = verdict.score;
    let word = if verdict.accepted { "accepted" } else { "rejected" };
    format!("Round {round}: +{wins} ={draws} -{losses}, {word}")
}
