//! The optimiser: Adam with decoupled weight decay (AdamW).

use bytemuck::{cast_slice, cast_slice_mut, zeroed_box};

use super::model::{Dense, Model, Weights};
use crate::system::cpu::accelerated;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any that matters.
const EPSILON: f32 = 1e-5;
/// Added to every gradient, to keep idle moments from becoming subnormal, which is slow.
const IDLE_GRADIENT: f32 = 1e-15;

/// Each part's learning rate, as a multiple of the run's.
struct Rates {
    own: f32,
    /// Each shared row moves many features at once, and at the full rate the dense layers collapse.
    shared: f32,
    /// Attack features are few and common, so they cannot overfit much.
    attack: f32,
    dense: f32,
}

impl Rates {
    const FROM_NOTHING: Self = Self { own: 1.0, shared: 0.25, attack: 3.0, dense: 0.4 };
    /// A trained network's own rows have the least left to learn, and the most noise.
    const FROM_NETWORK: Self = Self { own: 0.4, shared: 0.12, attack: 2.4, dense: 0.8 };
}

#[derive(Clone, Copy)]
pub(super) struct StepSize {
    pub(super) rate: f32,
    /// The share by which a feature's own row falls back: to zero, which leaves the rows that it
    /// shares, or to that of the network that training began with.
    pub(super) decay: f32,
}

pub(super) struct Adam {
    pub(super) steps: u64,
    /// The first and second moments: running means of each gradient and of its square.
    pub(super) moments: [Box<Model>; 2],
    gradient: Box<Model>,
}

fn numbers(model: &mut Model) -> &mut [f32] {
    cast_slice_mut(std::slice::from_mut(model))
}

#[inline(always)]
fn next_square(square: f32, gradient: f32) -> f32 {
    square + (1.0 - BETA2) * (gradient * gradient - square)
}

impl Adam {
    pub(super) fn new() -> Self {
        Self { steps: 0, moments: [zeroed_box(), zeroed_box()], gradient: zeroed_box() }
    }

    /// Whether training can have led to this state: the only check on one stored with no checksum.
    pub(super) fn could_have_made(&self, model: &Model) -> bool {
        const MAX_WEIGHT: f32 = 1e4;
        const MAX_SQUARE: f32 = 1e18;
        // By the Cauchy-Schwarz inequality it is at most 7.3 for these betas.
        const MAX_MEAN_TO_ROOT: f32 = 8.0;
        let [weights, means, squares] = [model, &self.moments[0], &self.moments[1]]
            .map(|it| cast_slice::<_, f32>(std::slice::from_ref(it)));
        let fits = |(mean, &square): (&f32, &f32)| {
            square <= MAX_SQUARE && mean.abs() <= MAX_MEAN_TO_ROOT * square.sqrt()
        };
        // The last number is padding and has no gradient, so its moment counts the steps.
        let idle_square = (0..self.steps).fold(0.0, |square, _| next_square(square, IDLE_GRADIENT));
        weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT)
            && means.iter().zip(squares).all(fits)
            && squares.last() == Some(&idle_square)
    }

    /// Moves `model` against the sum of `gradients`, and clears them. `start` is the network that
    /// training began with, if any.
    pub(super) fn update(
        &mut self,
        model: &mut Model,
        gradients: &mut [Box<Weights>],
        step_size: StepSize,
        start: Option<&Model>,
    ) {
        let StepSize { rate, decay } = step_size;
        self.steps += 1;
        let bias = |beta: f32| 1.0 - beta.powf(self.steps as f32);
        let bias_correction = bias(BETA2).sqrt() / bias(BETA1);
        let own = cast_slice::<_, f32>(&model.shared).len();
        let attacks = own + model.own.rows.as_flattened().len();
        let end = size_of::<Model>() / size_of::<f32>();
        let dense = end - size_of::<Dense>() / size_of::<f32>();
        let rates = if start.is_some() { Rates::FROM_NETWORK } else { Rates::FROM_NOTHING };
        let decay = decay * rates.own;
        let parts = [
            (0..own, rates.shared, 0.0),
            (own..attacks, rates.own, decay),
            (attacks..dense, rates.attack, 0.0),
            (dense..end, rates.dense, 0.0),
        ];
        accelerated(
            #[inline(always)]
            || {
                self.gradient.collect(gradients);
                let [means, squares] = &mut self.moments;
                for (part, share, decay) in parts {
                    let weights = numbers(model)[part.clone()]
                        .iter_mut()
                        .zip(&numbers(&mut self.gradient)[part.clone()]);
                    let moments =
                        numbers(means)[part.clone()].iter_mut().zip(&mut numbers(squares)[part]);
                    for ((weight, &gradient), (mean, square)) in weights.zip(moments) {
                        let gradient = gradient + IDLE_GRADIENT;
                        *mean += (1.0 - BETA1) * (gradient - *mean);
                        *square = next_square(*square, gradient);
                        *weight -= rate * share * bias_correction * *mean
                            / (square.sqrt() + EPSILON)
                            + decay * *weight;
                    }
                }
                if let Some(start) = start {
                    let rows = model.own.rows.as_flattened_mut().iter_mut();
                    for (weight, initial) in rows.zip(start.own.rows.as_flattened()) {
                        *weight += decay * initial;
                    }
                }
                model.own.clamp_to_bytes();
            },
        );
    }
}
