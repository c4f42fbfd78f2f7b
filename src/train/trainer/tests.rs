//! The trainer's arithmetic against the engine's, and its gradient against finite differences.

use bytemuck::zeroed_box;
use proptest::prelude::*;

use super::backprop::{ACTIVATION_COST, Sums};
use super::inputs::{self, Inputs};
use super::model::{Model, WIDTH, Weights};
use super::quantise::Quantised;
use super::{Batches, Dataset, SCORE_SCALE, TargetWeights, Teachers};
use crate::board::samples::{positions, seeded};
use crate::nnue::features::FeatureSet;
use crate::nnue::file::NetworkFile;
use crate::nnue::{Evaluator, Network};
use crate::rules::Rules;
use crate::train::datagen::{self, DatagenConfig, SearchLimit};
use crate::train::floats::sigmoid;

fn quantised(model: &Model) -> Box<Quantised> {
    let mut weights = zeroed_box();
    model.quantise_into(&mut weights);
    weights
}

fn plain_sums(weights: &Weights, inputs: &Inputs) -> Sums {
    std::array::from_fn(|n| {
        let (side, n) = (&inputs.sides[n / WIDTH], n % WIDTH);
        let pieces = side.features.iter().map(|&it| &weights.rows[usize::from(it)][n]);
        let attacks =
            side.attacks.iter().flat_map(|&it| weights.attack_rows[usize::from(it)].get(n));
        weights.biases[n] + pieces.chain(attacks).sum::<f32>()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_engine_evaluates_as_the_trainer_predicts(position in positions()) {
        let weights = quantised(&Model::from_file(&NetworkFile::built_in()).unwrap());
        let score = Evaluator::new(Network::built_in()).evaluate(&position) as f32;
        let gap = weights.predict(&inputs::of(&position, Network::built_in().shape().features)) - sigmoid(score / SCORE_SCALE);
        prop_assert!(gap.abs() < 0.03, "{}", gap);
    }

    #[test]
    fn sums_in_integers_are_those_in_floating_point(position in positions()) {
        let model = Model::from_file(&NetworkFile::built_in()).unwrap();
        let inputs = inputs::of(&position, FeatureSet::KpsHm);
        for (fast, plain) in quantised(&model).sums(&inputs).into_iter().zip(plain_sums(&model.own, &inputs)) {
            prop_assert!((fast - plain).abs() < 1e-4, "{} for {}", fast, plain);
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss(position in positions(), seed: u64) {
        let (inputs, mut model) = (inputs::of(&position, FeatureSet::KpsHm), Model::random(seed));
        // Far from the prediction, so that the loss has room to fall.
        let target = if quantised(&model).predict(&inputs) < 0.5 { 0.9 } else { 0.1 };
        let mut gradient: Box<Weights> = zeroed_box();
        let learn = |weights: &Weights, gradient: &mut Weights| {
            weights.dense.backpropagate(&inputs, plain_sums(weights, &inputs), target, gradient)
        };
        let before = learn(&model.own, &mut gradient);

        let slopes: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&*gradient));
        let promised = 2e-3;
        let stride = promised / slopes.iter().map(|slope| slope * slope).sum::<f32>();
        let weights: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut model.own));
        weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight -= stride * slope);
        let fall = before - learn(&model.own, &mut gradient);
        prop_assert!((fall - promised).abs() < 0.15 * promised + ACTIVATION_COST, "{}", fall);
    }
}

fn random_games(games: u64, weights: TargetWeights, teachers: &Teachers) -> Dataset {
    let folder = tempfile::tempdir().unwrap();
    let (path, evaluator) = (folder.path().join("data"), Evaluator::new(Network::built_in()));
    let (limit, rules) = (SearchLimit::Random, Rules::default());
    let config =
        DatagenConfig { games: 0..games, is_shard: false, seed: 1, limit, rules, evaluator };
    datagen::generate(&config, &path, |_| {}).unwrap();
    Dataset::open(&[path], weights, teachers, &std::env::temp_dir(), |_| {}).unwrap()
}

#[test]
fn an_epoch_has_every_example_once_whatever_the_buffer_and_resumes_anywhere() {
    let weights = TargetWeights { td_lambda: 0.7, calm_lambda: None, result_weight: 0.1 };
    let data = random_games(150, weights, &Teachers::default());
    assert!(data.training.blocks().count() > 4);
    let targets = |buffer, skipped| {
        let mut batches = Batches::new(&data.training, 7, buffer);
        batches.skip(skipped).unwrap();
        let batches = std::iter::from_fn(|| batches.next(1000).ok().filter(|it| !it.is_empty()));
        batches.flatten().map(|(example, _)| example.target.to_bits()).collect::<Vec<_>>()
    };
    let mut expected: Vec<_> = data.targets().into_iter().map(f32::to_bits).collect();
    expected.truncate(data.sizes().0 as usize);
    expected.sort_unstable();
    for buffer in [1, 6000, 1 << 20] {
        let mut epoch = targets(buffer, 0);
        assert_eq!(targets(buffer, 9001), epoch[9001..]);
        epoch.sort_unstable();
        assert_eq!(epoch, expected);
    }
}

#[test]
fn the_teachers_mean_is_the_target_and_other_teachers_make_another_run() {
    let whole = Evaluator::new(Network::built_in());
    let half = whole.clone().with_scale(32.try_into().unwrap());
    let weights = TargetWeights { td_lambda: 0.0, calm_lambda: None, result_weight: 0.0 };
    let data = random_games(5, weights, &Teachers(vec![whole.clone(), half]));
    for example in data.training.read(0).unwrap() {
        let value = whole.evaluate(&example.sample.unpack().unwrap().position) as f32;
        let gap = example.target - sigmoid(0.75 * value / SCORE_SCALE);
        assert!(gap.abs() < 1e-3, "{gap}");
    }
    for others in [vec![], vec![whole]] {
        assert_ne!(random_games(5, weights, &Teachers(others)).hash, data.hash);
    }
}

#[test]
fn a_network_passes_through_the_trainer_unchanged() {
    let file = NetworkFile::built_in();
    let weights = quantised(&Model::from_file(&file).unwrap());
    let exported = weights.export(file.shape.features, file.description.clone());
    assert!(exported == NetworkFile { has_checksum: true, ..file });
}
