//! The policy in floating point: its gradient, its optimiser and its rounding.

use bytemuck::{Pod, Zeroable, cast_slice_mut, zeroed_box};
use rand::RngExt;

use super::examples::Example;
use crate::board::{Move, Scope, Threats};
use crate::nnue::Kernel;
use crate::nnue::kernel::with_simd;
use crate::search::policy::{
    FEATURES, Features, HEADS, MOVERS, OUTPUT_ONE, Prior, ROW_ONE, WIDTH, Weights, mover,
};
use crate::system::cpu::accelerated;
use crate::train::floats::{add_scaled, add_to, dot, sigmoid};

/// The log-odds of one chance in a hundred.
const BASE_LOG_ODDS: f32 = -4.595;
/// Most moves are plainly bad, and teach nothing more once their log-odds are below this.
const HOPELESS: f32 = -9.5;
/// How fast the mean square of a gradient follows it.
const SQUARE_RATE: f32 = 0.005;
const OUTPUT_RATE_SHARE: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.02;
/// Large, so that a feature which is seldom seen moves slowly.
const EPSILON: f32 = 0.01;

type Row = [f32; WIDTH];

/// Weights, or a gradient or a moment for them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Model {
    rows: [Row; FEATURES],
    movers: [Row; MOVERS],
    heads: [Row; HEADS],
    biases: Row,
}

impl Model {
    pub(super) fn random(rng: &mut impl RngExt) -> Box<Self> {
        let mut model: Box<Self> = zeroed_box();
        model.rows.as_flattened_mut().fill_with(|| rng.random_range(-0.05..0.07));
        model.biases =
            std::array::from_fn(|head| if head < HEADS { -0.5 * head as f32 } else { 0.0 });
        model.movers.fill(std::array::from_fn(|neuron| if neuron % 2 == 0 { 0.4 } else { -0.4 }));
        model
    }

    pub(super) fn from_weights(weights: &Weights) -> Box<Self> {
        let mut model: Box<Self> = zeroed_box();
        for (floats, bytes, one) in model.beside(&mut Box::new(*weights)) {
            floats.iter_mut().zip(bytes).for_each(|(float, byte)| *float = f32::from(*byte) / one);
        }
        model
    }

    /// Each part with the same part of `weights`, and the number that stands for 1 there.
    fn beside<'a>(
        &'a mut self,
        weights: &'a mut Weights,
    ) -> [(&'a mut [f32], &'a mut [i8], f32); 4] {
        [
            (self.rows.as_flattened_mut(), weights.rows.as_flattened_mut(), ROW_ONE as f32),
            (self.movers.as_flattened_mut(), weights.movers.as_flattened_mut(), OUTPUT_ONE as f32),
            (self.heads.as_flattened_mut(), weights.heads.as_flattened_mut(), OUTPUT_ONE as f32),
            (&mut self.biases, &mut weights.biases, Prior::ONE as f32),
        ]
    }

    /// Each move is a case of logistic regression for each head. Adds their gradient to `gradient`.
    pub(super) fn backpropagate(&self, kernel: Kernel, example: &Example, gradient: &mut Self) {
        with_simd!(kernel, |simd| {
            let position = &example.position;
            let features = Features::new(&Threats::new(position), example.last_move);
            let position_sums = self.sum([0.0; WIDTH], &features.of_position);
            let mut position_slopes = [0.0; WIDTH];
            for mv in position.moves_in(Scope::Usual) {
                let (kind, captures) =
                    (position.kind_after(mv), position.piece_at(mv.to()).is_some());
                let active = features.all_of_move(simd, mv);
                let sums = self.sum(position_sums, &active);
                let mover = mover(kind, mv, captures);
                if let Some(slopes) = self.backward(example, (mv, mover), sums, gradient) {
                    gradient.add_to_rows(&active, &slopes);
                    add_to(&mut position_slopes, &slopes);
                }
            }
            gradient.add_to_rows(&features.of_position, &position_slopes);
        });
    }

    /// Adds to the output layer's gradient, and returns that at the hidden layer's `sums`.
    #[inline(always)]
    fn backward(
        &self,
        example: &Example,
        (mv, mover): (Move, usize),
        sums: Row,
        gradient: &mut Self,
    ) -> Option<Row> {
        let mut hidden = sums;
        hidden.iter_mut().for_each(|sum| *sum = sum.max(0.0));
        let shared = BASE_LOG_ODDS + dot(&hidden, &self.movers[mover]);
        let (mut slopes, mut total_error) = ([0.0; WIDTH], 0.0);
        for head in 0..HEADS {
            let log_odds = shared + dot(&hidden, &self.heads[head]) + self.biases[head];
            // A larger gain is less likely still.
            if log_odds < HOPELESS && mv != example.best {
                break;
            }
            let Some(target) = example.target(mv, head) else { continue };
            let error = sigmoid(log_odds) - f32::from(target);
            gradient.biases[head] += error;
            add_scaled(&mut gradient.heads[head], &hidden, error);
            add_scaled(&mut slopes, &self.heads[head], error);
            total_error += error;
        }
        if total_error == 0.0 {
            return None;
        }
        add_scaled(&mut gradient.movers[mover], &hidden, total_error);
        add_scaled(&mut slopes, &self.movers[mover], total_error);
        for (slope, value) in slopes.iter_mut().zip(hidden) {
            *slope *= f32::from(value > 0.0);
        }
        Some(slopes)
    }

    #[inline(always)]
    fn sum(&self, mut sums: Row, features: &[usize]) -> Row {
        for &feature in features {
            add_to(&mut sums, &self.rows[feature]);
        }
        sums
    }

    #[inline(always)]
    fn add_to_rows(&mut self, features: &[usize], terms: &Row) {
        for &feature in features {
            add_to(&mut self.rows[feature], terms);
        }
    }

    /// One step of RMSProp against `gradient`, which it clears.
    pub(super) fn step(&mut self, gradient: &mut Self, squares: &mut Self, rate: f32) {
        accelerated(
            #[inline(always)]
            || {
                let [weights, gradient, squares] = [self, gradient, squares]
                    .map(|it| cast_slice_mut::<_, f32>(std::slice::from_mut(it)));
                for (index, ((weight, gradient), square)) in
                    weights.iter_mut().zip(gradient).zip(squares).enumerate()
                {
                    let rate =
                        if index < FEATURES * WIDTH { rate } else { rate * OUTPUT_RATE_SHARE };
                    *square += SQUARE_RATE * (*gradient * *gradient + EPSILON * EPSILON - *square);
                    *weight -=
                        rate * (std::mem::take(gradient) / square.sqrt() + WEIGHT_DECAY * *weight);
                }
            },
        );
    }

    pub(super) fn quantise(mut self: Box<Self>) -> Box<Weights> {
        let mut weights: Box<Weights> = zeroed_box();
        for (floats, bytes, one) in self.beside(&mut weights) {
            bytes
                .iter_mut()
                .zip(floats)
                .for_each(|(byte, float)| *byte = (*float * one).round() as i8);
        }
        weights
    }
}
