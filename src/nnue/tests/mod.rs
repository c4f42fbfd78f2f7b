//! Every kernel and every incremental update against the file's arithmetic done plainly, and
//! values that were confirmed with another engine.

mod plain;

use std::num::NonZeroU16;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::FeatureSet;
use super::file::NetworkFile;
use super::samples::{self, Numbers};
use super::{Accumulators, Evaluator, Kernel, Network};
use crate::board::samples::{positions, rngs, seeded};
use crate::board::{Color, Handicap, Kind, Move, Position};

fn unscaled(file: &NetworkFile) -> Evaluator {
    let bytes = samples::to_bytes(file);
    let network = Network::new(NetworkFile::open_bytes(&bytes, Some(file.shape)).unwrap());
    Evaluator::new(network.unwrap()).with_scale(NonZeroU16::MIN)
}

/// Walks up and down random lines, evaluating now and then.
fn every_kernel_agrees_with_plain_arithmetic(file: &NetworkFile) {
    let evaluator = unscaled(file);
    let outcome = TestRunner::new(seeded(24)).run(&(positions(), rngs()), |(root, mut rng)| {
        let start =
            |kernel| (kernel, Accumulators::new(evaluator.clone().with_kernel(kernel), &root));
        let mut stacks: Vec<_> = Kernel::available().map(start).collect();
        let mut line = vec![root.clone()];
        for _ in 0..80 {
            let position = line.last_mut().unwrap();
            if !position.in_check() && rng.random_bool(0.1) {
                position.play_null_move();
            }
            if rng.random_bool(0.4) {
                let expected = plain::evaluate(file, position);
                for (kernel, stack) in &mut stacks {
                    prop_assert_eq!(
                        stack.evaluate(position),
                        expected,
                        "{} on {}",
                        file.shape,
                        kernel
                    );
                }
            }
            // Captures and king moves are the hard cases.
            let weight = |&mv: &Move| match position.piece_at(mv.to()) {
                None if position.kind_after(mv) != Kind::King => 1,
                _ => 10,
            };
            match position.legal_moves().choose_weighted(&mut rng, weight) {
                Ok(&mv) if rng.random_bool(0.7) => {
                    stacks.iter_mut().for_each(|(_, stack)| stack.push(position, mv));
                    let next = position.after(mv);
                    line.push(next);
                }
                _ => {
                    stacks.iter_mut().for_each(|(_, stack)| stack.pop());
                    line.truncate((line.len() - 1).max(1));
                }
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn classic_networks_follow_a_line_as_plain_arithmetic_does() {
    every_kernel_agrees_with_plain_arithmetic(&NetworkFile::built_in());
    for shape in [
        "kps_256x2_32_32",
        "kpshm_256x2_32_32",
        "kpshm_768x2_32_32",
        "kp_200x2_40_96",
        "ka2_128x2_16_8",
        "halfkp_9x2_8_64",
        "halfkpvm_16x2_5_3",
        "halfka1_8x2_8_32",
        "halfkahm1_8x2_16_16",
    ] {
        every_kernel_agrees_with_plain_arithmetic(&samples::file(shape.parse().unwrap()));
    }
}

#[test]
fn weights_at_the_edge_of_small_do_not_overflow() {
    for (shape, weight) in [("kp_64x2_16_8", 64), ("kp_64x2_32_8", -64), ("kp_64x2_32_8", 65)] {
        let mut file = samples::file(shape.parse().unwrap());
        let first = &mut file.stacks[0][0];
        // Every input is at its most, and the biases bring the sums back into range.
        file.biases.fill(1000);
        first.weights.fill(weight);
        first.biases.iter_mut().for_each(|bias| *bias -= 128 * 127 * i32::from(weight));
        every_kernel_agrees_with_plain_arithmetic(&file);
    }
}

#[test]
fn sfnn_networks_follow_a_line_as_plain_arithmetic_does() {
    for shape in [
        "SFNN_ka2_384_8_64_progress8",
        "SFNN_ka2_192_7_32_c64_s64x2_hand4",
        "SFNN_kp_130_39_20_k3k3",
        "SFNN_halfka2_16_7_64_k3k3_progress3",
        "SFNN_halfkahm2_16_15_32",
    ] {
        every_kernel_agrees_with_plain_arithmetic(&samples::file(shape.parse().unwrap()));
    }
}

/// The positions of two arbitrary games in which the kings wander.
fn fixed_positions() -> Vec<Position> {
    let mut numbers = Numbers(7);
    let mut next = |position: &Position| {
        let mut moves = position.legal_moves().to_vec();
        moves.sort_by_cached_key(Move::to_string);
        let is_eventful = |mv: Move| {
            position.kind_after(mv) == Kind::King || position.piece_at(mv.to()).is_some()
        };
        moves.extend(
            moves.iter().filter(|&&mv| is_eventful(mv)).copied().collect::<Vec<_>>().repeat(5),
        );
        Some(position.after(*moves.get(numbers.below(moves.len().max(1)))?))
    };
    let game = |start| std::iter::successors(Some(start), &mut next).take(250).collect::<Vec<_>>();
    [Position::start(), Handicap::TwoPieces.position()].map(game).concat()
}

/// The plain arithmetic takes its features and buckets from the same code, so they are pinned
/// here. Each sum is that of YaneuraOu 9.70, built for the shape, at an `FV_SCALE` of 16.
#[test]
fn every_feature_set_and_bucket_rule_gives_the_values_of_yaneuraou() {
    let positions = fixed_positions();
    for (shape, sum) in [
        ("ka2_32x2_64_16", -60604),
        ("halfkp_32x2_8_32", 5808),
        ("halfkpvm_32x2_8_32", 209),
        ("halfka1_32x2_16_32", 203660),
        ("halfkahm1_32x2_8_96", -397336),
        ("halfka2_32x2_32_32", -28326),
        ("halfkahm2_32x2_8_64", 160739),
        ("SFNN_halfkahm2_32_15_32_hand256_k3k3", 70203),
        ("SFNN_ka2_32_7_8_hand4_k29k29", 66190),
        ("SFNN_ka2_32_8_8_hand16_k21k21", 35298),
        ("SFNN_ka2_32_7_8_hand64_k13k13z", 66483),
        ("SFNN_ka2_32_7_8_hand64z_k9k9z", 16612),
        ("SFNN_ka2_32_16_16_hand1024", 29861),
        ("SFNN_halfka2_32_31_32_k9k9_progress3", 54802),
        ("SFNN_ka2_32_7_64_hand4_progress32", 95443),
        ("SFNN_ka2_256_7_32_c128_s64x2", 53554),
    ] {
        let evaluator =
            unscaled(&samples::file(shape.parse().unwrap())).with_scale(Evaluator::DEFAULT_SCALE);
        let values = positions.iter().map(|position| evaluator.evaluate(position));
        assert_eq!(values.sum::<i32>(), sum, "{shape}");
    }
}

#[test]
fn features_are_numbered_as_in_published_networks() {
    let position = "4k4/9/9/9/9/9/2P6/9/4K4 b r".parse().unwrap();
    let present = |features: FeatureSet, perspective, missing| {
        let mut active = features.active(&position, perspective).to_vec();
        active.retain(|&feature| feature != missing);
        active.sort_unstable();
        active
    };
    assert_eq!(present(FeatureSet::Kp, Color::Black, 0), [88, 150, 1592, 1665]);
    assert_eq!(present(FeatureSet::Kp, Color::White, 0), [85, 191, 1592, 1665]);
}

#[test]
fn the_ninth_stack_of_progress8ek_is_for_two_advanced_kings() {
    let mut file = samples::file("SFNN_ka2_16_7_8_progress8ek".parse().unwrap());
    file.stacks[8][2].biases[0] = 1_000_000;
    let evaluator = unscaled(&file);
    let takes_ninth = |sfen: &str| evaluator.evaluate(&sfen.parse().unwrap()) > 500_000;
    assert!(takes_ninth("9/9/9/9/K7k/9/9/9/9 b -"));
    assert!(!takes_ninth("9/9/9/8k/K8/9/9/9/9 b -") && !takes_ninth("9/9/9/9/8k/K8/9/9/9 w -"));
}

#[test]
fn absurd_or_constant_values_earn_a_warning() {
    let warning = |damage: fn(&mut NetworkFile)| {
        let mut file = NetworkFile::built_in();
        damage(&mut file);
        Evaluator::new(Network::from_bytes(&file.to_bytes()).unwrap()).warning()
    };
    assert_eq!(warning(|_| {}), None);
    let absurd = warning(|file| file.stacks[0][2].biases[0] ^= 1 << 20).unwrap();
    assert!(absurd.contains("values a level opening at"), "{absurd}");
    let constant = warning(|file| file.stacks[0][2].weights.fill(0)).unwrap();
    assert!(constant.contains("values every opening tried at"), "{constant}");
}
