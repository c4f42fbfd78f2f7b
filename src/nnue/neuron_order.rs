//! An order of the feature transformer's outputs that lets the first layer skip more work.
//!
//! That layer passes over each four inputs that are all zero. Putting outputs that are zero
//! together side by side makes such fours common, and changes no result.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::Shape;
use super::activation::Activation;
use crate::board::{Color, Position};
use crate::system::cpu::accelerated;

/// A bit for each sampled accumulator: whether an output was above zero in it.
type Activity = [u64; 16];

const SAMPLES_PER_GAME: usize = 64;

/// The file's outputs in the order in which to keep them. `sums` gives an accumulator.
pub(super) fn for_sparsity(
    shape: &Shape,
    sums: impl Fn(&Position, Color) -> Vec<i16>,
) -> Vec<usize> {
    let activation = Activation::of(shape);
    let mut activity = vec![Activity::default(); shape.width / activation.factors()];
    let samples =
        sample_positions().flat_map(|position| Color::ALL.map(|color| sums(&position, color)));
    for (sample, sums) in samples.take(8 * size_of::<Activity>()).enumerate() {
        for (output, bits) in activity.iter_mut().enumerate() {
            bits[sample / 64] |= u64::from(activation.is_nonzero(&sums, output)) << (sample % 64);
        }
    }
    // The neurons that attack features feed must stay in front.
    let front = shape.attack_width();
    [0..front, front..activity.len()].map(|outputs| in_fours(outputs.collect(), &activity)).concat()
}

/// Fills each four greedily, with whichever output leaves it all zero most often.
fn in_fours(mut unplaced: Vec<usize>, activity: &[Activity]) -> Vec<usize> {
    let (mut order, mut four) = (Vec::new(), Activity::default());
    while !unplaced.is_empty() {
        if order.len() % 4 == 0 {
            four = Activity::default();
        }
        let output = unplaced.swap_remove(least_active(&unplaced, activity, &four));
        four = std::array::from_fn(|word| four[word] | activity[output][word]);
        order.push(output);
    }
    order
}

fn least_active(outputs: &[usize], activity: &[Activity], along_with: &Activity) -> usize {
    accelerated(
        #[inline(always)]
        || {
            let mut least = (u32::MAX, 0);
            for (index, &output) in outputs.iter().enumerate() {
                let words = along_with.iter().zip(&activity[output]);
                least = least.min((words.map(|(a, b)| (a | b).count_ones()).sum(), index));
            }
            least.1
        },
    )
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
