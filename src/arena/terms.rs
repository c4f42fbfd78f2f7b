//! What a match is: all that must stay the same from its first game to its last.

use serde::{Deserialize, Serialize};

use super::openings::OpeningSet;
use super::{Adjudication, Player, ReplayClocks, as_text};
use crate::record::Format;
use crate::rules::{Preset, Rules};
use crate::statistics::Sprt;
use crate::system::shard::Shard;

/// The most games in a match.
pub(crate) const MAX_GAMES: u32 = 10_000_000;

/// The contents of `match.json`. A field added later needs a default, so that old folders open.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) games: u32,
    #[serde(with = "as_text")]
    pub(crate) shard: Shard,
    pub(crate) engines: [Player; 2],
    #[serde(with = "as_text")]
    pub(crate) preset: Preset,
    pub(crate) rules: Rules,
    pub(crate) openings: OpeningSet,
    pub(crate) margin_ms: u32,
    pub(crate) adjudication: Adjudication,
    pub(crate) replays: Replays,
    pub(crate) sprt: Option<Sprt>,
    #[serde(with = "as_text")]
    pub(crate) record_format: Format,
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

impl Terms {
    /// The numbers of the games that fall to this shard. They count from 1, and pair up in order.
    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> + use<> {
        let shard = self.shard;
        (1..=self.games).filter(move |number| shard.is_dealt((number - 1) / 2))
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        self.engines.each_ref().map(|engine| engine.name.as_str())
    }

    pub(super) fn is_timed(&self) -> bool {
        self.engines.iter().any(|engine| engine.limits.is_timed())
    }

    /// The keys of `match.json` on which the two disagree, apart from how many games there are.
    pub(super) fn differences(&self, other: &Self) -> Vec<String> {
        let mut other = other.clone();
        other.games = self.games;
        other.openings.name.clone_from(&self.openings.name);
        let [ours, theirs] = [self, &other].map(|terms| serde_json::json!(terms));
        let fields = ours.as_object().into_iter().flatten();
        fields.filter(|(key, value)| theirs[key] != **value).map(|(key, _)| key.clone()).collect()
    }
}
