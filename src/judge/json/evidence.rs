//! The value of `evidence` in `judge --json`. A part that is absent has no key.

use serde::Serialize;

use crate::board::Color;
use crate::judge::{Evidence, MoveLimit};
use crate::rules::{Declaration, Outcome};

#[derive(Serialize)]
pub(super) struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    last_move: Option<LastMove<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repetition: Option<Repetition<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    declarations: Vec<Conditions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(Serialize)]
struct LastMove<'a> {
    usi: String,
    japanese: &'a str,
}

#[derive(Serialize)]
struct Repetition<'a> {
    plies: &'a [usize],
    occurrences_left: u32,
    checker: Option<&'static str>,
}

#[derive(Serialize)]
struct Conditions {
    side: &'static str,
    king_entered: bool,
    in_check: bool,
    before_limit: bool,
    pieces: u32,
    pieces_needed: u32,
    points: u32,
    credit: u32,
    points_to_win: Option<u32>,
    points_to_draw: Option<u32>,
}

#[derive(Serialize)]
struct Count {
    black: u32,
    white: u32,
}

#[derive(Serialize)]
struct Limit {
    plies: u32,
    played: u32,
    left: u32,
}

impl Evidence {
    pub(super) fn to_json(&self) -> Json<'_> {
        Json {
            last_move: self
                .last_move
                .as_ref()
                .map(|it| LastMove { usi: it.mv.to_string(), japanese: &it.japanese }),
            repetition: self.repetition.as_ref().map(|it| Repetition {
                plies: &it.plies,
                occurrences_left: it.occurrences_left,
                checker: it.checker.map(side),
            }),
            declarations: self.declarations.iter().map(conditions).collect(),
            count: self.points.map(|[black, white]| Count { black, white }),
            limit: self.limit.map(|MoveLimit { plies, played, left }| Limit {
                plies,
                played,
                left,
            }),
        }
    }
}

fn conditions(declaration: &Declaration) -> Conditions {
    Conditions {
        side: side(declaration.color),
        king_entered: declaration.king_entered,
        in_check: declaration.in_check,
        before_limit: declaration.before_limit,
        pieces: declaration.pieces,
        pieces_needed: Declaration::PIECES_NEEDED,
        points: declaration.points,
        credit: declaration.credit,
        points_to_win: declaration.points_to_win,
        points_to_draw: declaration.points_to_draw,
    }
}

/// A player is named as in a result.
fn side(color: Color) -> &'static str {
    Outcome::Win(color).name()
}
