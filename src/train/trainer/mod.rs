//! Fitting a K-P or K-P-S network to labelled positions.

mod backprop;
mod centring;
mod checkpoint;
mod dataset;
mod description;
mod examples;
mod factors;
mod game;
mod inputs;
mod learner;
mod matrix;
mod model;
mod muon;
mod optimiser;
mod quantise;
mod row_gradients;
mod shuffle;
mod targets;
mod teachers;
mod width;

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;
use bytemuck::Zeroable;
use rayon::prelude::*;
use twox_hash::XxHash64;

use self::backprop::kl_divergence;
use self::centring::Frequencies;
use self::checkpoint::Checkpoint;
pub(crate) use self::dataset::Dataset;
use self::examples::Example;
use self::learner::Learner;
use self::model::{Model, Weights, shape_of};
use self::optimiser::StepSize;
use self::quantise::Quantised;
pub(crate) use self::quantise::trainable_width;
use self::shuffle::{BUFFER_EXAMPLES, Batches};
pub(crate) use self::targets::TargetWeights;
pub(crate) use self::teachers::Teachers;
pub(crate) use self::width::Width;
use crate::nnue::Kernel;
use crate::nnue::features::FeatureSet;
use crate::nnue::file::NetworkFile;
use crate::overwrite::{Existing, Guard};
use crate::system::files;

/// The score at which the odds of winning are e to 1, in the network's unit.
const SCORE_SCALE: f32 = 600.0;
/// Linear warm-up of the learning rate, while Adam's moment estimates settle.
const WARM_UP_STEPS: f32 = 200.0;
/// Times the learning rate. At the default one a feature's own weights decay within an epoch, so
/// they cannot overfit single games.
const WEIGHT_DECAY_PER_EPOCH: f32 = 1500.0;
/// With very little data, weights would decay faster than they are learnt.
const MAX_WEIGHT_DECAY: f32 = 2.0;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

/// Checkpoints hold a hash of its JSON, so the keys cannot change.
#[derive(serde::Serialize)]
pub(crate) struct TrainConfig {
    pub(crate) shape: FeatureSet,
    #[serde(skip_serializing_if = "Width::is_default")]
    pub(crate) width: Width,
    pub(crate) epochs: u32,
    pub(crate) batch: u32,
    /// The first learning rate; it decays linearly to zero.
    pub(crate) rate: f32,
    #[serde(rename = "mix")]
    pub(crate) target_weights: TargetWeights,
    pub(crate) seed: u64,
}

impl TrainConfig {
    /// Fails if no network of its shape and width can be made from one of the `initial` width.
    pub(crate) fn check(&self, initial: Option<Width>) -> anyhow::Result<()> {
        let width = self.width;
        ensure!(
            shape_of(self.shape, width).is_valid(),
            "a kps network is {} wide; use --shape kpshm for a width of {width}",
            Width::DEFAULT
        );
        if let Some(initial) = initial {
            ensure!(
                initial <= width,
                "a network of width {initial} cannot be narrowed to {width}; train a new one, with it as --teacher"
            );
        }
        Ok(())
    }

    fn total_steps(&self, data: &Dataset) -> u64 {
        data.training.len().div_ceil(self.batch.into()) * u64::from(self.epochs)
    }
}

pub(crate) enum Event {
    /// So many steps of the whole are done, at so many positions a second.
    Step { done: u64, total: u64, per_second: f64 },
    /// An epoch has ended, with these mean losses.
    Epoch { number: u32, training: f64, validation: f64 },
}

pub(crate) struct Trainer<'a> {
    config: &'a TrainConfig,
    data: &'a Dataset,
    /// The network that is being trained further.
    start: Option<Model>,
    /// How the network was made, for its file to say.
    description: String,
    state: Checkpoint,
    checkpoint_path: PathBuf,
    quantised: Quantised,
    /// One of each for every thread.
    gradients: Vec<Weights>,
    learners: Vec<Learner>,
}

/// A network that was trained here took long, and its data may be gone.
pub(crate) fn identify_network(path: &Path) -> Existing {
    match NetworkFile::load(path) {
        Ok(network) if network.description.starts_with(description::SIGNATURE) => {
            Existing::Irreplaceable
        }
        _ => Existing::Foreign,
    }
}

impl<'a> Trainer<'a> {
    /// Starts from `initial` or from random weights, or resumes from the checkpoint beside `out`.
    pub(crate) fn new(
        config: &'a TrainConfig,
        data: &'a Dataset,
        initial: Option<&NetworkFile>,
        out: &Path,
    ) -> anyhow::Result<Self> {
        let start = initial.map(Model::from_file).transpose()?;
        let width = config.width;
        let start = start.map(|model| model.widened(width));
        let model = start.clone().unwrap_or_else(|| Model::random(width, config.seed));
        let inputs =
            [serde_json::to_vec(config)?, initial.map_or(Vec::new(), NetworkFile::to_bytes)];
        let run = XxHash64::oneshot(data.hash, &inputs.concat());
        let checkpoint_path = files::with_suffix(out, ".checkpoint");
        let state = Checkpoint::resume(&checkpoint_path, run, model, config.total_steps(data))?;
        let threads = rayon::current_num_threads();
        let gradients = vec![Weights::zeroed(width); threads];
        let learners =
            (0..threads).map(|_| Learner::new(config.shape, width, Kernel::fastest())).collect();
        Ok(Self {
            config,
            data,
            start,
            description: description::of(config, data, initial),
            state,
            checkpoint_path,
            quantised: Quantised::zeroed(width),
            gradients,
            learners,
        })
    }

    /// Trains to the end on the current rayon pool, and writes the network to `out`.
    pub(crate) fn run(
        mut self,
        out: &Path,
        guard: &Guard,
        mut on_event: impl FnMut(Event) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let batch_size = self.config.batch as usize;
        let total = self.config.total_steps(self.data);
        let steps_per_epoch = total / u64::from(self.config.epochs);
        let mut saved = Instant::now();
        self.state.model.quantise_into(&mut self.quantised);
        for epoch in self.state.step() / steps_per_epoch..self.config.epochs.into() {
            let (mut loss, mut seen) = (0.0, 0);
            let (done, started) = (self.state.step() % steps_per_epoch, Instant::now());
            let seed = self.config.seed.rotate_left(32) ^ epoch;
            let mut batches = Batches::new(&self.data.training, seed, BUFFER_EXAMPLES);
            batches.skip(done * u64::from(self.config.batch))?;
            for _ in done..steps_per_epoch {
                let batch = batches.next(batch_size)?;
                loss += self.step(&batch, total);
                seen += batch.len();
                let per_second = seen as f64 / started.elapsed().as_secs_f64();
                on_event(Event::Step { done: self.state.step(), total, per_second })?;
                if saved.elapsed() > CHECKPOINT_INTERVAL {
                    self.state.save(&self.checkpoint_path)?;
                    saved = Instant::now();
                }
            }
            self.state.save(&self.checkpoint_path)?;
            let (training, validation) = (loss / seen as f64, self.validation_loss()?);
            on_event(Event::Epoch { number: epoch as u32 + 1, training, validation })?;
        }
        let network = self.quantised.export(self.config.shape, self.description);
        guard.write(out, &network.to_bytes(), identify_network)?;
        Ok(std::fs::remove_file(&self.checkpoint_path)?)
    }

    /// Learns from one batch, and returns its summed loss.
    fn step(&mut self, batch: &[(Example, bool)], total_steps: u64) -> f64 {
        let weights = &self.quantised;
        let shares = batch.par_chunks(batch.len().div_ceil(self.learners.len()));
        let losses: Vec<f64> = shares
            .zip(&mut self.learners)
            .zip(&mut self.gradients)
            .map(|((share, learner), gradient)| learner.learn(weights, share, gradient))
            .collect();
        let mut frequencies = Frequencies::zeroed();
        for learner in &self.learners[..losses.len()] {
            frequencies.add(&learner.frequencies);
        }

        let step = self.state.step() as f32;
        let schedule = (1.0 - step / total_steps as f32) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
        let decay = WEIGHT_DECAY_PER_EPOCH * self.config.epochs as f32 / total_steps as f32;
        let rate = self.config.rate * schedule;
        let step_size = StepSize { rate, decay: rate * decay.min(MAX_WEIGHT_DECAY) };
        let Checkpoint { model, optimiser, .. } = &mut self.state;
        optimiser.update(
            model,
            (&mut self.gradients, &frequencies),
            step_size,
            self.start.as_ref(),
        );
        self.state.model.quantise_into(&mut self.quantised);
        losses.iter().sum()
    }

    fn validation_loss(&self) -> anyhow::Result<f64> {
        let learner =
            || Box::new(Learner::new(self.config.shape, self.config.width, Kernel::fastest()));
        let loss = |learner: &mut Box<Learner>, example: &Example| {
            let prediction = learner.predict(&self.quantised, &example.position(false));
            f64::from(kl_divergence(prediction, example.target))
        };
        let mut sum = 0.0;
        for block in self.data.validation.blocks() {
            let examples = self.data.validation.read(block)?;
            sum += examples.par_iter().map_init(learner, loss).sum::<f64>();
        }
        Ok(sum / self.data.validation.len() as f64)
    }
}
