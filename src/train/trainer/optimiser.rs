//! The optimiser: Adam with decoupled weight decay (AdamW), and Muon for the hidden layers' weights.

use super::centring::Frequencies;
use super::factors::factors;
use super::matrix::Matrix;
use super::model::{Model, Part, Weights};
use super::muon;
use super::width::Width;
use crate::nnue::Kernel;
use crate::nnue::kernel::with_simd;
use crate::train::floats::add_to;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any that matters.
const EPSILON: f32 = 1e-5;
/// Added to every gradient, to keep idle moments from becoming subnormal, which is slow.
const IDLE_GRADIENT: f32 = 1e-15;

// Each part's learning rate, as a multiple of that of a feature's own row.
/// A shared row moves many features at once.
const SHARED_RATE: f32 = 0.25;
const MUON_RATE: f32 = 0.8;
const OTHER_RATE: f32 = 1.2;
/// Attack features are common, and so overfit less: their rows decay by this share of the others' decay.
const ATTACK_DECAY: f32 = 0.12;

#[derive(Clone, Copy)]
pub(super) struct StepSize {
    pub(super) rate: f32,
    /// The share by which a feature's own row falls back: to zero, which leaves the rows that it
    /// shares, or to that of the network that training began with.
    pub(super) decay: f32,
}

pub(super) struct Optimiser {
    pub(super) steps: u64,
    /// The first and second moments: running means of each gradient and of its square.
    pub(super) moments: [Model; 2],
    gradient: Model,
}

impl Part {
    /// Its share of Adam's learning rate. Muon moves the hidden layers' weights instead.
    fn adam_rate(self) -> f32 {
        match self {
            Self::SharedRows => SHARED_RATE,
            Self::Rows => 1.0,
            Self::FirstWeights | Self::SecondWeights => 0.0,
            _ => OTHER_RATE,
        }
    }
}

#[inline(always)]
fn next_square(square: f32, gradient: f32) -> f32 {
    square + (1.0 - BETA2) * (gradient * gradient - square)
}

impl Optimiser {
    pub(super) fn new(width: Width) -> Self {
        let zeros = || Model::zeroed(width);
        Self { steps: 0, moments: [zeros(), zeros()], gradient: zeros() }
    }

    /// Whether training can have led to this state: the only check on one stored with no checksum.
    pub(super) fn could_have_made(&mut self, model: &mut Model) -> bool {
        const MAX_WEIGHT: f32 = 1e4;
        const MAX_SQUARE: f32 = 1e18;
        // By the Cauchy-Schwarz inequality it is at most 7.3 for these betas.
        const MAX_MEAN_TO_ROOT: f32 = 8.0;
        let [means, squares] = &mut self.moments;
        let [weights, means, squares] = [model, means, squares].map(Model::numbers);
        let fits = |(mean, &square): (&f32, &f32)| {
            square <= MAX_SQUARE && mean.abs() <= MAX_MEAN_TO_ROOT * square.sqrt()
        };
        // The last number is padding and has no gradient, so its moment counts the steps.
        let idle_square = (0..self.steps).fold(0.0, |square, _| next_square(square, IDLE_GRADIENT));
        weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT)
            && means.iter().zip(&squares).all(fits)
            && squares.last() == Some(&idle_square)
    }

    /// Moves `model` against the sum of `gradients`, and clears them. `start` is the network that
    /// training began with, if any.
    pub(super) fn update(
        &mut self,
        model: &mut Model,
        (gradients, frequencies): (&mut [Weights], &Frequencies),
        StepSize { rate, decay }: StepSize,
        start: Option<&Model>,
    ) {
        self.steps += 1;
        with_simd!(Kernel::fastest(), |_simd| {
            self.gradient.collect(gradients, frequencies);
            let before = frequencies.mean_sums(model);
            self.adam_step(model, rate);
            let (dense, momentum) = (&mut model.own.dense, &self.moments[0].own.dense);
            muon::step(
                dense.first.as_chunks_mut().0,
                momentum.first.as_chunks().0,
                rate * MUON_RATE,
            );
            muon::step(&mut dense.second, &momentum.second, rate * MUON_RATE);
            let (own, start) = (&mut model.own, start.map(|it| &it.own));
            decay_rows(&mut own.rows, start.map(|it| &it.rows), decay);
            decay_rows(&mut own.attack_rows, start.map(|it| &it.attack_rows), decay * ATTACK_DECAY);
            own.clamp_to_bytes();
            let after = frequencies.mean_sums(model);
            for (n, bias) in model.own.biases.iter_mut().enumerate() {
                *bias -= after[n] - before[n];
            }
        });
    }

    /// For Muon's weights it only keeps the moments.
    #[inline(always)]
    fn adam_step(&mut self, model: &mut Model, rate: f32) {
        let bias = |beta: f32| 1.0 - beta.powf(self.steps as f32);
        let rate = rate * bias(BETA2).sqrt() / bias(BETA1);
        let [means, squares] = &mut self.moments;
        let moments = means.parts().zip(squares.parts());
        for (((part, weights), (_, gradients)), ((_, means), (_, squares))) in
            model.parts().zip(self.gradient.parts()).zip(moments)
        {
            let share = part.adam_rate();
            let moments = means.iter_mut().zip(squares);
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradients).zip(moments)
            {
                let gradient = *gradient + IDLE_GRADIENT;
                *mean += (1.0 - BETA1) * (gradient - *mean);
                *square = next_square(*square, gradient);
                *weight -= rate * share * *mean / (square.sqrt() + EPSILON);
            }
        }
    }
}

impl Model {
    /// Becomes the centred sum of `gradients`, which become zero.
    #[inline(always)]
    pub(super) fn collect(&mut self, gradients: &mut [Weights], frequencies: &Frequencies) {
        self.parts().for_each(|(_, sums)| sums.fill(0.0));
        for gradient in gradients {
            for ((_, sums), (_, terms)) in self.own.parts().into_iter().zip(gradient.parts()) {
                add_to(sums, terms);
                terms.fill(0.0);
            }
        }
        frequencies.centre(&mut self.own);
        for (feature, row) in self.own.rows.rows().enumerate() {
            for factor in factors(feature) {
                add_to(self.shared.row_mut(factor), row);
            }
        }
    }
}

/// Moves `rows` by `share` of the way to `start`, or else to zero.
#[inline(always)]
fn decay_rows(rows: &mut Matrix, start: Option<&Matrix>, share: f32) {
    match start {
        Some(start) => {
            rows.iter_mut()
                .zip(start.iter())
                .for_each(|(weight, it)| *weight += share * (it - *weight));
        }
        None => rows.iter_mut().for_each(|weight| *weight -= share * *weight),
    }
}
