//! The numbers being trained.

use bytemuck::{Pod, Zeroable};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::factors::{FACTORS, FEATURES};
use super::matrix::Matrix;
use super::width::Width;
use crate::nnue::Shape;
use crate::nnue::features::FeatureSet;
use crate::nnue::features::attack::ATTACK_FEATURES;

/// The neurons of each hidden layer.
pub(super) const HIDDEN: usize = 32;

/// A network in floating point, or a gradient for one. An activation of 1 is the engine's 127.
/// `T` is the type of the feature transformer's numbers.
#[derive(Clone)]
pub(super) struct Weights<T = f32> {
    pub(super) rows: Matrix<T>,
    /// All zero in a K-P network.
    pub(super) attack_rows: Matrix<T>,
    pub(super) biases: Matrix<T>,
    pub(super) dense: Dense,
}

/// The layers after the transformer. Weights are kept input by input, on whole cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Dense {
    pub(super) first_biases: [f32; HIDDEN],
    /// From the first layer's squares, which not every shape has, and then from its plain values.
    pub(super) second: [[f32; HIDDEN]; 2 * HIDDEN],
    pub(super) second_biases: [f32; HIDDEN],
    pub(super) output: [f32; HIDDEN],
    pub(super) output_bias: f32,
    /// Checkpoints hold it.
    padding: [f32; 15],
    /// From the side to move's neurons, and then from its opponent's.
    pub(super) first: Matrix,
}

/// The weights, plus rows that several features share. The engine sees only their sums.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) shared: Matrix,
    pub(super) own: Weights,
}

/// The parts of a model, in the order in which a checkpoint holds them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    SharedRows,
    Rows,
    AttackRows,
    Biases,
    FirstWeights,
    FirstBiases,
    SecondWeights,
    SecondBiases,
    OutputWeights,
    OutputBias,
    Padding,
}

pub(super) fn shape_of(features: FeatureSet, width: Width) -> Shape {
    Shape::classic(features, width.neurons(), [HIDDEN; 2])
}

impl Dense {
    fn zeroed(width: Width) -> Self {
        Self {
            first: Matrix::zeroed(2 * width.neurons(), HIDDEN),
            first_biases: Zeroable::zeroed(),
            second: Zeroable::zeroed(),
            second_biases: Zeroable::zeroed(),
            output: Zeroable::zeroed(),
            output_bias: 0.0,
            padding: Zeroable::zeroed(),
        }
    }
}

impl<T: Pod> Weights<T> {
    pub(super) fn zeroed(width: Width) -> Self {
        Self {
            rows: Matrix::zeroed(FEATURES, width.neurons()),
            attack_rows: Matrix::zeroed(ATTACK_FEATURES, width.attack_neurons()),
            biases: Matrix::zeroed(1, width.neurons()),
            dense: Dense::zeroed(width),
        }
    }

    pub(super) fn width(&self) -> Width {
        Width::new(self.rows.width()).expect("the rows were made for a width")
    }
}

impl Weights {
    #[inline(always)]
    pub(super) fn parts(&mut self) -> [(Part, &mut [f32]); 10] {
        let Self { rows, attack_rows, biases, dense } = self;
        [
            (Part::Rows, rows),
            (Part::AttackRows, attack_rows),
            (Part::Biases, biases),
            (Part::FirstWeights, &mut dense.first),
            (Part::FirstBiases, &mut dense.first_biases),
            (Part::SecondWeights, dense.second.as_flattened_mut()),
            (Part::SecondBiases, &mut dense.second_biases),
            (Part::OutputWeights, &mut dense.output),
            (Part::OutputBias, std::slice::from_mut(&mut dense.output_bias)),
            (Part::Padding, &mut dense.padding),
        ]
    }
}

impl Model {
    pub(super) fn zeroed(width: Width) -> Self {
        Self { shared: Matrix::zeroed(FACTORS, width.neurons()), own: Weights::zeroed(width) }
    }

    pub(super) fn random(width: Width, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut scatter =
            |weights: &mut [f32], most: f32| weights.fill_with(|| rng.random_range(-most..most));
        let mut model = Self::zeroed(width);
        let Weights { rows, biases, dense, .. } = &mut model.own;
        let narrowness = Width::DEFAULT.neurons() as f32 / width.neurons() as f32;
        scatter(rows, 0.03);
        scatter(&mut dense.first, 0.08 * narrowness.sqrt());
        scatter(dense.second.as_flattened_mut(), 0.25);
        scatter(&mut dense.output, 0.4);
        // Neurons start inside their range, where they have a gradient.
        biases.fill(0.15);
        dense.first_biases.fill(0.4);
        dense.second_biases.fill(0.4);
        model
    }

    /// A copy of every part, one after another.
    pub(super) fn numbers(&mut self) -> Vec<f32> {
        self.parts().map(|(_, numbers)| &*numbers).collect::<Vec<_>>().concat()
    }

    #[inline(always)]
    pub(super) fn parts(&mut self) -> impl Iterator<Item = (Part, &mut [f32])> {
        std::iter::once((Part::SharedRows, &mut *self.shared)).chain(self.own.parts())
    }
}
