//! Training the feature transformer as if each input had a mean of zero.
//!
//! A hundred features are active at once. Steps that agree across them would shift a neuron in
//! every position, and soon switch it off for good. Centred, only its bias can do that.

use bytemuck::{Pod, Zeroable};

use super::factors::{FACTORS, FEATURES, factors};
use super::matrix::Matrix;
use super::model::{Model, Weights};
use crate::nnue::features::attack::ATTACK_FEATURES;
use crate::train::floats::{add_scaled_row, add_to};

/// How often each feature was active in a batch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frequencies {
    pub(super) features: [f32; FEATURES],
    pub(super) attacks: [f32; ATTACK_FEATURES],
    pub(super) perspectives: f32,
}

impl Frequencies {
    pub(super) fn add(&mut self, other: &Self) {
        add_to(&mut self.features, &other.features);
        add_to(&mut self.attacks, &other.attacks);
        self.perspectives += other.perspectives;
    }

    /// Makes `gradient` what it would be with centred inputs.
    #[inline(always)]
    pub(super) fn centre(&self, gradient: &mut Weights) {
        let Weights { rows, attack_rows, biases, .. } = gradient;
        for (rows, counts) in [(rows, &self.features[..]), (attack_rows, &self.attacks)] {
            for (row, count) in rows.rows_mut().zip(counts) {
                add_scaled_row(row, biases, -count / self.perspectives);
            }
        }
    }

    /// What the rows add to each neuron, on average.
    #[inline(always)]
    pub(super) fn mean_sums(&self, model: &Model) -> Matrix {
        let mut sums = Matrix::zeroed(1, model.own.rows.width());
        let mut shared_counts = [0.0; FACTORS];
        for (feature, count) in self.features.iter().enumerate() {
            factors(feature).for_each(|factor| shared_counts[factor] += count);
        }
        for (rows, counts) in [
            (&model.shared, &shared_counts[..]),
            (&model.own.rows, &self.features),
            (&model.own.attack_rows, &self.attacks),
        ] {
            for (row, count) in rows.rows().zip(counts) {
                add_scaled_row(&mut sums, row, count / self.perspectives);
            }
        }
        sums
    }
}
