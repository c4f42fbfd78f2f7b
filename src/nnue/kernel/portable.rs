//! The layers in plain Rust.

use super::Inference;
use crate::nnue::network::{HiddenLayer, Layers};
use crate::nnue::{ACTIVATION_ONE, HIDDEN, WEIGHT_SHIFT};

#[inline(never)]
pub(super) fn run<'a>(input: impl Inference<'a>) -> i32 {
    let (layers, sums) = input.prepare();
    let inputs = sums.map(|row| row.0.map(|sum| activate(sum.into())));
    let first = hidden(&layers.first, inputs.as_flattened());
    output(layers, &hidden(&layers.second, &first))
}

fn activate(sum: i32) -> u8 {
    sum.clamp(0, ACTIVATION_ONE) as u8
}

fn hidden<const GROUPS: usize>(layer: &HiddenLayer<GROUPS>, inputs: &[u8]) -> [u8; HIDDEN] {
    let mut sums = layer.biases;
    for (four, group) in inputs.as_chunks::<4>().0.iter().zip(&layer.groups) {
        if *four != [0; 4] {
            for (sum, weights) in sums.iter_mut().zip(&group.0) {
                *sum = sum.wrapping_add(dot(four, weights));
            }
        }
    }
    sums.map(|sum| activate(sum >> WEIGHT_SHIFT))
}

/// The last layer, which is too small to gain from code of its own in each kernel.
#[inline(always)]
pub(super) fn output(layers: &Layers, inputs: &[u8; HIDDEN]) -> i32 {
    layers.output_bias.wrapping_add(dot(inputs, &layers.output_weights))
}

#[inline(always)]
fn dot<const N: usize>(inputs: &[u8; N], weights: &[i8; N]) -> i32 {
    let mut sum = 0;
    for n in 0..N {
        sum += i32::from(inputs[n]) * i32::from(weights[n]);
    }
    sum
}
