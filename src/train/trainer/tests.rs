//! The trainer's arithmetic against the engine's, and its gradient against finite differences.

use bytemuck::zeroed_box;
use proptest::prelude::*;

use super::SCORE_SCALE;
use super::backprop::{ACTIVATION_COST, sigmoid};
use super::model::{Model, Weights};
use super::views;
use crate::board::samples::{positions, seeded};
use crate::nnue::features::FeatureSet;
use crate::nnue::file::NetworkFile;
use crate::nnue::{Evaluator, Network};

fn quantised(model: &Model) -> Box<Weights> {
    let mut weights = zeroed_box();
    model.quantise_into(&mut weights);
    weights
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_engine_evaluates_as_the_trainer_predicts(position in positions()) {
        let weights = quantised(&Model::from_file(&NetworkFile::built_in()).unwrap());
        let score = Evaluator::new(Network::built_in()).evaluate(&position) as f32;
        let gap = weights.predict(&views::of(&position, FeatureSet::Kps)) - sigmoid(score / SCORE_SCALE);
        prop_assert!(gap.abs() < 0.03, "{}", gap);
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss(position in positions(), seed: u64) {
        let (views, target) = (views::of(&position, FeatureSet::Kps), 0.9);
        let mut model = Model::random(seed);
        let mut gradient: Box<Weights> = zeroed_box();
        let before = model.own.backpropagate(&views, target, &mut gradient);

        let slopes: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*gradient));
        let promised = 2e-3;
        let stride = promised / slopes.iter().map(|slope| slope * slope).sum::<f32>();
        let weights: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut model.own));
        weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight -= stride * slope);
        let fall = before - model.own.loss(&views, target);
        prop_assert!((fall - promised).abs() < 0.15 * promised + ACTIVATION_COST, "{}", fall);
    }
}

#[test]
fn a_network_passes_through_the_trainer_unchanged() {
    let file = NetworkFile::built_in();
    let weights = quantised(&Model::from_file(&file).unwrap());
    let exported = weights.export(file.shape.features, file.description.clone());
    assert!(exported == NetworkFile { has_checksum: true, ..file });
}
