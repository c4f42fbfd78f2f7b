//! One thread's part in a step of training: from examples to their loss and its gradient.

use bytemuck::Zeroable;

use super::backprop::{Pass, Sums, kl_divergence};
use super::centring::Frequencies;
use super::examples::Example;
use super::inputs::Inputs;
use super::model::Weights;
use super::quantise::Quantised;
use super::row_gradients::{GROUP, RowGradients};
use super::width::Width;
use crate::board::Position;
use crate::nnue::Kernel;
use crate::nnue::features::FeatureSet;
use crate::nnue::kernel::simd::Simd;
use crate::nnue::kernel::with_simd;

pub(super) struct Learner {
    /// Every kernel does the same arithmetic in the same order.
    kernel: Kernel,
    inputs: Inputs,
    sums: Sums,
    pass: Pass,
    rows: RowGradients,
    /// How often each feature was active in the examples last learnt from.
    pub(super) frequencies: Frequencies,
}

impl Learner {
    pub(super) fn new(shape: FeatureSet, width: Width, kernel: Kernel) -> Self {
        Self {
            kernel,
            inputs: Inputs::new(shape),
            sums: Sums::zeroed(2, width.neurons()),
            pass: Pass::new(width),
            rows: RowGradients::new(width),
            frequencies: Frequencies::zeroed(),
        }
    }

    /// The chance of winning that `weights` give.
    pub(super) fn predict(&mut self, weights: &Quantised, position: &Position) -> f32 {
        with_simd!(self.kernel, |simd| self.forward(simd, weights, position))
    }

    /// Adds the gradient of each example, mirrored or not, to `gradient`. Returns their summed loss.
    pub(super) fn learn(
        &mut self,
        weights: &Quantised,
        examples: &[(Example, bool)],
        gradient: &mut Weights,
    ) -> f64 {
        self.frequencies = Frequencies::zeroed();
        let mut loss = 0.0;
        for group in examples.chunks(GROUP) {
            for (example, mirrored) in group {
                let prediction = self.predict(weights, &example.position(*mirrored));
                loss += f64::from(kl_divergence(prediction, example.target));
                let error = prediction - example.target;
                with_simd!(self.kernel, |_simd| {
                    // The sums are no longer needed, so their gradient takes their place.
                    self.pass.backward(&weights.dense, error, &mut gradient.dense, &mut self.sums);
                    self.rows.push(&self.inputs, &self.sums);
                });
            }
            with_simd!(self.kernel, |_simd| self.rows.flush(gradient, &mut self.frequencies));
        }
        loss
    }

    #[inline(always)]
    fn forward(&mut self, simd: impl Simd, weights: &Quantised, position: &Position) -> f32 {
        weights.sum(self.inputs.set(position), &mut self.sums);
        self.pass.forward(simd, &weights.dense, &self.sums, self.inputs.has_squares)
    }
}
