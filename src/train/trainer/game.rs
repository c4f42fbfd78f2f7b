//! Finding the games in a stream of samples.

use std::cmp::Ordering;

use super::dataset::Example;
use super::targets::{Label, TargetWeights};
use crate::train::sample::PackedSample;

/// A run of samples whose move numbers rise, or fall: YaneuraOu's `gensfen` writes each game from
/// its last position to its first.
#[derive(Default)]
pub(super) struct Game {
    /// Each with whether it is quiet.
    samples: Vec<(PackedSample, bool)>,
    labels: Vec<Label>,
}

impl Game {
    pub(super) fn continues_with(&self, sample: &PackedSample) -> bool {
        self.samples.last().is_none_or(|(last, _)| {
            let step = sample.move_number().cmp(&last.move_number());
            step.is_ne() && self.direction().is_none_or(|direction| direction == step)
        })
    }

    pub(super) fn push(&mut self, sample: PackedSample, label: Label, is_quiet: bool) {
        self.samples.push((sample, is_quiet));
        self.labels.push(label);
    }

    pub(super) fn in_order_of_play(mut self) -> Self {
        if self.direction() == Some(Ordering::Less) {
            self.samples.reverse();
            self.labels.reverse();
        }
        self
    }

    /// How many positions lead to the next by their best move.
    pub(super) fn links(&self) -> u64 {
        self.labels.windows(2).filter(|pair| pair[0].leads_to(&pair[1])).count() as u64
    }

    /// The quiet positions, with their targets.
    pub(super) fn into_examples(self, weights: TargetWeights) -> impl Iterator<Item = Example> {
        let labelled = self.samples.into_iter().zip(weights.targets(&self.labels));
        labelled.filter_map(|((sample, is_quiet), target)| {
            is_quiet.then_some(Example { sample, target })
        })
    }

    fn direction(&self) -> Option<Ordering> {
        let [(first, _), (second, _)] = self.samples.first_chunk()?;
        Some(second.move_number().cmp(&first.move_number()))
    }
}
