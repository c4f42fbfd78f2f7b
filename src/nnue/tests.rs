//! Every kernel and every incremental sum against the file's arithmetic done plainly.

use std::sync::Arc;

use once_cell::sync::Lazy;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::features::FeatureSet;
use super::file::{BUILT_IN, LayerFile, NetworkFile};
use super::neuron_order::plain_sums;
use super::situation::LISTENERS;
use super::{Accumulators, Evaluator, HIDDEN, Kernel, Network, WIDTH};
use crate::board::samples::{positions, rngs, seeded};
use crate::board::{Color, Kind, Move, Position};

/// Random networks of each kind, with weights that reach both ends of a byte, and the real one.
static NETWORKS: Lazy<[(NetworkFile, Arc<Network>); 4]> = Lazy::new(|| {
    let [kp, kps, half_kp] = [FeatureSet::Kp, FeatureSet::Kps, FeatureSet::HalfKp].map(random_file);
    [kp, kps, half_kp, NetworkFile::built_in()].map(|file| {
        let network = Arc::new(Network::new(&file).unwrap());
        (file, network)
    })
});

fn random_file(features: FeatureSet) -> NetworkFile {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut small = |count| (0..count).map(|_| rng.random_range(-24..20)).collect();
    let (biases, weights) = (small(WIDTH), small(features.len() * WIDTH));
    let fact_weights =
        (0..features.facts() * LISTENERS).map(|_| rng.random_range(-24..24)).collect();
    let mut weight = || if rng.random_bool(0.05) { rng.random() } else { rng.random_range(-9..=9) };
    let layers = [(2 * WIDTH, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, 1)].map(|(inputs, outputs)| {
        let biases = (0..outputs).map(|_| 200 * i32::from(weight())).collect();
        LayerFile { biases, weights: (0..inputs * outputs).map(|_| weight()).collect() }
    });
    NetworkFile { features, description: "random".into(), biases, weights, fact_weights, layers }
}

fn plain_evaluation(file: &NetworkFile, position: &Position) -> i32 {
    let us = position.side_to_move();
    let transform = |viewer| {
        plain_sums(file, position, viewer).into_iter().map(|sum| i32::from(sum).clamp(0, 127))
    };
    let sums = |layer: &LayerFile, inputs: Vec<i32>| -> Vec<i32> {
        let dot = |row: &[i8]| row.iter().zip(&inputs).map(|(&w, x)| i32::from(w) * x).sum::<i32>();
        layer.weights.chunks(inputs.len()).zip(&layer.biases).map(|(row, b)| dot(row) + b).collect()
    };
    let activate = |sums: Vec<i32>| sums.into_iter().map(|sum| (sum >> 6).clamp(0, 127)).collect();
    let [first, second, output] = &file.layers;
    let inputs = transform(us).chain(transform(!us)).collect();
    sums(output, activate(sums(second, activate(sums(first, inputs)))))[0] / 16
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_kernel_follows_a_line_as_plain_arithmetic_does(root in positions(), mut rng in rngs()) {
        let (file, network) = NETWORKS.choose(&mut rng).unwrap();
        for kernel in Kernel::available() {
            let evaluator = Evaluator::new(Arc::clone(network)).with_kernel(kernel);
            let mut accumulators = Accumulators::new(evaluator, &root);
            let mut line = vec![root.clone()];
            for _ in 0..60 {
                let position = line.last().unwrap();
                if rng.random_bool(0.4) {
                    let expected = plain_evaluation(file, position);
                    prop_assert_eq!(accumulators.evaluate(position), expected, "{}", kernel);
                }
                // Captures and king moves are the hard cases.
                let weight = |&mv: &Move| match position.piece_at(mv.to()) {
                    None if position.kind_after(mv) != Kind::King => 1,
                    _ => 10,
                };
                match position.legal_moves().choose_weighted(&mut rng, weight) {
                    Ok(&mv) if rng.random_bool(0.7) => {
                        accumulators.push(position, mv);
                        line.push(position.after(mv));
                    }
                    _ => {
                        accumulators.pop();
                        line.truncate((line.len() - 1).max(1));
                    }
                }
            }
        }
    }
}

/// The plain arithmetic takes its features from the same code, so their numbers are pinned here.
#[test]
fn features_are_numbered_as_in_published_networks() {
    let position = "4k4/9/9/9/9/9/2P6/9/4K4 b r".parse().unwrap();
    let present = |features: FeatureSet, viewer, missing| {
        let mut active = features.active(&position, viewer).to_vec();
        active.retain(|&feature| feature != missing);
        active.sort_unstable();
        active
    };
    let beside_king = 44 * 1548;
    assert_eq!(present(FeatureSet::Kp, Color::Black, 0), [88, 150, 1592, 1665]);
    assert_eq!(present(FeatureSet::Kp, Color::White, 0), [85, 191, 1592, 1665]);
    let half_kp = present(FeatureSet::HalfKp, Color::Black, beside_king);
    assert_eq!(half_kp, [beside_king + 88, beside_king + 150]);
}

#[test]
fn a_file_reads_back() {
    assert_eq!(NetworkFile::built_in().to_bytes(), BUILT_IN);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let with_byte_flipped = |index: usize| {
        let mut bytes = BUILT_IN.to_vec();
        bytes[index] ^= 0xff;
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "truncated"),
        (BUILT_IN[..BUILT_IN.len() - 1].to_vec(), "truncated"),
        ([BUILT_IN, b"\n"].concat(), "too long"),
        (with_byte_flipped(0), "not an NNUE network"),
        (with_byte_flipped(4), "unsupported network shape"),
        (with_byte_flipped(11), "truncated"),
    ] {
        let message = NetworkFile::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
