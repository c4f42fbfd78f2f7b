//! From a score to the chance of winning, and from two scores to a move's loss.

use super::Line;
use crate::board::{Color, Position};
use crate::record::score;
use crate::search::ScoreValue;

/// The receiver of a handicap is expected to use it up over so many plies.
const HANDICAP_PLIES: f64 = 150.0;
/// Scores waver more when they are large, so the curve's scale grows by this share of a handicap.
const HANDICAP_WIDENING: f64 = 0.125;

/// The logistic curve `1 / (1 + exp(-centipawns / scale))`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub(crate) scale: u16,
}

/// How the moves of one game are priced.
#[derive(Clone, Copy, Debug)]
pub(super) struct LossScale {
    pub(super) curve: Curve,
    first_mover: Color,
    /// The lead in centipawns that a handicap gave Black.
    pub(super) handicap: Option<i32>,
}

impl Curve {
    /// Fitted to the built-in network's own games by `cargo bench --bench win_rate`.
    pub(crate) const BUILT_IN_SCALE: u16 = 350;

    /// The expected score, from 0 to 1, of the side that `value` speaks for. A draw is a half.
    pub(crate) fn win_rate(self, value: ScoreValue) -> f64 {
        match value {
            ScoreValue::Centipawns(lead) => logistic(f64::from(lead) / f64::from(self.scale)),
            ScoreValue::MateIn(_) => 1.0,
            ScoreValue::MatedIn(_) => 0.0,
        }
    }
}

impl LossScale {
    /// For a game from `start`, which is worth `value` to the side to move.
    pub(super) fn new(curve: Curve, start: &Position, value: ScoreValue) -> Self {
        let first_mover = start.side_to_move();
        let handicap = match score::for_black(value, first_mover) {
            ScoreValue::Centipawns(lead) if is_handicap(start) => Some(lead.max(0)),
            _ => None,
        };
        Self { curve, first_mover, handicap }
    }

    /// The win rate given away by choosing `played` over `best` after `ply` plies.
    pub(super) fn loss(self, ply: usize, best: &Line, played: &Line) -> f64 {
        let plain = self.curve.win_rate(best.value) - self.curve.win_rate(played.value);
        plain.max(self.handicap_loss(ply, best.value, played.value).unwrap_or(0.0)).max(0.0)
    }

    /// The curve is flat where a handicap game begins, though between its players the game is level.
    /// So as much of Black's lead as the handicap accounts for is left out.
    fn handicap_loss(self, ply: usize, best: ScoreValue, played: ScoreValue) -> Option<f64> {
        let (ScoreValue::Centipawns(best), ScoreValue::Centipawns(played)) = (best, played) else {
            return None;
        };
        let left = f64::from(self.handicap?) * (1.0 - ply as f64 / HANDICAP_PLIES).max(0.0);
        let sign = [1.0, -1.0][self.first_mover.after_plies(ply)];
        let level = (sign * f64::from(best)).clamp(0.0, left);
        let scale = f64::from(self.curve.scale) + HANDICAP_WIDENING * level;
        let win_rate = |lead: i32| logistic((f64::from(lead) - sign * level) / scale);
        Some(win_rate(best) - win_rate(played))
    }
}

/// Whether Black has the whole army at home, and White has less.
fn is_handicap(start: &Position) -> bool {
    let army = Position::start().pieces_of(Color::Black);
    let held = start.hand(Color::White).len();
    let white = start.pieces_of(Color::White).into_iter().count() + held as usize;
    start.pieces_of(Color::Black) == army && white < army.into_iter().count()
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}
