//! The search's own unit. Networks differ in scale by a factor of two and more, and no pruning
//! margin could suit them all.

use std::num::NonZeroU16;

use super::{Score, params};
use crate::board::Position;
use crate::nnue::Evaluator;

/// Quiet positions from self-play, on which a network's scale is measured.
const POSITIONS: &str = include_str!("../../positions/scale.sfen");

/// Converts between a network's values and the search's scores.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The mean size of the network's output, before `FV_SCALE` divides it.
    mean_output: i64,
    /// 2^32 over that.
    reciprocal: i64,
    fv_scale: i64,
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
        let fv_scale = evaluator.scale().get().into();
        Self { mean_output, reciprocal: (1 << 32) / mean_output, fv_scale }
    }

    /// The score for a network's undivided `output`.
    #[inline(always)]
    pub(super) fn score(self, output: i32) -> Score {
        let factor = (self.reciprocal * i64::from(params::mean_eval())) >> 16;
        estimate(i64::from(output) * factor / (1 << 16))
    }

    /// A score of the network's scale, in the search's unit.
    pub(super) fn inward(self, score: Score) -> Score {
        self.score(score.0 * self.fv_scale as i32)
    }

    /// A score of the search's, on the scale that `FV_SCALE` gives the network.
    pub(super) fn outward(self, score: Score) -> Score {
        let divisor = self.fv_scale * i64::from(params::mean_eval());
        if score.is_decisive() {
            score
        } else {
            estimate(i64::from(score.0) * self.mean_output / divisor)
        }
    }
}

#[inline(always)]
fn estimate(value: i64) -> Score {
    Score::estimate(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
