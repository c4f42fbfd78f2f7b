//! A match as its report shows it.

use super::journal::Journal;
use super::{Standings, Terms};
use crate::report::{MAX_SHOWN_GAMES, MatchPage, ShownGame};

pub(super) fn page(
    terms: &Terms,
    standings: &Standings,
    journal: &Journal,
) -> anyhow::Result<MatchPage> {
    let mut games = Vec::new();
    for number in journal.numbers().take(MAX_SHOWN_GAMES) {
        games.extend(journal.game(number)?.map(|played| {
            let void = played.replayed.iter().map(|game| {
                let (reason, ply) = (game.reason.in_words(), game.ply);
                format!("Replayed with colours swapped after no result: {reason} at ply {ply}.")
            });
            ShownGame {
                label: format!("Game {number}"),
                record: played.record(terms),
                rules: terms.rules,
                outcome: played.result,
                reason: Some(played.reason),
                explanation: played.detail.iter().cloned().chain(void).collect(),
                review: None,
            }
        }));
    }
    let mut settings = terms.settings();
    let usages = terms.names().into_iter().zip(standings.usages);
    settings.extend(usages.map(|(name, usage)| (format!("{name} used"), usage.to_string())));
    if standings.repeats() > 0 {
        settings.push(("Repeated games".to_owned(), standings.repeats().to_string()));
    }
    Ok(MatchPage {
        engines: terms.names().map(str::to_owned),
        settings,
        score: standings.score,
        elo: standings.pairs.elo(),
        sprt: standings.sprt(),
        course: standings.course(),
        end_reasons: standings.reasons.clone(),
        games,
        total_games: standings.games(),
    })
}
