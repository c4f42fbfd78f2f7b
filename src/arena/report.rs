//! A match as its report shows it.

use super::finished_game::FinishedGame;
use super::journal::{Journal, Line};
use super::{Config, Match, Standings};
use crate::report::{MAX_SHOWN_GAMES, MatchPage, ShownGame};

pub(super) fn page(
    config: &Config<Match>,
    standings: &Standings,
    journal: &Journal<FinishedGame>,
) -> anyhow::Result<MatchPage> {
    let mut games = Vec::new();
    for number in journal.numbers().take(MAX_SHOWN_GAMES) {
        games.extend(journal.get(number)?.map(|Line { entry: game, .. }| {
            let void = game.replayed.iter().map(|game| {
                let (reason, ply) = (game.reason.in_words(), game.ply);
                format!("Replayed with colours swapped after no result: {reason} at ply {ply}.")
            });
            ShownGame {
                label: format!("Game {number}"),
                record: game.record(&config.game),
                rules: config.game.rules,
                outcome: game.result,
                reason: Some(game.reason),
                explanation: game.detail.iter().cloned().chain(void).collect(),
                review: None,
            }
        }));
    }
    let mut settings = config.settings();
    let usages = config.game.names().into_iter().zip(standings.usages);
    settings.extend(usages.map(|(name, usage)| (format!("{name} used"), usage.to_string())));
    if standings.repeats() > 0 {
        settings.push(("Repeated games".to_owned(), standings.repeats().to_string()));
    }
    Ok(MatchPage {
        engines: config.game.names().map(str::to_owned),
        settings,
        score: standings.score,
        elo: standings.pairs.elo(),
        sprt: standings.sprt_status(),
        score_history: standings.score_history(),
        end_reasons: standings.reasons.clone(),
        games,
        total_games: standings.games(),
    })
}
