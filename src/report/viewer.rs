//! The viewer's list of games, and what it embeds for each.

use serde::Serialize;

use super::frames::{Frame, replay};
use super::{MAX_SHOWN_GAMES, ShownGame};
use crate::board::Color;
use crate::i18n::{Language, Locale, PageLabels, ScriptLabels};
use crate::record::GameLine;
use crate::rules::Outcome;

/// The part that all pages share.
pub(super) struct Viewer<'a> {
    pub(super) language: Language,
    pub(super) labels: PageLabels,
    pub(super) script_labels: ScriptLabels,
    pub(super) games: Vec<GameView<'a>>,
    pub(super) total_games: u64,
}

/// A game, as its row in the list and the script see it.
#[derive(Serialize)]
pub(super) struct GameView<'a> {
    pub(super) label: &'a str,
    /// A player with no name is called by its side.
    pub(super) names: [&'a str; 2],
    sides: [&'static str; 2],
    /// As [`Outcome::name`].
    pub(super) outcome: &'static str,
    pub(super) result: String,
    pub(super) reason: Option<String>,
    pub(super) length: String,
    facts: Vec<(&'a str, &'a str)>,
    explanation: &'a [String],
    /// The whole game as a USI `position` command.
    usi: String,
    frames: Vec<Frame>,
    /// The filters that let this game through.
    #[serde(skip)]
    pub(super) tags: Vec<String>,
    #[serde(skip)]
    is_reviewed: bool,
}

impl<'a> Viewer<'a> {
    pub(super) fn new(language: Language, games: &'a [ShownGame], total_games: u64) -> Self {
        let games = games.iter().take(MAX_SHOWN_GAMES).map(|game| GameView::new(game, language));
        let (labels, script_labels) = (PageLabels::new(language), ScriptLabels::new(language));
        Self { language, labels, script_labels, games: games.collect(), total_games }
    }

    /// Every tag that some game has: outcomes, then winners, then reasons.
    pub(super) fn filters(&self) -> Vec<&str> {
        let tags = self.games.iter().flat_map(|game| {
            let rank = |tag: &str| (Some(tag) == game.reason.as_deref(), tag != game.result);
            game.tags.iter().map(move |tag| (rank(tag), tag.as_str()))
        });
        let sorted: std::collections::BTreeSet<_> = tags.collect();
        sorted.into_iter().map(|(_, tag)| tag).collect()
    }

    pub(super) fn has_review(&self) -> bool {
        self.games.iter().any(|game| game.is_reviewed)
    }

    /// Says that games were left out, if any were.
    pub(super) fn omission(&self) -> Option<String> {
        let (shown, total) = (self.games.len(), self.total_games);
        (total > shown as u64).then(|| self.language.games_left_out(shown, total))
    }
}

impl<'a> GameView<'a> {
    fn new(shown: &'a ShownGame, language: Language) -> Self {
        let record = &shown.record;
        let locale = Locale::new(language, &record.start);
        let names = Color::ALL.map(|color| match record.names[color].as_str() {
            "" => locale.side(color),
            name => name,
        });
        let result = locale.result(shown.outcome);
        let reason = shown.reason.map(|reason| language.reason(reason));
        let mut tags = vec![result.clone()];
        if let Outcome::Win(winner) = shown.outcome {
            tags.push(language.wins(names[winner]));
        }
        tags.dedup();
        tags.extend(reason.clone());
        let facts = record.headers.iter().filter(|(_, value)| !value.is_empty());
        Self {
            label: &shown.label,
            names,
            sides: locale.sides,
            outcome: shown.outcome.name(),
            result,
            reason,
            length: language.moves(record.turns.len()),
            facts: facts.map(|(key, value)| (language.header(key), value.as_str())).collect(),
            explanation: &shown.explanation,
            usi: GameLine {
                start: record.start.clone(),
                moves: record.moves().collect(),
                end: None,
            }
            .to_string(),
            frames: replay(shown, locale),
            tags,
            is_reviewed: shown.review.is_some(),
        }
    }
}
