//! Between the trainer's floating point and the engine's integers.

use anyhow::ensure;

use super::SCORE_SCALE;
use super::factors::factors;
use super::model::{HIDDEN, Model, WIDTH, Weights};
use crate::nnue::features::FeatureSet;
use crate::nnue::file::{LayerFile, NetworkFile};
use crate::nnue::{ACTIVATION_ONE, Evaluator, Shape, WEIGHT_SHIFT};
use crate::system::cpu::accelerated;
use crate::train::floats::add_to;

const ACTIVATION: f32 = ACTIVATION_ONE as f32;
const HIDDEN_WEIGHT: f32 = (1 << WEIGHT_SHIFT) as f32;
const OUTPUT_WEIGHT: f32 = SCORE_SCALE * Evaluator::DEFAULT_SCALE.get() as f32 / ACTIVATION;
/// The engine's shift rounds down, so a hidden layer's biases carry half a step more.
const ROUNDING: i32 = 1 << (WEIGHT_SHIFT - 1);

impl Weights {
    /// The weights that the engine keeps in a byte, with the number that stands for 1.
    #[inline(always)]
    fn byte_weights(&mut self) -> [(&mut [f32], f32); 4] {
        [
            (self.dense.first.as_flattened_mut(), HIDDEN_WEIGHT),
            (self.dense.second.as_flattened_mut(), HIDDEN_WEIGHT),
            (&mut self.dense.output, OUTPUT_WEIGHT),
            (self.attack_rows.as_flattened_mut(), ACTIVATION),
        ]
    }

    #[inline(always)]
    pub(super) fn clamp_to_bytes(&mut self) {
        for (weights, scale) in self.byte_weights() {
            let most = f32::from(i8::MAX) / scale;
            weights.iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        }
    }
}

fn shape_of(features: FeatureSet) -> Shape {
    Shape::classic(features, WIDTH, [HIDDEN; 2])
}

pub(crate) fn check_trainable(file: &NetworkFile) -> anyhow::Result<()> {
    let trainable = [FeatureSet::Kp, FeatureSet::Kps].map(shape_of);
    ensure!(
        trainable.contains(&file.shape),
        "a {} network ({}) cannot be trained further: only {} and {} can",
        file.shape.features,
        file.shape,
        trainable[0],
        trainable[1]
    );
    Ok(())
}

#[inline(always)]
fn round_to_grid(weights: &mut [f32], scale: f32) {
    for weight in weights {
        *weight = (*weight * scale).round_ties_even() * scale.recip();
    }
}

impl Model {
    /// Sums and rounds the weights as the engine will have them. Training on these, and applying
    /// the gradient to the unrounded ones, lets the network make up for the rounding.
    pub(super) fn quantise_into(&self, weights: &mut Weights) {
        accelerated(
            #[inline(always)]
            || {
                for (feature, row) in weights.rows.iter_mut().enumerate() {
                    *row = self.own.rows[feature];
                    for factor in factors(feature) {
                        add_to(row, &self.shared[factor]);
                    }
                    round_to_grid(row, ACTIVATION);
                }
                weights.attack_rows.copy_from_slice(&self.own.attack_rows);
                (weights.biases, weights.dense) = (self.own.biases, self.own.dense);
                round_to_grid(&mut weights.biases, ACTIVATION);
                for (weights, scale) in weights.byte_weights() {
                    round_to_grid(weights, scale);
                }
            },
        );
    }

    pub(super) fn from_file(file: &NetworkFile) -> anyhow::Result<Box<Self>> {
        check_trainable(file)?;
        let mut model: Box<Self> = bytemuck::zeroed_box();
        let Weights { rows, attack_rows, biases, .. } = &mut model.own;
        let transformer = [biases, rows.as_flattened_mut(), attack_rows.as_flattened_mut()];
        let attacks = file.attack_weights.iter().map(|&weight| weight.into());
        let stored = file.biases.iter().chain(&file.weights).copied().chain(attacks);
        for (weight, stored) in transformer.into_iter().flatten().zip(stored) {
            *weight = f32::from(stored) / ACTIVATION;
        }
        for ((weights, scale), layer) in model.own.byte_weights().into_iter().zip(&file.stacks[0]) {
            let (outputs, inputs) = (layer.biases.len(), weights.len() / layer.biases.len());
            for (index, weight) in weights.iter_mut().enumerate() {
                *weight =
                    f32::from(layer.weights[index % outputs * inputs + index / outputs]) / scale;
            }
        }
        let ([first, second, output], dense) = (&file.stacks[0], &mut model.own.dense);
        let bias =
            |stored: i32| stored.saturating_sub(ROUNDING) as f32 / (ACTIVATION * HIDDEN_WEIGHT);
        dense.first_biases = std::array::from_fn(|n| bias(first.biases[n]));
        dense.second_biases = std::array::from_fn(|n| bias(second.biases[n]));
        dense.output_bias = output.biases[0] as f32 / (ACTIVATION * OUTPUT_WEIGHT);
        Ok(model)
    }
}

impl Weights {
    pub(super) fn export(&self, features: FeatureSet, description: String) -> NetworkFile {
        let words =
            |weights: &[f32]| weights.iter().map(|w| (w * ACTIVATION).round() as i16).collect();
        let dense = &self.dense;
        NetworkFile {
            shape: shape_of(features),
            description,
            has_checksum: true,
            progress: None,
            assumption: None,
            biases: words(&self.biases),
            weights: words(self.rows.as_flattened()),
            attack_weights: self.attack_rows[..features.attack_features()]
                .as_flattened()
                .iter()
                .map(|w| (w * ACTIVATION).round() as i8)
                .collect(),
            stacks: vec![[
                layer::<HIDDEN>(&dense.first, &dense.first_biases, HIDDEN_WEIGHT, ROUNDING),
                layer::<HIDDEN>(&dense.second, &dense.second_biases, HIDDEN_WEIGHT, ROUNDING),
                layer::<1>(dense.output.as_chunks().0, &[dense.output_bias], OUTPUT_WEIGHT, 0),
            ]],
        }
    }
}

fn layer<const N: usize>(
    weights: &[[f32; N]],
    biases: &[f32; N],
    scale: f32,
    rounding: i32,
) -> LayerFile {
    let row =
        |output: usize| weights.iter().map(move |input| (input[output] * scale).round() as i8);
    LayerFile {
        biases: biases
            .iter()
            .map(|bias| ((bias * scale * ACTIVATION).round() as i32).saturating_add(rounding))
            .collect(),
        weights: (0..N).flat_map(row).collect(),
    }
}
