//! The network forward and backward, for one position.

use arrayvec::ArrayVec;

use super::inputs::Inputs;
use super::model::{Dense, HIDDEN, WIDTH, Weights};
use super::quantise::{Quantised, engine_square};
use crate::system::cpu::accelerated;
use crate::train::floats::{add_scaled, add_to, dot, sigmoid};

/// A small price on each transformer activation. The engine skips neurons that stay at zero.
pub(super) const ACTIVATION_COST: f32 = 2e-5;

/// Cross-entropy less the target's own entropy, so that a perfect fit scores 0.
fn kl_divergence(predicted: f32, target: f32) -> f32 {
    let term = |p: f32, q: f32| if p > 0.0 { p * (p / q.max(1e-7)).ln() } else { 0.0 };
    term(target, predicted) + term(1.0 - target, 1.0 - predicted)
}

/// A layer's activations, and which of them are not zero.
struct Layer<const N: usize> {
    values: [f32; N],
    nonzero: ArrayVec<u16, N>,
}

impl<const N: usize> Layer<N> {
    #[inline(always)]
    fn activate(sums: [f32; N]) -> Self {
        let (mut values, mut nonzero, mut count) = (sums, [0; N], 0);
        values.iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
        for (neuron, &value) in values.iter().enumerate() {
            nonzero[count % N] = neuron as u16;
            count += usize::from(value > 0.0);
        }
        let mut nonzero = ArrayVec::from(nonzero);
        nonzero.truncate(count);
        Self { values, nonzero }
    }

    #[inline(always)]
    fn forward(&self, weights: &[[f32; HIDDEN]; N], biases: &[f32; HIDDEN]) -> [f32; HIDDEN] {
        let mut sums = *biases;
        for &neuron in &self.nonzero {
            let neuron = usize::from(neuron) % N;
            add_scaled(&mut sums, &weights[neuron], self.values[neuron]);
        }
        sums
    }

    /// Given the gradient at the next layer's sums, adds to that of its weights and returns the
    /// gradient at this layer's sums.
    #[inline(always)]
    fn backward(
        &self,
        weights: &[[f32; HIDDEN]; N],
        next: &[f32; HIDDEN],
        gradient: &mut [[f32; HIDDEN]; N],
        cost: f32,
    ) -> [f32; N] {
        let mut own = [0.0; N];
        for &neuron in &self.nonzero {
            let neuron = usize::from(neuron) % N;
            add_scaled(&mut gradient[neuron], next, self.values[neuron]);
            own[neuron] = slope(self.values[neuron]) * (dot(&weights[neuron], next) + cost);
        }
        own
    }
}

#[inline(always)]
fn slope(activation: f32) -> f32 {
    f32::from(activation > 0.0 && activation < 1.0)
}

struct Pass {
    transformed: Layer<{ 2 * WIDTH }>,
    first: Layer<{ 2 * HIDDEN }>,
    /// The slope of each square in `first`, by its sum.
    square_slopes: [f32; HIDDEN],
    second: Layer<HIDDEN>,
    /// The chance of winning.
    prediction: f32,
}

/// The feature transformer's sums, for the side to move and for its opponent.
pub(super) type Sums = [f32; 2 * WIDTH];

impl Quantised {
    pub(super) fn loss(&self, inputs: &Inputs, target: f32) -> f32 {
        kl_divergence(self.predict(inputs), target)
    }

    pub(super) fn predict(&self, inputs: &Inputs) -> f32 {
        accelerated(
            #[inline(always)]
            || self.dense.forward(inputs, self.sums(inputs)).prediction,
        )
    }

    /// Adds one position's gradient to `gradient`, and returns its loss.
    pub(super) fn backpropagate(
        &self,
        inputs: &Inputs,
        target: f32,
        gradient: &mut Weights,
    ) -> f32 {
        accelerated(
            #[inline(always)]
            || self.dense.backpropagate(inputs, self.sums(inputs), target, gradient),
        )
    }
}

impl Dense {
    #[inline(always)]
    pub(super) fn backpropagate(
        &self,
        inputs: &Inputs,
        sums: Sums,
        target: f32,
        gradient: &mut Weights,
    ) -> f32 {
        let pass = self.forward(inputs, sums);
        let slopes = self.backward(&pass, pass.prediction - target, &mut gradient.dense);
        for (side, slopes) in inputs.sides.iter().zip(slopes.as_chunks::<WIDTH>().0) {
            add_to(&mut gradient.biases, slopes);
            for &feature in &side.features {
                add_to(&mut gradient.rows[usize::from(feature)], slopes);
            }
            for &feature in &side.attacks {
                add_to(&mut gradient.attack_rows[usize::from(feature)], slopes);
            }
        }
        kl_divergence(pass.prediction, target)
    }

    #[inline(always)]
    fn forward(&self, inputs: &Inputs, sums: Sums) -> Pass {
        let transformed = Layer::activate(sums);
        let sums = transformed.forward(&self.first, &self.first_biases);
        let (mut squares, mut square_slopes) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        if inputs.has_squares {
            for n in 0..HIDDEN {
                (squares[n], square_slopes[n]) = engine_square(sums[n]);
            }
        }
        let first = Layer::activate(bytemuck::must_cast([squares, sums]));
        let second = Layer::activate(first.forward(&self.second, &self.second_biases));
        let prediction = sigmoid(dot(&second.values, &self.output) + self.output_bias);
        Pass { transformed, first, square_slopes, second, prediction }
    }

    /// Adds to these layers' `gradient`, and returns that at the feature transformer's sums.
    #[inline(always)]
    fn backward(&self, pass: &Pass, error: f32, gradient: &mut Self) -> Sums {
        gradient.output_bias += error;
        add_scaled(&mut gradient.output, &pass.second.values, error);
        let second = std::array::from_fn(|n| slope(pass.second.values[n]) * self.output[n] * error);
        add_to(&mut gradient.second_biases, &second);
        let both = pass.first.backward(&self.second, &second, &mut gradient.second, 0.0);
        let first = std::array::from_fn(|n| both[n] * pass.square_slopes[n] + both[HIDDEN + n]);
        add_to(&mut gradient.first_biases, &first);
        pass.transformed.backward(&self.first, &first, &mut gradient.first, ACTIVATION_COST)
    }
}
