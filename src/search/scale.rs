//! The search's own unit. Networks differ in scale by a factor of two and more, and no pruning
//! margin could suit them all.

use std::num::NonZeroU16;

use super::{Score, params};
use crate::board::Position;
use crate::nnue::Evaluator;

/// Quiet positions from self-play, on which a network's scale is measured.
const POSITIONS: &str = include_str!("../../positions/scale.sfen");

/// The mean size of normalised scores on those positions. It stays when the built-in network changes,
/// so that options in centipawns keep their meaning.
const NORMAL_MEAN: i64 = 758;

/// Converts between a network's values and the search's scores.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// 2^32 over the mean size of the network's output, before `FV_SCALE` divides it.
    reciprocal: i64,
    /// The mean size of reported scores is this over `divisor`.
    dividend: i64,
    divisor: i64,
}

impl Scale {
    pub(super) fn measure(evaluator: &Evaluator) -> Self {
        let undivided = evaluator.clone().with_scale(NonZeroU16::MIN);
        let size = |sfen: &str| {
            i64::from(undivided.evaluate(&sfen.parse::<Position>().expect("it is valid"))).abs()
        };
        let mean = POSITIONS.lines().map(size).sum::<i64>() / POSITIONS.lines().count() as i64;
        // A broken network may give nothing but zeros.
        let mean_output = mean.max(1 << 8);
        let reciprocal = (1 << 32) / mean_output;
        match evaluator.scale() {
            Some(scale) => Self { reciprocal, dividend: mean_output, divisor: scale.get().into() },
            None => Self { reciprocal, dividend: NORMAL_MEAN, divisor: 1 },
        }
    }

    /// The score for a network's undivided `output`.
    #[inline(always)]
    pub(super) fn score(self, output: i32) -> Score {
        let factor = (self.reciprocal * i64::from(params::mean_eval())) >> 16;
        estimate(i64::from(output) * factor / (1 << 16))
    }

    /// An estimate as it is reported, in the search's unit.
    pub(super) fn inward(self, score: Score) -> Score {
        let mean_eval = i64::from(params::mean_eval());
        estimate(i64::from(score.0) * mean_eval * self.divisor / self.dividend)
    }

    /// A score of the search's, as it is reported.
    pub(super) fn outward(self, score: Score) -> Score {
        if score.is_decisive() {
            return score;
        }
        let mean_eval = i64::from(params::mean_eval());
        estimate(i64::from(score.0) * self.dividend / (mean_eval * self.divisor))
    }
}

#[inline(always)]
fn estimate(value: i64) -> Score {
    Score::estimate(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
