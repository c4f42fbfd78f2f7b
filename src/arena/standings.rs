//! The running totals of a match. They do not depend on the order in which games end.

use std::collections::HashSet;
use std::time::Duration;

use twox_hash::XxHash64;

use super::Terms;
use super::played::Played;
use crate::report::{COURSE_POINTS, EndReason};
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
    test: Option<Sprt>,
    /// The pairs that the test has seen: those from the first on, without a gap, up to its decision.
    /// Taking them as they end would favour short games and make the decision a matter of timing.
    pub(super) tested: Pentanomial,
    /// The half points of each game, in order.
    results: Vec<[Option<u8>; 2]>,
    fingerprints: HashSet<u64>,
    are_twins: bool,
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
    pub(super) fn new(terms: &Terms) -> Self {
        let test = terms.sprt.filter(|_| terms.shard == Shard::WHOLE);
        Self { test, are_twins: terms.engines[0].is_twin_of(&terms.engines[1]), ..Self::default() }
    }

    pub(super) fn add(&mut self, played: &Played) {
        count(&mut self.score, played.half_points());
        if let Outcome::Win(winner) = played.result {
            self.color_wins[winner] += 1;
        }
        self.add_reason(played);
        self.add_result(played);
        self.replays += played.replayed.len();
        // With colours swapped the same moves are a new result, unless the engines are alike.
        let seating = u64::from(played.first_is_black && !self.are_twins);
        self.fingerprints.insert(XxHash64::oneshot(seating, played.game.to_string().as_bytes()));
        for (engine, thought) in played.attempts().flat_map(|(_, game)| game.thoughts_by_engine()) {
            let usage = &mut self.usages[engine];
            usage.answers += 1;
            usage.time = usage.time.saturating_add(thought.time());
            usage.longest = usage.longest.max(thought.time());
            usage.nodes = usage.nodes.saturating_add(thought.nodes.unwrap_or(0));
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
        self.games() - self.fingerprints.len() as u64
    }

    pub(super) fn sprt(&self) -> Option<SprtStatus> {
        self.test.map(|test| test.status(&self.tested))
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|status| status.decision.is_some())
    }

    /// The score after every so many games, ending with the last.
    pub(super) fn course(&self) -> Vec<Tally> {
        let step = self.games().div_ceil(COURSE_POINTS as u64);
        let mut score = Tally::default();
        let results = self.results.iter().flatten().flatten().zip(1..);
        let points = results.filter_map(|(&half_points, games)| {
            count(&mut score, half_points);
            (games % step == 0 || games == self.games()).then_some(score)
        });
        points.collect()
    }

    fn add_reason(&mut self, played: &Played) {
        let reason = played.reason;
        let known = self.reasons.iter().position(|row| row.reason == reason);
        let row = known.unwrap_or_else(|| {
            self.reasons.push(EndReason { reason, tally: Tally::default() });
            self.reasons.len() - 1
        });
        count(&mut self.reasons[row].tally, played.half_points());
        self.reasons.sort_by_key(|EndReason { reason, tally }| {
            (std::cmp::Reverse(tally.games()), reason.name())
        });
    }

    fn add_result(&mut self, played: &Played) {
        let index = played.number as usize - 1;
        self.results.resize(self.results.len().max(index / 2 + 1), [None; 2]);
        self.results[index / 2][index % 2] = Some(played.half_points());
        if let Some(half_points) = self.pair(index / 2) {
            self.pairs.0[half_points] += 1;
        }
        while let Some(half_points) = self.pair(self.tested.pairs() as usize)
            && !self.is_decided()
        {
            self.tested.0[half_points] += 1;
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
