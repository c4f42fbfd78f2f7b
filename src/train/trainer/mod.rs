//! Fitting a K-P or K-P-S network to labelled positions.

mod adam;
mod backprop;
mod checkpoint;
mod dataset;
mod factors;
mod model;
mod quantise;
mod targets;
mod views;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use twox_hash::XxHash64;

use self::adam::Pace;
use self::checkpoint::Checkpoint;
pub(crate) use self::dataset::Dataset;
use self::model::{Model, Weights};
pub(crate) use self::targets::Mix;
use crate::nnue::features::FeatureSet;
use crate::nnue::file::NetworkFile;
use crate::system::files;

/// The score at which the odds of winning are e to 1, in the network's unit.
const SCORE_SCALE: f32 = 600.0;
/// The learning rate climbs over this many steps, while Adam's averages fill.
const WARM_UP_STEPS: f32 = 200.0;
/// Times the rate. At the usual one a row forgets within a pass over the data, so it cannot learn
/// single games by heart.
const DECAY_PER_EPOCH: f32 = 1500.0;
/// With very little data, a row would forget faster than it learns.
const MOST_DECAY: f32 = 2.0;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);
/// How the description of a network that was trained here begins.
const SIGNATURE: &str = "tachiai";

#[derive(serde::Serialize)]
pub(crate) struct Recipe {
    pub(crate) shape: FeatureSet,
    pub(crate) epochs: u32,
    pub(crate) batch: u32,
    /// The first learning rate; it falls in a straight line to zero.
    pub(crate) rate: f32,
    pub(crate) mix: Mix,
    pub(crate) seed: u64,
}

pub(crate) enum Event {
    /// So many steps of the whole are done.
    Step { done: u64, total: u64 },
    /// An epoch has ended, with these mean losses.
    Epoch { number: u32, training: f64, validation: f64 },
}

pub(crate) struct Trainer<'a> {
    recipe: &'a Recipe,
    data: &'a Dataset,
    state: Checkpoint,
    checkpoint_path: PathBuf,
    /// The model as the engine would run it.
    weights: Box<Weights>,
    /// One for each thread.
    gradients: Vec<Box<Weights>>,
}

pub(crate) fn has_made(network: &NetworkFile) -> bool {
    network.description.starts_with(SIGNATURE)
}

impl<'a> Trainer<'a> {
    /// Starts from `initial` or from random weights, or goes on from the checkpoint beside `out`.
    pub(crate) fn new(
        recipe: &'a Recipe,
        data: &'a Dataset,
        initial: Option<&NetworkFile>,
        out: &Path,
    ) -> anyhow::Result<Self> {
        let model = initial.map_or_else(|| Ok(Model::random(recipe.seed)), Model::from_file)?;
        let inputs =
            [serde_json::to_vec(recipe)?, initial.map_or(Vec::new(), NetworkFile::to_bytes)];
        let run = XxHash64::oneshot(data.hash, &inputs.concat());
        let checkpoint_path = files::with_suffix(out, ".checkpoint");
        let state = Checkpoint::resume(&checkpoint_path, run, model)?;
        let gradients = (0..rayon::current_num_threads()).map(|_| bytemuck::zeroed_box()).collect();
        Ok(Self {
            recipe,
            data,
            state,
            checkpoint_path,
            weights: bytemuck::zeroed_box(),
            gradients,
        })
    }

    /// Trains to the end on the current rayon pool, and writes the network to `out`.
    pub(crate) fn run(
        mut self,
        out: &Path,
        mut on_event: impl FnMut(Event) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let batch = self.recipe.batch as usize;
        let steps_per_epoch = self.data.training.len().div_ceil(batch) as u64;
        let total = steps_per_epoch * u64::from(self.recipe.epochs);
        let mut saved = Instant::now();
        self.state.model.quantise_into(&mut self.weights);
        for epoch in self.state.step() / steps_per_epoch..self.recipe.epochs.into() {
            let (mut loss, mut seen) = (0.0, 0);
            let done = (self.state.step() % steps_per_epoch) as usize;
            for draws in self.shuffled(epoch).chunks(batch).skip(done) {
                loss += self.step(draws, total);
                seen += draws.len();
                on_event(Event::Step { done: self.state.step(), total })?;
                if saved.elapsed() > CHECKPOINT_INTERVAL {
                    self.state.save(&self.checkpoint_path)?;
                    saved = Instant::now();
                }
            }
            self.state.save(&self.checkpoint_path)?;
            let (training, validation) = (loss / seen as f64, self.validation_loss());
            on_event(Event::Epoch { number: epoch as u32 + 1, training, validation })?;
        }
        let (shape, positions) = (self.recipe.shape, self.data.training.len());
        let description = format!("{SIGNATURE} {shape} 256x2-32-32, {positions} positions");
        files::replace(out, &self.weights.export(shape, description).to_bytes())
            .with_context(|| files::cannot_write(out))?;
        Ok(std::fs::remove_file(&self.checkpoint_path)?)
    }

    /// Every example's index in a random order, each with whether to mirror it.
    fn shuffled(&self, epoch: u64) -> Vec<(u32, bool)> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.recipe.seed.rotate_left(32) ^ epoch);
        let mut draws: Vec<_> =
            (0..self.data.training.len() as u32).map(|n| (n, rng.random())).collect();
        draws.shuffle(&mut rng);
        draws
    }

    /// Learns from one batch, and returns its summed loss.
    fn step(&mut self, draws: &[(u32, bool)], total_steps: u64) -> f64 {
        let (weights, shape) = (&*self.weights, self.recipe.shape);
        let shares = draws.par_chunks(draws.len().div_ceil(self.gradients.len()));
        let losses = shares.zip(&mut self.gradients).map(|(share, gradient)| {
            // Gathering first lets the reads from all over memory overlap.
            let examples: Vec<_> =
                share.iter().map(|&(index, _)| self.data.training[index as usize]).collect();
            let learn = |(example, &(_, mirrored)): (&dataset::Example, _)| {
                f64::from(weights.backpropagate(
                    &example.views(shape, mirrored),
                    example.target,
                    gradient,
                ))
            };
            examples.iter().zip(share).map(learn).sum::<f64>()
        });
        let loss = losses.collect::<Vec<_>>().iter().sum();

        let step = self.state.step() as f32;
        let schedule = (1.0 - step / total_steps as f32) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
        let decay = DECAY_PER_EPOCH * self.recipe.epochs as f32 / total_steps as f32;
        let rate = self.recipe.rate * schedule;
        let pace = Pace { rate, decay: rate * decay.min(MOST_DECAY) };
        self.state.descend(&mut self.gradients, pace);
        self.state.model.quantise_into(&mut self.weights);
        loss
    }

    fn validation_loss(&self) -> f64 {
        let (examples, shape) = (&self.data.validation, self.recipe.shape);
        let losses =
            examples.par_iter().map(|it| self.weights.loss(&it.views(shape, false), it.target));
        losses.map(f64::from).sum::<f64>() / examples.len() as f64
    }
}
