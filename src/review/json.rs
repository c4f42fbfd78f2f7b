//! A review as `analyze --json` prints it.

use serde::Serialize;

use super::model::{PlayerStats, ReviewedPly};
use super::move_review::Event;
use super::{Grade, Review};
use crate::board::{Color, Move};
use crate::record::score;
use crate::rules::Reason;
use crate::search::ScoreValue;

#[derive(Serialize)]
struct Game<'a, J> {
    verdict: J,
    black: PlayerStats,
    white: PlayerStats,
    positions: Vec<Position<'a>>,
}

#[derive(Serialize)]
struct Position<'a> {
    ply: usize,
    sfen: String,
    score: i32,
    mate: Option<u32>,
    win_rate: f64,
    depth: u32,
    nodes: u64,
    line: Vec<String>,
    line_ends_in: Option<&'static str>,
    played: Option<String>,
    loss: f64,
    grade: Option<Grade>,
    events: &'a [Event],
}

impl Review {
    /// The JSON object of a game on which the judge gave `verdict`.
    pub(crate) fn to_json(&self, verdict: impl Serialize) -> impl Serialize {
        let [black, white] = Color::ALL.map(|color| self.player_stats(color));
        let positions = (0..self.len()).map(|ply| self.position(ply)).collect();
        Game { verdict, black, white, positions }
    }

    fn position(&self, ply: usize) -> Position<'_> {
        let ReviewedPly { position, analysis, played, move_review } = &self.plies[ply];
        Position {
            ply,
            sfen: position.to_string(),
            score: score::to_number(self.evaluation(ply).score),
            mate: match analysis.value {
                ScoreValue::MateIn(plies) | ScoreValue::MatedIn(plies) => Some(plies),
                ScoreValue::Centipawns(_) => None,
            },
            win_rate: self.win_rate(ply),
            depth: analysis.depth,
            nodes: analysis.nodes,
            line: analysis.line.iter().map(Move::to_string).collect(),
            line_ends_in: analysis.ending.map(|(_, reason)| reason).map(Reason::name),
            played: played.as_ref().map(Move::to_string),
            loss: move_review.loss,
            grade: move_review.grade(),
            events: &move_review.events,
        }
    }
}
