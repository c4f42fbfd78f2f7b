//! An order of the transformer's neurons that lets the kernels skip more work.
//!
//! The first hidden layer passes over each group of four inputs that are all zero. Putting
//! neurons that are silent together side by side makes such groups common, and changes no result.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::WIDTH;
use super::features::FeatureSet;
use super::file::NetworkFile;
use super::situation::{self, LISTENERS};
use crate::board::{Color, Position, Threats};

/// A bit for each sampled view of a position: whether a neuron fired on it.
type Firings = [u64; 16];

const SAMPLES_PER_GAME: usize = 64;

/// The file's neurons in the order in which to keep them.
pub(super) fn for_sparsity(file: &NetworkFile) -> Vec<usize> {
    let firings = sample_firings(file);
    // The neurons that hear facts must stay in front.
    let listeners = if file.fact_weights.is_empty() { 0 } else { LISTENERS };
    [0..listeners, listeners..WIDTH].map(|neurons| group(neurons.collect(), &firings)).concat()
}

fn group(mut unplaced: Vec<usize>, firings: &[Firings]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut group = Firings::default();
    while !unplaced.is_empty() {
        if order.len() % 4 == 0 {
            group = Firings::default();
        }
        let joined =
            |neuron: usize| std::array::from_fn(|word| group[word] | firings[neuron][word]);
        let count = |firings: Firings| firings.iter().map(|word| word.count_ones()).sum::<u32>();
        let quietest = (0..unplaced.len()).min_by_key(|&index| count(joined(unplaced[index])));
        let neuron = unplaced.swap_remove(quietest.unwrap_or(0));
        group = joined(neuron);
        order.push(neuron);
    }
    order
}

fn sample_firings(file: &NetworkFile) -> Vec<Firings> {
    let mut firings = vec![Firings::default(); WIDTH];
    let views = sample_positions().flat_map(|at| Color::ALL.map(|by| plain_sums(file, &at, by)));
    for (sample, sums) in views.take(8 * size_of::<Firings>()).enumerate() {
        for (fired, sum) in firings.iter_mut().zip(sums) {
            fired[sample / 64] |= u64::from(sum > 0) << (sample % 64);
        }
    }
    firings
}

/// The transformer's sums, straight from the file.
pub(super) fn plain_sums(file: &NetworkFile, position: &Position, viewer: Color) -> Vec<i16> {
    let mut sums = file.biases.clone();
    for feature in file.features.active(position, viewer) {
        let weights = &file.weights[feature * WIDTH..];
        sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
    }
    if file.features == FeatureSet::Kps {
        for &fact in &situation::facts(&Threats::new(position))[viewer] {
            let weights = &file.fact_weights[usize::from(fact) * LISTENERS..][..LISTENERS];
            sums.iter_mut()
                .zip(weights)
                .for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
        }
    }
    sums
}

/// Every few positions of random games.
fn sample_positions() -> impl Iterator<Item = Position> {
    let game = |seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let next = move |at: &Position| Some(at.after(*at.legal_moves().choose(&mut rng)?));
        std::iter::successors(Some(Position::start()), next).step_by(3).take(SAMPLES_PER_GAME)
    };
    (0..).flat_map(game)
}
