//! The trainer's arithmetic against the engine's, and its gradient against finite differences.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::backprop::{ACTIVATION_COST, Pass, Sums, kl_divergence};
use super::examples::Example;
use super::inputs::Inputs;
use super::learner::Learner;
use super::model::{Dense, Model, Weights};
use super::quantise::Quantised;
use super::row_gradients::GROUP;
use super::{Batches, Dataset, SCORE_SCALE, TargetWeights, Teachers, Width};
use crate::board::Position;
use crate::board::samples::{positions, seeded};
use crate::nnue::features::FeatureSet;
use crate::nnue::features::attack::ATTACK_STEP;
use crate::nnue::file::NetworkFile;
use crate::nnue::kernel::with_simd;
use crate::nnue::{Evaluator, Kernel, Network};
use crate::train::datagen::{self, SearchLimit};
use crate::train::floats::{add_to, sigmoid};

fn quantised(model: &Model) -> Quantised {
    let mut weights = Quantised::zeroed(model.own.width());
    model.quantise_into(&mut weights);
    weights
}

fn widths() -> impl Strategy<Value = Width> {
    prop::sample::select(&[256, 512, 1280]).prop_map(|neurons| Width::new(neurons).unwrap())
}

fn built_in_widened(width: Width) -> Model {
    Model::from_file(&NetworkFile::built_in()).unwrap().widened(width)
}

fn plain_sums(weights: &Weights, inputs: &Inputs) -> Sums {
    let mut sums = Sums::zeroed(2, weights.rows.width());
    for (side, sums) in inputs.sides.iter().zip(sums.rows_mut()) {
        add_to(sums, &weights.biases);
        side.features.iter().for_each(|&it| add_to(sums, weights.rows.row(it.into())));
        side.attacks.iter().for_each(|&it| add_to(sums, weights.attack_rows.row(it.into())));
    }
    sums
}

fn inputs_of(position: &Position) -> Inputs {
    let mut inputs = Inputs::new(FeatureSet::KpsHm);
    inputs.set(position);
    inputs
}

fn predict(weights: &Quantised, position: &Position) -> f32 {
    Learner::new(FeatureSet::KpsHm, weights.width(), Kernel::fastest()).predict(weights, position)
}

/// Adds one position's gradient straight to each row, and returns its loss.
fn plain_learn(
    dense: &Dense,
    inputs: &Inputs,
    sums: &Sums,
    target: f32,
    gradient: &mut Weights,
) -> f32 {
    let (mut pass, mut slopes) = (Pass::new(gradient.width()), sums.clone());
    let prediction = with_simd!(Kernel::fastest(), |simd| pass.forward(simd, dense, sums, true));
    pass.backward(dense, prediction - target, &mut gradient.dense, &mut slopes);
    for (side, slopes) in inputs.sides.iter().zip(slopes.rows()) {
        add_to(&mut gradient.biases, slopes);
        for &feature in &side.features {
            add_to(gradient.rows.row_mut(feature.into()), slopes);
        }
        for &feature in &side.attacks {
            add_to(gradient.attack_rows.row_mut(feature.into()), slopes);
        }
    }
    kl_divergence(prediction, target)
}

fn numbers(weights: &mut Weights) -> impl Iterator<Item = &mut f32> {
    weights.parts().into_iter().flat_map(|(_, numbers)| numbers)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_engine_evaluates_as_the_trainer_predicts(position in positions()) {
        let weights = quantised(&Model::from_file(&NetworkFile::built_in()).unwrap());
        let score = Evaluator::new(Network::built_in()).evaluate(&position) as f32;
        let gap = predict(&weights, &position) - sigmoid(score / SCORE_SCALE);
        prop_assert!(gap.abs() < 0.03, "{}", gap);
    }

    #[test]
    fn sums_in_integers_are_those_in_floating_point(position in positions(), width in widths()) {
        let model = built_in_widened(width);
        let (inputs, mut sums) = (inputs_of(&position), Sums::zeroed(2, width.neurons()));
        quantised(&model).sum(&inputs, &mut sums);
        for (fast, plain) in sums.iter().zip(plain_sums(&model.own, &inputs).iter()) {
            prop_assert!((fast - plain).abs() < 1e-4, "{} for {}", fast, plain);
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss(position in positions(), width in widths(), seed: u64) {
        let (inputs, mut model) = (inputs_of(&position), Model::random(width, seed));
        // Far from the prediction, so that the loss has room to fall.
        let target = if predict(&quantised(&model), &position) < 0.5 { 0.9 } else { 0.1 };
        let mut gradient = Weights::zeroed(width);
        let learn = |weights: &Weights, gradient: &mut Weights| {
            plain_learn(&weights.dense, &inputs, &plain_sums(weights, &inputs), target, gradient)
        };
        let before = learn(&model.own, &mut gradient);

        let slopes: Vec<f32> = numbers(&mut gradient).map(|it| *it).collect();
        let promised = 2e-3;
        let stride = promised / slopes.iter().map(|slope| slope * slope).sum::<f32>();
        numbers(&mut model.own).zip(slopes).for_each(|(weight, slope)| *weight -= stride * slope);
        let fall = before - learn(&model.own, &mut gradient);
        prop_assert!((fall - promised).abs() < 0.15 * promised + ACTIVATION_COST, "{}", fall);
    }
}

fn random_games(games: u64, weights: TargetWeights, teachers: &Teachers) -> Dataset {
    let folder = tempfile::tempdir().unwrap();
    let path = datagen::generate_in(folder.path(), games, SearchLimit::Random);
    Dataset::open(&[path], weights, teachers, &std::env::temp_dir(), |_| {}).unwrap()
}

#[test]
fn every_kernel_finds_the_gradient_that_one_position_at_a_time_gives() {
    let targets = TargetWeights { td_lambda: 0.7, calm_lambda: None, result_weight: 0.1 };
    let data = random_games(20, targets, &Teachers::default());
    let batch: Vec<(Example, bool)> =
        Batches::new(&data.training, 7, 1 << 20).next(2 * GROUP + 3).unwrap();
    let width = Width::new(512).unwrap();
    let weights = quantised(&built_in_widened(width));

    let mut expected = Weights::zeroed(width);
    for (example, mirrored) in &batch {
        let (inputs, mut sums) =
            (inputs_of(&example.position(*mirrored)), Sums::zeroed(2, width.neurons()));
        weights.sum(&inputs, &mut sums);
        plain_learn(&weights.dense, &inputs, &sums, example.target, &mut expected);
    }

    let gradient_on = |kernel| {
        let (mut learner, mut gradient) =
            (Learner::new(FeatureSet::KpsHm, weights.width(), kernel), Weights::zeroed(width));
        learner.learn(&weights, &batch, &mut gradient);
        assert_eq!(learner.frequencies.features.iter().sum::<f32>(), 80.0 * batch.len() as f32);
        numbers(&mut gradient).map(|it| *it).collect::<Vec<_>>()
    };
    let fastest = gradient_on(Kernel::fastest());
    for (fast, &mut plain) in fastest.iter().zip(numbers(&mut expected)) {
        assert!((fast - plain).abs() <= 1e-4 * (1.0 + plain.abs()), "{fast} for {plain}");
    }
    for kernel in Kernel::available() {
        assert!(gradient_on(kernel) == fastest, "{kernel}");
    }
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

#[test]
fn a_widened_network_gives_the_engine_the_same_values_and_has_no_two_neurons_alike() {
    let narrow = Evaluator::new(Network::built_in());
    for neurons in [512, 1280] {
        let model = built_in_widened(Width::new(neurons).unwrap());
        let file = quantised(&model).export(FeatureSet::KpsHm, String::new());
        let wide = Evaluator::new(Network::from_bytes(&file.to_bytes()).unwrap());
        let outcome = TestRunner::new(seeded(100)).run(&positions(), |position| {
            prop_assert_eq!(wide.evaluate(&position), narrow.evaluate(&position));
            Ok(())
        });
        outcome.unwrap();
        let (first, copy) = (&model.own.dense.first, ATTACK_STEP);
        assert_eq!(model.own.biases[0], model.own.biases[copy]);
        assert_ne!(first.row(0), first.row(copy));
    }
}
