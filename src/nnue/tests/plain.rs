//! A file's arithmetic, done plainly.

use crate::board::{Color, Position, Threats};
use crate::nnue::buckets::progress::{self, ONE};
use crate::nnue::file::{LayerFile, NetworkFile};
use crate::nnue::shape::Architecture;

/// At a scale of 1.
pub(super) fn evaluate(file: &NetworkFile, position: &Position) -> i32 {
    let (shape, us) = (file.shape, position.side_to_move());
    let [first, second, output] =
        &file.stacks[shape.buckets.index(position, progress_bucket(file, position))];
    let clipped =
        |sums: &[i32]| sums.iter().map(|sum| (sum >> 6).clamp(0, 127)).collect::<Vec<_>>();
    let transformed = [transform(file, position, us), transform(file, position, !us)].concat();
    let mut sums = affine(first, &transformed, |input, output| shape.connects(input, output));
    let shortcut = sums.split_off(shape.hidden[0]).pop().unwrap_or(0);
    let squared = sums.iter().map(|&sum| (i64::from(sum).pow(2) >> 19).min(127) as i32);
    let activated = match shape.has_squares() {
        false => clipped(&sums),
        true => squared.chain(clipped(&sums)).collect(),
    };
    affine(output, &clipped(&affine(second, &activated, |_, _| true)), |_, _| true)[0] + shortcut
}

fn affine(layer: &LayerFile, inputs: &[i32], connects: impl Fn(usize, usize) -> bool) -> Vec<i32> {
    let sum = |output: usize| {
        let (row, used) =
            (layer.row(output), (0..inputs.len()).filter(|&input| connects(input, output)));
        layer.biases[output] + used.map(|input| inputs[input] * i32::from(row[input])).sum::<i32>()
    };
    (0..layer.biases.len()).map(sum).collect()
}

fn transform(file: &NetworkFile, position: &Position, perspective: Color) -> Vec<i32> {
    let width = file.shape.width;
    let mut sums: Vec<i32> = file.biases.iter().map(|&bias| bias.into()).collect();
    for feature in file.shape.features.active(position, perspective) {
        sums.iter_mut()
            .zip(&file.weights[feature * width..])
            .for_each(|(sum, &it)| *sum += i32::from(it));
    }
    for feature in file.shape.features.active_attacks(&Threats::new(position), perspective) {
        let row = file
            .attack_weights
            .chunks(file.shape.attack_width())
            .nth(feature.into())
            .unwrap_or(&[]);
        sums.iter_mut().zip(row).for_each(|(sum, &it)| *sum += i32::from(it));
    }
    let clipped = |neuron: usize| sums[neuron].clamp(0, 127);
    match file.shape.architecture {
        Architecture::Classic => (0..width).map(clipped).collect(),
        Architecture::Sfnn => {
            (0..width / 2).map(|n| clipped(n) * clipped(n + width / 2) / 128).collect()
        }
    }
}

fn progress_bucket(file: &NetworkFile, position: &Position) -> usize {
    let (Some(buckets), Some(model)) = (file.shape.buckets.progress, &file.progress) else {
        return 0;
    };
    let features = Color::ALL.map(|color| progress::FEATURES.active(position, color));
    let sum =
        model.bias + features.iter().flatten().map(|&feature| model.weights[feature]).sum::<i32>();
    let level = (256.0 / (1.0 + (-f64::from(sum) / ONE).exp())) as usize;
    level.min(255) * buckets as usize / 256
}
