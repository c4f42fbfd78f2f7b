//! A match as its report shows it.

use super::journal::Journal;
use super::{Standings, Terms};
use crate::report::{MAX_GAMES, MatchPage, ShownGame};
use crate::shard::Shard;

pub(super) fn page(
    terms: &Terms,
    standings: &Standings,
    journal: &Journal,
) -> anyhow::Result<MatchPage> {
    let mut games = Vec::new();
    for number in journal.numbers().take(MAX_GAMES) {
        games.extend(journal.game(number)?.map(|played| {
            let void = played.replayed.iter().map(|game| {
                let (reason, ply) = (game.reason.name().replace('_', " "), game.ply);
                format!("Replayed with colours swapped after no result: {reason} at ply {ply}.")
            });
            ShownGame {
                label: format!("Game {number}"),
                record: played.record(),
                rules: terms.rules,
                outcome: played.result,
                reason: Some(played.reason),
                explanation: played.detail.iter().cloned().chain(void).collect(),
            }
        }));
    }
    let mut settings = terms.settings();
    let efforts = terms.names().into_iter().zip(standings.efforts);
    settings.extend(efforts.map(|(name, effort)| (format!("{name} used"), effort.to_string())));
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

impl Terms {
    /// The terms as labels and values, without those that have no effect.
    pub(crate) fn settings(&self) -> Vec<(String, String)> {
        let engines = self.engines.iter().map(|engine| {
            let options = engine.options.iter().map(|(name, value)| format!(", {name}={value}"));
            (engine.name.clone(), format!("{}{}", engine.limits, options.collect::<String>()))
        });
        let Self { preset, rules, openings, adjudication, replays, shard, .. } = self;
        let changed = if *rules == preset.rules() { "" } else { " with changes" };
        let limit = rules.move_limit.map_or("none".to_owned(), |plies| format!("{plies} plies"));
        let (plies, from) = (adjudication.plies, adjudication.draw_from);
        let win = |score| format!("at {score} centipawns for {plies} plies");
        let draw = |score| format!("within {score} centipawns for {plies} plies, from ply {from}");
        let rest = [
            ("Rules", Some(format!("{preset}{changed}"))),
            ("Move limit", Some(limit)),
            ("Openings", Some(format!("{} ({})", openings.name, openings.count))),
            ("Time margin", self.is_timed().then(|| format!("{} ms", self.margin_ms))),
            ("Adjudicated win", adjudication.win.map(win)),
            ("Adjudicated draw", adjudication.draw.map(draw)),
            ("Replays", (replays.limit > 0).then(|| format!("up to {} a game", replays.limit))),
            ("Shard", (*shard != Shard::WHOLE).then(|| shard.to_string())),
        ];
        let rest = rest.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
        engines.chain(rest).collect()
    }
}
