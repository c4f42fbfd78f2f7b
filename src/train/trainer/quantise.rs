//! Between the trainer's floating point and the engine's integers.

use anyhow::Context;

use super::SCORE_SCALE;
use super::factors::factors;
use super::inputs::Inputs;
use super::matrix::Matrix;
use super::model::{Dense, HIDDEN, Model, Weights, shape_of};
use super::width::Width;
use crate::nnue::features::FeatureSet;
use crate::nnue::features::attack::{ATTACK_STEP, WIDTH_STEP};
use crate::nnue::file::{LayerFile, NetworkFile};
use crate::nnue::kernel::with_simd;
use crate::nnue::{ACTIVATION_ONE, Evaluator, Kernel, WEIGHT_SHIFT};
use crate::train::floats::add_to;

const ACTIVATION: f32 = ACTIVATION_ONE as f32;
pub(super) const HIDDEN_WEIGHT: f32 = (1 << WEIGHT_SHIFT) as f32;
const OUTPUT_WEIGHT: f32 = SCORE_SCALE * Evaluator::DEFAULT_SCALE.get() as f32 / ACTIVATION;
/// The engine's shift rounds down, so a hidden layer's biases carry half a step more.
const ROUNDING: i32 = 1 << (WEIGHT_SHIFT - 1);

/// What the engine makes of a sum by squaring it, before clipping, and the slope of that. It
/// divides by 128 for 127, and rounds down.
#[inline(always)]
pub(super) fn engine_square(sum: f32) -> (f32, f32) {
    const HALF_STEP: f32 = 0.5 / ACTIVATION;
    const FACTOR: f32 = ACTIVATION / (ACTIVATION + 1.0);
    let sum = sum + HALF_STEP;
    (FACTOR * sum * sum - HALF_STEP, 2.0 * FACTOR * sum)
}

/// A model as the engine would run it. Training on these weights, and applying the gradient to
/// the unrounded ones, lets the network make up for the rounding.
///
/// The layers after the transformer are rounded, but still in floating point.
pub(super) type Quantised = Weights<i16>;

impl Dense {
    /// Each layer's weights, with the number that stands for 1 in the engine's bytes.
    #[inline(always)]
    fn layers(&mut self) -> [(&mut [f32], f32); 3] {
        [
            (&mut self.first, HIDDEN_WEIGHT),
            (self.second.as_flattened_mut(), HIDDEN_WEIGHT),
            (&mut self.output, OUTPUT_WEIGHT),
        ]
    }
}

impl Weights {
    #[inline(always)]
    pub(super) fn clamp_to_bytes(&mut self) {
        let attacks = (&mut *self.attack_rows, ACTIVATION);
        for (weights, scale) in self.dense.layers().into_iter().chain([attacks]) {
            let most = f32::from(i8::MAX) / scale;
            weights.iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        }
    }
}

/// Fails for a network that the trainer could not have made.
pub(crate) fn trainable_width(file: &NetworkFile) -> anyhow::Result<Width> {
    let shape = file.shape;
    let is_trainable = |&width: &Width| {
        [FeatureSet::Kp, FeatureSet::Kps, FeatureSet::KpsHm]
            .map(|it| shape_of(it, width))
            .contains(&shape)
    };
    Width::new(shape.width).filter(is_trainable).with_context(|| {
        format!(
            "a {} network ({shape}) cannot be trained further: only kp, kps and kpshm can, \
             with a width that --width takes and hidden layers of {HIDDEN}",
            shape.features
        )
    })
}

#[inline(always)]
fn round_into(words: &mut [i16], weights: &[f32]) {
    // Adding this leaves the nearest integer in the low bits, which vectorises where a cast does not.
    const SHIFTER: f32 = (3 << 22) as f32;
    for (word, weight) in words.iter_mut().zip(weights) {
        *word = (weight * ACTIVATION + SHIFTER).to_bits() as i16;
    }
}

impl Model {
    /// Sums and rounds the weights.
    pub(super) fn quantise_into(&self, quantised: &mut Quantised) {
        let Quantised { rows, attack_rows, biases, dense } = quantised;
        let mut row = Matrix::zeroed(1, rows.width());
        with_simd!(Kernel::fastest(), |_simd| {
            for (feature, words) in rows.rows_mut().enumerate() {
                row.copy_from_slice(self.own.rows.row(feature));
                for factor in factors(feature) {
                    add_to(&mut row, self.shared.row(factor));
                }
                round_into(words, &row);
            }
            round_into(attack_rows, &self.own.attack_rows);
            round_into(biases, &self.own.biases);
            *dense = self.own.dense.clone();
            for (weights, scale) in dense.layers() {
                for weight in weights {
                    *weight = (*weight * scale).round_ties_even() * scale.recip();
                }
            }
        });
    }

    pub(super) fn from_file(file: &NetworkFile) -> anyhow::Result<Self> {
        let mut model = Self::zeroed(trainable_width(file)?);
        let Weights { rows, attack_rows, biases, .. } = &mut model.own;
        let transformer = [biases, rows, attack_rows];
        let attacks = file.attack_weights.iter().map(|&weight| weight.into());
        let stored = file.biases.iter().chain(&file.weights).copied().chain(attacks);
        for (weight, stored) in transformer.into_iter().flat_map(|it| it.iter_mut()).zip(stored) {
            *weight = f32::from(stored) / ACTIVATION;
        }
        for ((weights, scale), layer) in model.own.dense.layers().into_iter().zip(&file.stacks[0]) {
            let (outputs, inputs) = (layer.biases.len(), layer.weights.len() / layer.biases.len());
            let absent_squares = weights.len() - layer.weights.len();
            for (index, weight) in weights[absent_squares..].iter_mut().enumerate() {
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

/// Adds the `tile`th `N` numbers of each feature's row.
#[inline(always)]
fn add_rows<const N: usize>(
    mut sums: [i16; N],
    (rows, tile): (&Matrix<i16>, usize),
    features: &[u16],
) -> [i16; N] {
    let (tiles, stride) = (&rows.as_chunks::<N>().0[tile..], rows.width() / N);
    for &feature in features {
        let row = &tiles[usize::from(feature) * stride];
        for n in 0..N {
            sums[n] = sums[n].wrapping_add(row[n]);
        }
    }
    sums
}

impl Quantised {
    #[inline(always)]
    pub(super) fn sum(&self, inputs: &Inputs, sums: &mut Matrix) {
        for (side, sums) in inputs.sides.iter().zip(sums.rows_mut()) {
            let mut attack_tiles = 0..self.attack_rows.width() / ATTACK_STEP;
            let tiles =
                sums.as_chunks_mut::<WIDTH_STEP>().0.iter_mut().zip(self.biases.as_chunks().0);
            for (tile, (sums, &biases)) in tiles.enumerate() {
                let mut words = add_rows::<WIDTH_STEP>(biases, (&self.rows, tile), &side.features);
                let fed = words.as_chunks_mut::<ATTACK_STEP>().0.iter_mut();
                for (words, tile) in fed.zip(&mut attack_tiles) {
                    *words = add_rows(*words, (&self.attack_rows, tile), &side.attacks);
                }
                for (sum, &word) in sums.iter_mut().zip(&words) {
                    *sum = f32::from(word) * ACTIVATION.recip();
                }
            }
        }
    }

    pub(super) fn export(&self, features: FeatureSet, description: String) -> NetworkFile {
        let (shape, dense) = (shape_of(features, self.width()), &self.dense);
        let second = &dense.second[if shape.has_squares() { 0 } else { HIDDEN }..];
        NetworkFile {
            shape,
            description,
            has_checksum: true,
            progress: None,
            assumption: None,
            biases: self.biases.to_vec(),
            weights: self.rows.to_vec(),
            attack_weights: self
                .attack_rows
                .rows()
                .take(features.attack_features())
                .flatten()
                .map(|&weight| weight as i8)
                .collect(),
            stacks: vec![[
                layer::<HIDDEN>(
                    dense.first.as_chunks().0,
                    &dense.first_biases,
                    HIDDEN_WEIGHT,
                    ROUNDING,
                ),
                layer::<HIDDEN>(second, &dense.second_biases, HIDDEN_WEIGHT, ROUNDING),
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
