//! The width of a network's feature transformer, and making a trained one wider.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::matrix::Matrix;
use super::model::Model;
use super::quantise::HIDDEN_WEIGHT;
use crate::nnue::features::attack::{ATTACK_STEP, WIDTH_STEP};

/// How far a copy's share of a weight may lie from an even one.
const SHARE_SPREAD: f32 = 0.5;

/// The neurons of one perspective's accumulator, as many as the trainer can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(crate) struct Width(usize);

impl Width {
    pub(crate) const DEFAULT: Self = Self(WIDTH_STEP);
    pub(super) const MAX: Self = Self(2048);

    pub(super) fn new(neurons: usize) -> Option<Self> {
        let is_in_range = (WIDTH_STEP..=Self::MAX.0).contains(&neurons);
        (is_in_range && neurons.is_multiple_of(WIDTH_STEP)).then_some(Self(neurons))
    }

    pub(super) fn neurons(self) -> usize {
        self.0
    }

    /// How many of them the attack features feed.
    pub(super) fn attack_neurons(self) -> usize {
        self.0 / WIDTH_STEP * ATTACK_STEP
    }

    pub(super) fn is_default(&self) -> bool {
        *self == Self::DEFAULT
    }
}

impl FromStr for Width {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let width = text.parse().ok().and_then(Self::new);
        width.ok_or_else(|| format!("expected a multiple of {WIDTH_STEP}, up to {}", Self::MAX))
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Model {
    /// The same function on more neurons (Net2Net). Each new neuron copies an old one and takes a
    /// random share of its outgoing weights, so that the two learn apart.
    pub(super) fn widened(mut self, width: Width) -> Self {
        let originals = originals(self.own.width(), width);
        let copy_columns = |from: &Matrix, to: &mut Matrix| {
            for (from, to) in from.rows().zip(to.rows_mut()) {
                to.iter_mut().zip(&originals).for_each(|(weight, &neuron)| *weight = from[neuron]);
            }
        };
        let mut wide = Self::zeroed(width);
        copy_columns(&self.shared, &mut wide.shared);
        copy_columns(&self.own.rows, &mut wide.own.rows);
        copy_columns(&self.own.attack_rows, &mut wide.own.attack_rows);
        copy_columns(&self.own.biases, &mut wide.own.biases);

        let old_neurons = self.own.width().neurons();
        let inputs: Vec<usize> = [0, old_neurons]
            .iter()
            .flat_map(|side| originals.iter().map(move |it| side + it))
            .collect();
        self.own.dense.first = share_out(self.own.dense.first, &inputs);
        wide.own.dense = self.own.dense;
        wide
    }
}

/// For each neuron of the `new` width, the one that it copies. Attack features feed both or neither.
fn originals(old: Width, new: Width) -> Vec<usize> {
    let fed = (0..old.attack_neurons()).cycle().take(new.attack_neurons());
    let others = (old.attack_neurons()..old.neurons()).cycle();
    fed.chain(others).take(new.neurons()).collect()
}

/// A row for each of `originals`. The rows that have the same original add up to that row of `weights`.
fn share_out(mut weights: Matrix, originals: &[usize]) -> Matrix {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shares = Matrix::zeroed(originals.len(), weights.width());
    for (index, row) in shares.rows_mut().enumerate() {
        let original = originals[index];
        let copies_left = originals[index..].iter().filter(|&&it| it == original).count();
        for (weight, left) in row.iter_mut().zip(weights.row_mut(original)) {
            let share = match copies_left {
                1 => 1.0,
                _ => 1.0 / copies_left as f32 + rng.random_range(-SHARE_SPREAD..SHARE_SPREAD),
            };
            // In whole steps of the engine's weights, so that rounding changes no sum.
            *weight = (*left * share.max(0.0) * HIDDEN_WEIGHT).round() / HIDDEN_WEIGHT;
            *left -= *weight;
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_width_is_a_multiple_of_256_within_the_limit() {
        assert_eq!("2048".parse::<Width>().map(Width::attack_neurons), Ok(512));
        for text in ["0", "128", "300", "2304", "-256", "wide"] {
            assert!(text.parse::<Width>().unwrap_err().contains("a multiple of 256"), "{text}");
        }
    }
}
