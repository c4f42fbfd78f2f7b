//! The network forward and backward, for one position.

use arrayvec::ArrayVec;

use super::inputs::Inputs;
use super::model::{HIDDEN, WIDTH, Weights};
use crate::nnue::features::attack::ATTACK_WIDTH;
use crate::system::cpu::accelerated;
use crate::train::floats::{add_scaled, add_to, dot, sigmoid};

/// A small price on each transformer activation. The engine skips neurons that stay at zero.
pub(super) const ACTIVATION_COST: f32 = 4e-6;
/// This many sums fit in registers.
const BLOCK: usize = 64;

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
    fn forward(&self, weights: &[[f32; HIDDEN]; N], biases: &[f32; HIDDEN]) -> Layer<HIDDEN> {
        let mut sums = *biases;
        for &neuron in &self.nonzero {
            let neuron = usize::from(neuron) % N;
            add_scaled(&mut sums, &weights[neuron], self.values[neuron]);
        }
        Layer::activate(sums)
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
    first: Layer<HIDDEN>,
    second: Layer<HIDDEN>,
    /// The chance of winning.
    prediction: f32,
}

impl Weights {
    pub(super) fn loss(&self, inputs: &Inputs, target: f32) -> f32 {
        kl_divergence(self.predict(inputs), target)
    }

    pub(super) fn predict(&self, inputs: &Inputs) -> f32 {
        accelerated(
            #[inline(always)]
            || self.forward(inputs).prediction,
        )
    }

    /// Adds one position's gradient to `gradient`, and returns its loss.
    pub(super) fn backpropagate(&self, inputs: &Inputs, target: f32, gradient: &mut Self) -> f32 {
        accelerated(
            #[inline(always)]
            || {
                let pass = self.forward(inputs);
                self.backward(inputs, &pass, pass.prediction - target, gradient);
                kl_divergence(pass.prediction, target)
            },
        )
    }

    #[inline(always)]
    fn forward(&self, inputs: &Inputs) -> Pass {
        let mut sums = [0.0; 2 * WIDTH];
        for (index, out) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let (side, block) = (index / (WIDTH / BLOCK), index % (WIDTH / BLOCK));
            let mut sum = self.biases.as_chunks::<BLOCK>().0[block];
            for &feature in &inputs[side].features {
                add_to(&mut sum, &self.rows[usize::from(feature)].as_chunks::<BLOCK>().0[block]);
            }
            if block < ATTACK_WIDTH / BLOCK {
                for &feature in &inputs[side].attacks {
                    add_to(
                        &mut sum,
                        &self.attack_rows[usize::from(feature)].as_chunks::<BLOCK>().0[block],
                    );
                }
            }
            *out = sum;
        }
        let dense = &self.dense;
        let transformed = Layer::activate(sums);
        let first = transformed.forward(&dense.first, &dense.first_biases);
        let second = first.forward(&dense.second, &dense.second_biases);
        let prediction = sigmoid(dot(&second.values, &dense.output) + dense.output_bias);
        Pass { transformed, first, second, prediction }
    }

    #[inline(always)]
    fn backward(&self, inputs: &Inputs, pass: &Pass, error: f32, gradient: &mut Self) {
        let (dense, Self { rows, attack_rows, biases, dense: slopes }) = (&self.dense, gradient);
        slopes.output_bias += error;
        add_scaled(&mut slopes.output, &pass.second.values, error);
        let second =
            std::array::from_fn(|n| slope(pass.second.values[n]) * dense.output[n] * error);
        add_to(&mut slopes.second_biases, &second);
        let first = pass.first.backward(&dense.second, &second, &mut slopes.second, 0.0);
        add_to(&mut slopes.first_biases, &first);
        let transformed =
            pass.transformed.backward(&dense.first, &first, &mut slopes.first, ACTIVATION_COST);
        for (side, terms) in inputs.iter().zip(transformed.as_chunks::<WIDTH>().0) {
            add_to(biases, terms);
            for (block, &terms) in terms.as_chunks::<BLOCK>().0.iter().enumerate() {
                for &feature in &side.features {
                    add_to(
                        &mut rows[usize::from(feature)].as_chunks_mut::<BLOCK>().0[block],
                        &terms,
                    );
                }
                if block < ATTACK_WIDTH / BLOCK {
                    for &feature in &side.attacks {
                        add_to(
                            &mut attack_rows[usize::from(feature)].as_chunks_mut::<BLOCK>().0
                                [block],
                            &terms,
                        );
                    }
                }
            }
        }
    }
}
