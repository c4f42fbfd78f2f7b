//! Ending a game early because both engines agree on how it stands.

use serde::{Deserialize, Serialize};

use super::finished_game::MoveInfo;
use crate::board::Color;
use crate::rules::Outcome;

/// The scores that end a game, once they have held for a run of plies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// A side wins at this many centipawns or more.
    pub(crate) win: Option<i32>,
    /// The game is drawn within this many centipawns of zero.
    pub(crate) draw: Option<i32>,
    /// The length of the run. It is at least two, so that both engines have a say.
    pub(crate) plies: usize,
    /// No game is drawn before this many plies, since every game begins level.
    pub(crate) draw_from: usize,
}

impl Adjudication {
    pub(crate) const NONE: Self = Self { win: None, draw: None, plies: 2, draw_from: 0 };

    /// The result of a game of `ply` plies, the last of which `infos` describes.
    pub(super) fn outcome(&self, infos: &[MoveInfo], ply: usize) -> Option<Outcome> {
        let run = &infos[infos.len().checked_sub(self.plies)?..];
        let holds = |limit: Option<i32>, test: fn(i32, i32) -> bool| {
            run.iter().all(|info| info.score.zip(limit).is_some_and(|(a, b)| test(a, b)))
        };
        if holds(self.win, |score, limit| score >= limit) {
            Some(Outcome::Win(Color::Black))
        } else if holds(self.win, |score, limit| score <= -limit) {
            Some(Outcome::Win(Color::White))
        } else {
            let is_level = holds(self.draw, |score, limit| score.abs() <= limit);
            (is_level && ply >= self.draw_from).then_some(Outcome::Draw)
        }
    }
}
