//! The optimiser: Adam with decoupled weight decay (AdamW).

use bytemuck::{cast_slice, cast_slice_mut, zeroed_box};

use super::model::{Dense, Model, Weights};
use crate::system::cpu::accelerated;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any that matters.
const EPSILON: f32 = 1e-5;
/// Facts are few and common, so they cannot overfit much and may learn faster.
const FACT_RATE: f32 = 3.0;
/// Each shared row moves many features at once, and at the full rate the dense layers collapse.
const SHARED_RATE: f32 = 0.25;
const DENSE_RATE: f32 = 0.4;

#[derive(Clone, Copy)]
pub(super) struct StepSize {
    pub(super) rate: f32,
    /// The share by which a feature's own row shrinks, and so nears the rows that it shares.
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

impl Adam {
    pub(super) fn new() -> Self {
        Self { steps: 0, moments: [zeroed_box(), zeroed_box()], gradient: zeroed_box() }
    }

    /// Moves `model` against the sum of `gradients`, and clears them.
    pub(super) fn update(
        &mut self,
        model: &mut Model,
        gradients: &mut [Box<Weights>],
        step_size: StepSize,
    ) {
        let StepSize { rate, decay } = step_size;
        self.steps += 1;
        let bias = |beta: f32| 1.0 - beta.powf(self.steps as f32);
        let bias_correction = bias(BETA2).sqrt() / bias(BETA1);
        let own = cast_slice::<_, f32>(&model.shared).len();
        let facts = own + model.own.rows.as_flattened().len();
        let end = size_of::<Model>() / size_of::<f32>();
        let dense = end - size_of::<Dense>() / size_of::<f32>();
        let parts = [
            (0..own, SHARED_RATE, 0.0),
            (own..facts, 1.0, decay),
            (facts..dense, FACT_RATE, 0.0),
            (dense..end, DENSE_RATE, 0.0),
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
                        // The tiny term keeps idle moments from becoming subnormal, which is slow.
                        let gradient = gradient + 1e-15;
                        *mean += (1.0 - BETA1) * (gradient - *mean);
                        *square += (1.0 - BETA2) * (gradient * gradient - *square);
                        *weight -= rate * share * bias_correction * *mean
                            / (square.sqrt() + EPSILON)
                            + decay * *weight;
                    }
                }
                model.own.clamp_to_bytes();
            },
        );
    }
}
