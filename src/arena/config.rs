//! The settings of a match: all that must stay the same from its first game to its last.
//!
//! They are stored as `match.json`. A field added later needs a default, so that old folders open.

use serde::{Deserialize, Serialize};

use super::openings::OpeningSet;
use super::{Adjudication, EngineConfig, as_text};
use crate::record::Format;
use crate::rules::{Preset, Rules};
use crate::statistics::Sprt;
use crate::system::shard::Shard;

/// The most games in a match.
pub(crate) const MAX_GAMES: u32 = 10_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MatchConfig {
    pub(crate) games: u32,
    #[serde(with = "as_text")]
    pub(crate) shard: Shard,
    #[serde(flatten)]
    pub(crate) game: GameConfig,
    pub(crate) sprt: Option<Sprt>,
    #[serde(with = "as_text")]
    pub(crate) record_format: Format,
}

/// How each game is played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameConfig {
    pub(crate) engines: [EngineConfig; 2],
    #[serde(with = "as_text")]
    pub(crate) preset: Preset,
    pub(crate) rules: Rules,
    pub(crate) openings: OpeningSet,
    pub(crate) margin_ms: u32,
    pub(crate) adjudication: Adjudication,
    pub(crate) replays: Replays,
}

/// What follows a draw. The user chooses it, whatever the preset's own events do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Replays {
    /// How often a game is replayed before a draw stands.
    pub(crate) limit: u32,
    pub(crate) clocks: ReplayClocks,
    /// The least main time that kept clocks are topped up to.
    pub(crate) minimum_ms: u32,
}

/// What the clocks show when a replay begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReplayClocks {
    /// The full time again.
    Fresh,
    /// What each engine had left.
    Kept,
}

impl GameConfig {
    pub(crate) fn names(&self) -> [&str; 2] {
        self.engines.each_ref().map(|engine| engine.name.as_str())
    }

    pub(super) fn is_timed(&self) -> bool {
        self.engines.iter().any(|engine| engine.limits.is_timed())
    }
}

impl MatchConfig {
    /// The numbers of the games that fall to this shard. They count from 1, and pair up in order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> + use<> {
        let shard = self.shard;
        (1..=self.games).filter(move |number| shard.is_dealt((number - 1) / 2))
    }

    /// The keys of `match.json` on which the two disagree, apart from how many games there are.
    pub(super) fn differences(&self, other: &Self) -> Vec<String> {
        let mut other = other.clone();
        other.games = self.games;
        other.game.openings.name.clone_from(&self.game.openings.name);
        let [ours, theirs] = [self, &other].map(|config| serde_json::json!(config));
        let fields = ours.as_object().into_iter().flatten();
        fields.filter(|(key, value)| theirs[key] != **value).map(|(key, _)| key.clone()).collect()
    }
}
