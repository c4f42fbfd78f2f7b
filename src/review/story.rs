//! Where a game was won and lost.

use super::{Grade, Review};
use crate::board::Color;
use crate::rules::Outcome;

/// A side with this win rate is still in the game on equal terms.
const LEVEL: f64 = 0.45;
/// One with this win rate is only a little behind.
const CLOSE: f64 = 0.35;
/// In a game with no winner, a side that ends below this win rate counts as the loser.
const LOSING: f64 = 0.25;

/// How the loser came to lose. Each number is that of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    /// The move that did most to lose it (haichaku).
    TurnedAt(usize),
    /// The loser fell behind for good here, with no bad move.
    DriftedFrom(usize),
    NeverLevel,
    /// The board did not decide the game.
    LevelAtEnd,
}

impl Review {
    /// The side that lost or was losing, and how.
    pub(crate) fn course(&self) -> Option<(Color, Course)> {
        let last = Some(self.len() - 1).filter(|&plies| plies > 0)?;
        let loser = match self.outcome {
            Outcome::Win(winner) => !winner,
            _ => Color::ALL.into_iter().find(|&color| self.win_rate(color, last) < LOSING)?,
        };
        let course = match (0..=last).rfind(|&ply| self.win_rate(loser, ply) >= LEVEL) {
            None => Course::NeverLevel,
            Some(level) if level == last => Course::LevelAtEnd,
            Some(level) => self
                .turning_point(loser, level)
                .map_or(Course::DriftedFrom(level + 1), Course::TurnedAt),
        };
        Some((loser, course))
    }

    /// The number of the graded move that cost `color` most.
    pub(crate) fn worst_move(&self, color: Color) -> Option<usize> {
        let loss = |ply: usize| self.plies[ply].move_review.loss;
        self.errors(color).max_by(|&one, &other| loss(one).total_cmp(&loss(other))).map(|it| it + 1)
    }

    /// The number of the costliest move in the slide that passed through `level` plies, by preference
    /// one from a close position. The slide begins at the winner's last error before it.
    fn turning_point(&self, loser: Color, level: usize) -> Option<usize> {
        let rate = |ply| self.win_rate(loser, ply);
        let (is_close, fall) = (|ply| rate(ply) >= CLOSE, |ply| rate(ply) - rate(ply + 1));
        let first = self.errors(!loser).take_while(|&ply| ply < level).last().unwrap_or(0);
        // A slip that keeps the lead turns nothing, and neither does one in a lost game.
        let could_turn = |ply| {
            rate(ply) >= LOSING
                && (rate(ply + 1) < LEVEL || Grade::of(fall(ply)) > Some(Grade::Dubious))
        };
        let worst = self.errors(loser).filter(|&ply| ply >= first && could_turn(ply)).max_by(
            |&one, &other| {
                is_close(one).cmp(&is_close(other)).then(fall(one).total_cmp(&fall(other)))
            },
        );
        worst.map(|ply| ply + 1)
    }

    /// The plies after which `color` made a graded move.
    fn errors(&self, color: Color) -> impl Iterator<Item = usize> {
        self.turns(color).filter_map(|(ply, turn)| turn.move_review.grade().map(|_| ply))
    }
}

impl Course {
    pub(crate) fn move_number(self) -> Option<usize> {
        match self {
            Self::TurnedAt(number) | Self::DriftedFrom(number) => Some(number),
            Self::NeverLevel | Self::LevelAtEnd => None,
        }
    }
}
