//! The geometry of a match's pictures, in percent of their width and height.

use super::{EndReason, SCORE_HISTORY_POINTS};
use crate::statistics::{Elo, Interval, Tally};

impl Interval {
    /// Where `value` lies between the ends, from 0 to 100.
    pub(super) fn place(&self, value: f64) -> f64 {
        let place = 100.0 * (value - self.low) / (self.high - self.low);
        if place.is_nan() { 50.0 } else { place.clamp(0.0, 100.0) }
    }
}

impl Elo {
    /// A scale with zero in its middle that holds the finite part of the interval.
    pub(super) fn scale(&self) -> Interval {
        let sizes = [self.interval.low, self.estimate, self.interval.high].map(f64::abs);
        let reach = 1.2 * sizes.into_iter().filter(|size| size.is_finite()).fold(1.0, f64::max);
        Interval { low: -reach, high: reach }
    }
}

/// The first engine's wins less its losses, game by game.
pub(super) struct ScoreHistory {
    /// For an SVG `polyline`.
    pub(super) points: String,
    /// The leads at the bottom and the top of the picture.
    pub(super) leads: Interval,
    pub(super) games: u64,
}

impl ScoreHistory {
    pub(super) fn new(series: &[Tally]) -> Self {
        let games = series.last().map_or(0, Tally::games);
        let extreme = |beats: fn(f64, f64) -> f64| series.iter().map(Tally::lead).fold(0.0, beats);
        let (low, high) = (extreme(f64::min), extreme(f64::max));
        // Each engine keeps some room, however one-sided the match.
        let least = ((high - low) / 4.0).ceil().max(1.0);
        let leads = Interval { low: low.min(-least), high: high.max(least) };
        let point = |tally: &Tally| {
            let x = 100.0 * tally.games() as f64 / games.max(1) as f64;
            format!("{x:.2},{:.2}", 100.0 - leads.place(tally.lead()))
        };
        let stride = series.len().div_ceil(SCORE_HISTORY_POINTS).max(1);
        let thinned = series.iter().rev().step_by(stride).rev();
        let points: Vec<_> = [&Tally::default()].into_iter().chain(thinned).map(point).collect();
        Self { points: points.join(" "), leads, games }
    }

    /// How far down a level score lies.
    pub(super) fn level(&self) -> f64 {
        100.0 - self.leads.place(0.0)
    }
}

impl EndReason {
    /// The length of its bar, where the commonest reason's is 100.
    pub(super) fn share_among(&self, rows: &[Self]) -> u64 {
        100 * self.tally.games() / rows.iter().map(|row| row.tally.games()).fold(1, u64::max)
    }
}
