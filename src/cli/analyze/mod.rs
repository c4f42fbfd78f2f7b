//! `tachiai analyze`.

mod kif;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use clap::value_parser;

use super::network::NetworkFlags;
use super::rule_flags::RuleFlags;
use super::threads::Threads;
use super::time::milliseconds;
use super::unused_flags::GivenFlags;
use super::{games, output, progress};
use crate::engine::{Limits, SearcherPool};
use crate::i18n::Language;
use crate::judge::Judgement;
use crate::record::{Entry, Format, Record};
use crate::report::{GamesPage, ShownGame};
use crate::review::{Curve, Review, Reviewer};
use crate::search::Clock;

const DEFAULT_NODES: u64 = 300_000;

/// Review a game: evaluations, mistakes, missed mates and missed chances under the rules
#[derive(clap::Args)]
#[command(mut_arg("preset", RuleFlags::help_for_records))]
#[command(after_help = "Examples:
  tachiai analyze game.kif --html review.html
  tachiai analyze game.csa --movetime 2s --lang ja --kif reviewed.kif")]
pub(super) struct Arguments {
    /// A record in KIF, KI2, CSA or USI text, or - for standard input
    file: PathBuf,
    /// Which of the file's games to review, if it has several
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// List every move, not only those with remarks
    #[arg(long, conflicts_with = "json")]
    all: bool,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
    /// Also write the game, with the analysis as comments, to this .kif or .kifu file
    #[arg(long, value_name = "FILE")]
    kif: Option<PathBuf>,
    /// Also write a viewer for the review to this file
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
    /// The language of the remarks
    #[arg(long, default_value = "en", value_parser = super::language::parser())]
    lang: Language,
    /// Nodes for each position [default: 300000, unless another limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Time for each position, such as 500ms or 2s
    #[arg(long, value_name = "TIME", value_parser = milliseconds)]
    movetime: Option<u32>,
    #[command(flatten)]
    threads: Threads,
    /// The size of each thread's transposition table
    #[arg(long, value_name = "MB", default_value_t = 32)]
    hash: usize,
    #[command(flatten)]
    network: NetworkFlags,
    /// The lead in centipawns that wins 73% of games; the default fits the built-in network
    #[arg(long, value_name = "CP", default_value_t = Curve::BUILT_IN_SCALE)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    win_scale: u16,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    pub(super) fn warn_of_unused(&self, flags: &GivenFlags) {
        let has_words = !self.json || self.kif.is_some() || self.html.is_some();
        flags.warn_unless(has_words, &["lang"], "on JSON");
    }

    pub(super) fn run(self) -> anyhow::Result<()> {
        self.threads.pool()?.install(|| self.analyze())
    }

    fn analyze(&self) -> anyhow::Result<()> {
        let kif = self.kif.as_deref().map(|path| self.check_kif(path).map(|it| (path, it)));
        let kif = kif.transpose()?;
        self.html.as_deref().map_or(Ok(()), output::check_page)?;
        let Entry { record, line, .. } = self.read_game()?;
        let judgement = Judgement::new(&record, self.rules.stated());
        let (file, rules) = (self.file.to_string_lossy(), judgement.rules.rules);
        self.rules.warn_of_tie_under(rules.agreed_count);

        let bar = progress::bar("Reviewing", record.legal_turns().count() as u64 + 1);
        let outcome = judgement.verdict.outcome;
        let review = self.reviewer()?.review(&record, rules, outcome, &|| bar.inc(1));
        bar.finish_and_clear();
        let review = review.with_context(|| file.to_string())?;

        // Each output is tried whatever became of the others, since a review takes long to redo.
        let printed = if self.json {
            output::print([serde_json::to_string(&review.to_json(judgement.to_json(&file, line)))?])
        } else {
            output::print(self.summary(&judgement, &review))
        };
        let annotated = kif.map_or(Ok(()), |(path, format)| {
            let record = Record { rules: judgement.rules.in_full(), ..record.clone() };
            output::write(path, &kif::annotate(&review, record, self.lang).to_bytes(format))
        });
        let shown = self.html.as_deref().map_or(Ok(()), |path| {
            let mut game = ShownGame::judged(file.to_string(), &judgement, self.lang);
            game.explanation = review.overview(self.lang);
            game.explanation.push(judgement.explain_rules(self.lang));
            game.review = Some(review);
            let page = GamesPage { language: self.lang, games: vec![game], total_games: 1 };
            output::write(path, page.html().as_bytes())
        });
        printed.and(annotated).and(shown)
    }

    fn check_kif(&self, path: &Path) -> anyhow::Result<Format> {
        output::check_kif(path, &self.file, "review", kif::has_annotated)
    }

    fn read_game(&self) -> anyhow::Result<Entry> {
        let (mut games, file) = (games::read(&self.file)?, self.file.display());
        let number = self.game.map_or(1, NonZeroUsize::get);
        let game =
            games.nth(number - 1).with_context(|| format!("{file} has no game {number}"))??;
        if self.game.is_none() && games.next().is_some() {
            bail!("{file} has more than one game; choose one with --game");
        }
        Ok(game)
    }

    fn reviewer(&self) -> anyhow::Result<Reviewer> {
        let time = self.movetime.map(|ms| Duration::from_millis(ms.into()));
        let is_limited = self.depth.is_some() || time.is_some();
        let nodes = self.nodes.or((!is_limited).then_some(DEFAULT_NODES));
        let clock = time.map(|time| Clock { move_time: Some(time), ..Clock::default() });
        let limits = Limits { nodes, depth: self.depth, clock, ..Limits::default() };
        let searchers = SearcherPool::new(&self.network.evaluator()?, self.hash)?;
        Ok(Reviewer { searchers, limits, curve: Curve { scale: self.win_scale } })
    }

    fn summary(&self, judgement: &Judgement, review: &Review) -> Vec<String> {
        let mut lines = Vec::from_iter(judgement.players(self.lang));
        lines.extend(judgement.explain(self.lang).into_iter().take(1));
        lines.push(judgement.explain_rules(self.lang));
        lines.push(String::new());
        lines.extend(summary::summary(review, self.all, self.lang));
        lines
    }
}
