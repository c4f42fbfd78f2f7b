//! A finished pair of games: one line of `pairs.jsonl`.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::arena::finished_game::FinishedGame;
use crate::arena::journal::Entry;
use crate::rules::Reason;

/// A field added later needs a default, so that old folders open.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pair {
    /// From 1. It is SPSA's iteration.
    pub(super) number: u32,
    pub(super) games: [GameSummary; 2],
}

/// A run has too many games to keep their moves.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameSummary {
    /// The plus engine's score.
    half_points: u8,
    #[serde(flatten)]
    pub(super) reason: Reason,
    ply: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

impl Pair {
    pub(super) fn new(number: u32, games: [FinishedGame; 2]) -> Self {
        let games = games.map(|game| GameSummary {
            half_points: game.half_points(),
            reason: game.reason,
            ply: game.ply,
            detail: game.detail,
        });
        Self { number, games }
    }

    /// The plus engine's score, from 0 to 4.
    pub(super) fn half_points(&self) -> u8 {
        self.games[0].half_points + self.games[1].half_points
    }
}

impl Entry for Pair {
    const NOUN: &str = "pair";

    fn number(&self) -> u32 {
        self.number
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }

    fn check(&self) -> anyhow::Result<()> {
        ensure!(self.games.iter().all(|it| it.half_points <= 2), "a game has over 2 half points");
        Ok(())
    }
}
