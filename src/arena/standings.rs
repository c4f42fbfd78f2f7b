//! The running totals of a match. They do not depend on the order in which games end.

use std::collections::HashSet;
use std::time::Duration;

use twox_hash::XxHash64;

use super::finished_game::FinishedGame;
use super::{Config, Match};
use crate::report::{EndReason, SCORE_HISTORY_POINTS};
use crate::rules::Outcome;
use crate::statistics::{Pentanomial, Sprt, SprtStatus, Tally};
use crate::system::shard::Shard;

/// Every figure is from the first engine's side.
#[derive(Default)]
pub(crate) struct Standings {
    pub(super) score: Tally,
    /// The games won by each colour.
    pub(super) color_wins: [u64; 2],
    pub(super) pairs: Pentanomial,
    /// The commonest first.
    pub(super) reasons: Vec<EndReason>,
    /// Games without a result.
    pub(super) replays: usize,
    /// Indexed by engine.
    pub(super) usages: [Usage; 2],
    sprt: Option<Sprt>,
    /// The pairs that the SPRT has seen: from the first on, without a gap, up to its decision.
    /// Taking them as they end would favour short games and make the decision a matter of timing.
    pub(super) sprt_pairs: Pentanomial,
    /// The half points of each game, in order.
    results: Vec<[Option<u8>; 2]>,
    game_hashes: HashSet<u64>,
    are_identical: bool,
}

/// What an engine has used.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) answers: u64,
    pub(super) time: Duration,
    pub(super) longest: Duration,
    pub(super) nodes: u64,
}

impl Standings {
    pub(super) fn new(config: &Config<Match>) -> Self {
        let sprt = config.kind.sprt.filter(|_| config.shard == Shard::WHOLE);
        Self {
            sprt,
            are_identical: config.game.engines[0].is_identical_to(&config.game.engines[1]),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, game: &FinishedGame) {
        count(&mut self.score, game.half_points());
        if let Outcome::Win(winner) = game.result {
            self.color_wins[winner] += 1;
        }
        self.add_reason(game);
        self.add_result(game);
        self.replays += game.replayed.len();
        // With colours swapped the same moves are a new result, unless the engines are alike.
        let seed = u64::from(game.first_is_black && !self.are_identical);
        self.game_hashes.insert(XxHash64::oneshot(seed, game.line.to_string().as_bytes()));
        for (engine, info) in game.attempts().flat_map(|(_, it)| it.infos_by_engine()) {
            let usage = &mut self.usages[engine];
            usage.answers += 1;
            usage.time = usage.time.saturating_add(info.time());
            usage.longest = usage.longest.max(info.time());
            usage.nodes = usage.nodes.saturating_add(info.nodes.unwrap_or(0));
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.score.games()
    }

    /// The time that both engines have spent thinking.
    pub(crate) fn thinking_time(&self) -> Duration {
        self.usages[0].time.saturating_add(self.usages[1].time)
    }

    /// How many games repeat another move for move.
    pub(super) fn repeats(&self) -> u64 {
        self.games() - self.game_hashes.len() as u64
    }

    pub(super) fn sprt_status(&self) -> Option<SprtStatus> {
        self.sprt.map(|sprt| sprt.status(&self.sprt_pairs))
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt_status().is_some_and(|status| status.decision.is_some())
    }

    /// The score after every so many games, ending with the last.
    pub(super) fn score_history(&self) -> Vec<Tally> {
        let step = self.games().div_ceil(SCORE_HISTORY_POINTS as u64);
        let mut score = Tally::default();
        let results = self.results.iter().flatten().flatten().zip(1..);
        let points = results.filter_map(|(&half_points, games)| {
            count(&mut score, half_points);
            (games % step == 0 || games == self.games()).then_some(score)
        });
        points.collect()
    }

    fn add_reason(&mut self, game: &FinishedGame) {
        let reason = game.reason;
        let known = self.reasons.iter().position(|row| row.reason == reason);
        let row = known.unwrap_or_else(|| {
            self.reasons.push(EndReason { reason, tally: Tally::default() });
            self.reasons.len() - 1
        });
        count(&mut self.reasons[row].tally, game.half_points());
        self.reasons.sort_by_key(|EndReason { reason, tally }| {
            (std::cmp::Reverse(tally.games()), reason.name())
        });
    }

    fn add_result(&mut self, game: &FinishedGame) {
        let index = game.number as usize - 1;
        self.results.resize(self.results.len().max(index / 2 + 1), [None; 2]);
        self.results[index / 2][index % 2] = Some(game.half_points());
        if let Some(half_points) = self.pair(index / 2) {
            self.pairs.0[half_points] += 1;
        }
        while let Some(half_points) = self.pair(self.sprt_pairs.pairs() as usize)
            && !self.is_decided()
        {
            self.sprt_pairs.0[half_points] += 1;
        }
    }

    /// The half points of a pair, once both its games are in.
    fn pair(&self, index: usize) -> Option<usize> {
        let [first, second] = *self.results.get(index)?;
        Some(usize::from(first? + second?))
    }
}

fn count(tally: &mut Tally, half_points: u8) {
    *[&mut tally.losses, &mut tally.draws, &mut tally.wins][usize::from(half_points)] += 1;
}
