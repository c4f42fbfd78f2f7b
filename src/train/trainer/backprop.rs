//! The layers after the feature transformer, forward and backward, for one position.

use bytemuck::{cast_slice, must_cast};

use super::matrix::Matrix;
use super::model::{Dense, HIDDEN};
use super::quantise::engine_square;
use super::width::Width;
use crate::nnue::kernel::simd::Simd;
use crate::nnue::kernel::sparse::list_nonzero;
use crate::train::floats::{add_scaled, add_to, dot, sigmoid};

/// A small price on each transformer activation. The engine skips neurons that stay at zero.
pub(super) const ACTIVATION_COST: f32 = 2e-5;

/// Cross-entropy less the target's own entropy, so that a perfect fit scores 0.
pub(super) fn kl_divergence(predicted: f32, target: f32) -> f32 {
    let term = |p: f32, q: f32| if p > 0.0 { p * (p / q.max(1e-7)).ln() } else { 0.0 };
    term(target, predicted) + term(1.0 - target, 1.0 - predicted)
}

/// A layer's activations, and which of them are not zero.
struct Layer {
    values: Matrix,
    /// With the spare room that listing them needs.
    nonzero: Box<[u16]>,
    nonzero_count: usize,
}

impl Layer {
    fn new(neurons: usize) -> Self {
        let nonzero = vec![0; neurons + 8].into();
        Self { values: Matrix::zeroed(1, neurons), nonzero, nonzero_count: 0 }
    }

    #[inline(always)]
    fn activate(&mut self, simd: impl Simd, sums: &[f32]) {
        for (value, sum) in self.values.iter_mut().zip(sums) {
            *value = sum.clamp(0.0, 1.0);
        }
        self.nonzero_count = list_nonzero(simd, cast_slice(&self.values), &mut self.nonzero);
    }

    #[inline(always)]
    fn nonzero(&self) -> impl Iterator<Item = usize> {
        self.nonzero[..self.nonzero_count].iter().map(|&neuron| usize::from(neuron))
    }

    #[inline(always)]
    fn forward(&self, weights: &[[f32; HIDDEN]], biases: &[f32; HIDDEN]) -> [f32; HIDDEN] {
        let (mut sums, values) = (*biases, &self.values[..weights.len()]);
        for neuron in self.nonzero() {
            add_scaled(&mut sums, &weights[neuron], values[neuron]);
        }
        sums
    }

    /// Given the gradient at the next layer's sums, adds to that of its weights and writes the
    /// gradient at this layer's sums to `own`.
    #[inline(always)]
    fn backward(
        &self,
        weights: &[[f32; HIDDEN]],
        next: [f32; HIDDEN],
        gradient: &mut [[f32; HIDDEN]],
        cost: f32,
        own: &mut [f32],
    ) {
        // With equal lengths, one bounds check does for all four.
        let len = own.len();
        let (values, weights, gradient) =
            (&self.values[..len], &weights[..len], &mut gradient[..len]);
        own.fill(0.0);
        for neuron in self.nonzero() {
            add_scaled(&mut gradient[neuron], &next, values[neuron]);
            own[neuron] = dot(&weights[neuron], &next) + cost;
        }
        for (own, &value) in own.iter_mut().zip(values) {
            *own *= slope(value);
        }
    }
}

#[inline(always)]
fn slope(activation: f32) -> f32 {
    f32::from((activation > 0.0) & (activation < 1.0))
}

/// The feature transformer's sums, or their gradient: a row for the side to move, and one for its opponent.
pub(super) type Sums = Matrix;

/// The activations of the layers after the feature transformer, for the last position passed forward.
pub(super) struct Pass {
    transformed: Layer,
    first: Layer,
    /// The slope of each square in `first`, by its sum.
    square_slopes: [f32; HIDDEN],
    second: Layer,
}

impl Pass {
    pub(super) fn new(width: Width) -> Self {
        Self {
            transformed: Layer::new(2 * width.neurons()),
            first: Layer::new(2 * HIDDEN),
            square_slopes: [0.0; HIDDEN],
            second: Layer::new(HIDDEN),
        }
    }

    /// The chance of winning that the layers give for the feature transformer's `sums`.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        simd: impl Simd,
        dense: &Dense,
        sums: &Sums,
        has_squares: bool,
    ) -> f32 {
        self.transformed.activate(simd, sums);
        let sums = self.transformed.forward(dense.first.as_chunks().0, &dense.first_biases);
        let mut squares = [0.0; HIDDEN];
        if has_squares {
            for n in 0..HIDDEN {
                (squares[n], self.square_slopes[n]) = engine_square(sums[n]);
            }
        }
        self.first.activate(simd, [squares, sums].as_flattened());
        self.second.activate(simd, &self.first.forward(&dense.second, &dense.second_biases));
        sigmoid(dot(self.last_values(), &dense.output) + dense.output_bias)
    }

    #[inline(always)]
    fn last_values(&self) -> &[f32; HIDDEN] {
        &self.second.values.as_chunks().0[0]
    }

    /// Adds to the layers' `gradient`, and writes that at the feature transformer's sums to `slopes`.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        dense: &Dense,
        error: f32,
        gradient: &mut Dense,
        slopes: &mut Sums,
    ) {
        gradient.output_bias += error;
        add_scaled(&mut gradient.output, self.last_values(), error);
        let mut second = dense.output;
        for (own, &value) in second.iter_mut().zip(self.last_values()) {
            *own *= slope(value) * error;
        }
        add_to(&mut gradient.second_biases, &second);

        let mut both = [0.0; 2 * HIDDEN];
        self.first.backward(&dense.second, second, &mut gradient.second, 0.0, &mut both);
        let [squares, mut first]: [[f32; HIDDEN]; 2] = must_cast(both);
        for n in 0..HIDDEN {
            first[n] += squares[n] * self.square_slopes[n];
        }
        add_to(&mut gradient.first_biases, &first);

        self.transformed.backward(
            dense.first.as_chunks().0,
            first,
            gradient.first.as_chunks_mut().0,
            ACTIVATION_COST,
            slopes,
        );
    }
}
