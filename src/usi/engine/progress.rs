//! The search's reports as `info` lines.

use std::time::Duration;

use super::commentary::LineEnd;
use super::options::Options;
use crate::record::EndWord;
use crate::rules::Game;
use crate::search::{Bound, Line, Report, ScoreValue};
use crate::usi::protocol::{Go, Info, Reply, Score};

pub(super) struct Progress {
    interval: Duration,
    next_due: Duration,
    is_analysis: bool,
    shows_bounds: bool,
    shows_end_words: bool,
    last_end: Option<LineEnd>,
}

impl Progress {
    pub(super) fn new(go: &Go, options: &Options) -> Self {
        let is_analysis = go.infinite || options.consideration_mode.is_on();
        let interval_ms = if is_analysis { 0 } else { options.pv_interval_ms.value };
        Self {
            interval: Duration::from_millis(interval_ms),
            next_due: Duration::ZERO,
            is_analysis,
            shows_bounds: options.shows_bounds.is_on(),
            shows_end_words: options.consideration_mode.is_on(),
            last_end: None,
        }
    }

    /// What to write while the search runs. In a game that is little, because a frontend that
    /// falls behind in reading charges the wait to the engine.
    pub(super) fn update(&mut self, game: &Game, report: &Report) -> Vec<Reply> {
        let is_exact = report.lines.iter().all(|line| line.bound == Bound::Exact);
        if report.elapsed < self.next_due || !(is_exact || self.shows_bounds) {
            return Vec::new();
        }
        self.next_due = report.elapsed + self.interval;
        self.describe(game, report)
    }

    /// Every line of `report`; in analysis, after any news of how the best one ends.
    pub(super) fn describe(&mut self, game: &Game, report: &Report) -> Vec<Reply> {
        let best = report.lines.first().filter(|_| self.is_analysis);
        let end = best.and_then(|line| LineEnd::of(game, line));
        let news = end.filter(|_| end != self.last_end);
        self.last_end = end;
        news.map(Reply::note).into_iter().chain(self.ranks(game, report)).collect()
    }

    /// The lines before `bestmove`. Clients take the score from the very last, so with several
    /// ranks the best is written once more.
    pub(super) fn conclude(&self, game: &Game, report: &Report) -> Vec<Reply> {
        let end = LineEnd::of(game, &report.lines[0]).map(Reply::note);
        let best_again = self.ranks(game, report).take(usize::from(report.lines.len() > 1));
        end.into_iter().chain(self.ranks(game, report)).chain(best_again).collect()
    }

    fn ranks(&self, game: &Game, report: &Report) -> impl Iterator<Item = Reply> {
        (1..).zip(&report.lines).map(move |(rank, line)| {
            Reply::Info(Info {
                depth: Some(report.depth),
                selective_depth: Some(report.selective_depth),
                multi_pv: Some(rank),
                score: Some(line.value().into()),
                bound: Some(line.bound),
                hashfull: Some(report.hashfull),
                pv: line.moves.clone(),
                pv_end: self.end_word(game, line).map(|word| word.to_string()),
                ..Info::of_effort(report.nodes, report.elapsed)
            })
        })
    }

    /// A PV begins with the answer, so a declaration made at once is always written.
    fn end_word(&self, game: &Game, line: &Line) -> Option<EndWord> {
        let is_wanted = self.shows_end_words || line.moves.is_empty();
        is_wanted.then(|| LineEnd::of(game, line)?.word())?
    }
}

impl From<ScoreValue> for Score {
    fn from(value: ScoreValue) -> Self {
        match value {
            ScoreValue::Centipawns(value) => Self::Centipawns(value),
            ScoreValue::MateIn(plies) => Self::MateIn(Some(plies)),
            ScoreValue::MatedIn(plies) => Self::MatedIn(Some(plies)),
        }
    }
}
