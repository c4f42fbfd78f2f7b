//! Buckets by how far the game has come, as a logistic regression on HalfKP features tells it.

use crate::board::{Color, Position};
use crate::nnue::features::{BonaPiece, DirtyPieces, FeatureSet, Indexer};

pub(in crate::nnue) const FEATURES: FeatureSet = FeatureSet::HalfKp;
/// The weight that stands for 1.
pub(in crate::nnue) const ONE: f64 = 65_536.0;
/// Progress is rounded down to one of so many levels before it is put in a bucket.
const LEVELS: usize = 256;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(in crate::nnue) enum ProgressBuckets {
    Progress2 = 2,
    Progress3 = 3,
    Progress4 = 4,
    Progress8 = 8,
    /// Eight by progress, and a ninth for when both kings have reached the middle rank.
    Progress8ek = 9,
    Progress16 = 16,
    Progress32 = 32,
}

impl ProgressBuckets {
    #[inline(always)]
    pub(super) fn count(self) -> usize {
        self as usize
    }

    /// The least sum of each bucket but the first.
    fn thresholds(self) -> Vec<i64> {
        let count = self.count() - usize::from(self == Self::Progress8ek);
        let threshold = |bucket: usize| {
            let progress = (bucket * LEVELS).div_ceil(count) as f64 / LEVELS as f64;
            ((progress / (1.0 - progress)).ln() * ONE).round() as i64
        };
        (1..count).map(threshold).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ProgressWeights {
    pub(in crate::nnue) bias: i32,
    pub(in crate::nnue) weights: Vec<i32>,
}

pub(in crate::nnue) struct Progress {
    buckets: ProgressBuckets,
    weights: Vec<i32>,
    /// With the bias taken off.
    thresholds: Vec<i64>,
}

impl Progress {
    pub(in crate::nnue) fn new(buckets: ProgressBuckets, model: ProgressWeights) -> Self {
        let thresholds = buckets.thresholds().iter().map(|it| it - i64::from(model.bias)).collect();
        Self { buckets, weights: model.weights, thresholds }
    }

    /// One perspective's share of the sum.
    pub(in crate::nnue) fn sum(&self, position: &Position, perspective: Color) -> i64 {
        let features =
            Indexer::new(FEATURES, position, perspective).features(&BonaPiece::all_of(position));
        features.iter().map(|&feature| i64::from(self.weights[feature])).sum()
    }

    /// What a move adds to that share, unless it is of the perspective's king.
    #[inline(always)]
    pub(in crate::nnue) fn change(&self, indexer: Indexer, dirty: &DirtyPieces) -> i64 {
        let weight = |piece| i64::from(self.weights[indexer.feature(piece)]);
        let mut change = 0;
        if dirty.king_moved.is_none() {
            change += weight(dirty.added[0]) - weight(dirty.removed[0]);
        }
        if dirty.is_capture {
            change += weight(dirty.added[1]) - weight(dirty.removed[1]);
        }
        change
    }

    #[inline(always)]
    pub(in crate::nnue) fn bucket(&self, position: &Position, sum: i64) -> usize {
        let is_advanced = |color| position.king_or_home(color).seen_by(color).rank() <= 5;
        if self.buckets == ProgressBuckets::Progress8ek && Color::ALL.into_iter().all(is_advanced) {
            return self.buckets.count() - 1;
        }
        self.thresholds.iter().filter(|&&threshold| threshold <= sum).count()
    }
}
