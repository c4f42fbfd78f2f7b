//! The games between two engines, from the first one's side.

use std::collections::HashSet;

use twox_hash::XxHash64;

use super::endings::Endings;
use super::finished_game::FinishedGame;
use crate::report::SCORE_HISTORY_POINTS;
use crate::statistics::{Pentanomial, Sprt, SprtStatus, Tally};

#[derive(Default)]
pub(super) struct HeadToHead {
    pub(super) score: Tally,
    pub(super) pairs: Pentanomial,
    pub(super) endings: Endings,
    sprt: Option<Sprt>,
    /// The pairs that the SPRT has seen: from the first on, without a gap, up to its decision.
    /// Taking them as they end would favour short games and make the decision a matter of timing.
    pub(super) sprt_pairs: Pentanomial,
    /// The half points of each game, in order.
    results: Vec<[Option<u8>; 2]>,
    game_hashes: HashSet<u64>,
    are_identical: bool,
}

impl HeadToHead {
    pub(super) fn new(sprt: Option<Sprt>, are_identical: bool) -> Self {
        Self { sprt, are_identical, ..Self::default() }
    }

    /// `number` counts only the games between these two.
    pub(super) fn add(&mut self, game: &FinishedGame, number: u32) {
        self.score.count(game.half_points());
        self.endings.add(game.reason, game.half_points());
        self.add_result(number, game.half_points());
        // With colours swapped the same moves are a new result, unless the engines are alike.
        let seed = u64::from(game.first_is_black && !self.are_identical);
        self.game_hashes.insert(XxHash64::oneshot(seed, game.line.to_string().as_bytes()));
    }

    /// How many games repeat another move for move.
    pub(super) fn repeats(&self) -> u64 {
        self.score.games() - self.game_hashes.len() as u64
    }

    pub(super) fn sprt_status(&self) -> Option<SprtStatus> {
        self.sprt.map(|sprt| sprt.status(&self.sprt_pairs))
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt_status().is_some_and(|status| status.decision.is_some())
    }

    /// The score after every so many games, ending with the last.
    pub(super) fn score_history(&self) -> Vec<Tally> {
        let step = self.score.games().div_ceil(SCORE_HISTORY_POINTS as u64);
        let mut score = Tally::default();
        let results = self.results.iter().flatten().flatten().zip(1..);
        let points = results.filter_map(|(&half_points, games)| {
            score.count(half_points);
            (games % step == 0 || games == self.score.games()).then_some(score)
        });
        points.collect()
    }

    fn add_result(&mut self, number: u32, half_points: u8) {
        let index = number as usize - 1;
        self.results.resize(self.results.len().max(index / 2 + 1), [None; 2]);
        self.results[index / 2][index % 2] = Some(half_points);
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
