//! Fitting the search's policy to the best moves of self-play.

mod examples;
mod model;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use bytemuck::{bytes_of, zeroed_box};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use twox_hash::XxHash64;

use self::examples::{Example, Reader};
use self::model::Model;
use super::data_file::DataFile;
use crate::board::{Move, Scope, Threats};
use crate::nnue::Kernel;
use crate::search::policy::{Policy, Situation, Weights};

const BATCH: usize = 512;
const WARM_UP_STEPS: f32 = 200.0;
/// Examples are shuffled so many at a time, which is some 2,000 games.
const BUFFER: usize = if cfg!(test) { 8 } else { 256 } * BATCH;
/// The last so many are not learnt, but validated on.
const HELD_OUT: usize = BUFFER / 4;

/// How often a quiet best move was the first of the quiet moves, and among its first eight.
pub(crate) struct Accuracy {
    pub(crate) first: f64,
    pub(crate) first_eight: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Config<'a> {
    /// The policy to train further, in the place of random weights.
    pub(crate) start: Option<&'a Weights>,
    /// The first learning rate; it decays linearly to zero.
    pub(crate) rate: f32,
}

impl Config<'_> {
    /// It names no file, since a path may be private.
    fn describe(self, positions: u64, weights: &mut Weights) {
        let start = match self.start {
            Some(start) => {
                format!("the file of XXH64 {:016x}", XxHash64::oneshot(0, bytes_of(start)))
            }
            None => "random weights".to_owned(),
        };
        let text = format!(
            "tachiai policy, {positions} positions, from {start}, with --rate {}",
            self.rate
        );
        weights.description.fill(b' ');
        weights.description[..text.len()].copy_from_slice(text.as_bytes());
    }
}

struct Trainer {
    model: Box<Model>,
    gradient: Box<Model>,
    squares: Box<Model>,
    steps: u32,
}

/// One pass over the files, in their order. `on_read` hears how many bytes each read took in.
pub(crate) fn train(
    config: Config,
    paths: &[PathBuf],
    on_read: impl Fn(u64),
    warn: impl Fn(&str),
) -> anyhow::Result<(Box<Weights>, Accuracy)> {
    let name = |path: &PathBuf| path.display().to_string();
    let open = |path: &PathBuf| DataFile::open(path, &warn).with_context(|| name(path));
    let files = paths.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
    let total: u64 = files.iter().map(DataFile::samples).sum();

    let (mut rng, mut reader) = (Xoshiro256PlusPlus::seed_from_u64(1), Reader::new()?);
    let model = config.start.map_or_else(|| Model::random(&mut rng), Model::from_weights);
    let mut trainer = Trainer { model, gradient: zeroed_box(), squares: zeroed_box(), steps: 0 };
    let (mut examples, mut read) = (Vec::new(), 0_u64);
    for (mut file, path) in files.into_iter().zip(paths) {
        while let Some(chunk) = file.next_chunk().with_context(|| name(path))? {
            for sample in &chunk.samples {
                examples.extend(reader.read(sample, &mut rng).with_context(|| name(path))?);
                read += 1;
                if examples.len() >= BUFFER + HELD_OUT {
                    let mut due: Vec<Example> =
                        examples.drain(..examples.len() - HELD_OUT).collect();
                    due.shuffle(&mut rng);
                    trainer.learn(&due, config.rate * (1.0 - read as f32 / total as f32));
                }
            }
            on_read(chunk.bytes);
        }
    }
    ensure!(trainer.steps > 0, "the data holds too few games to train and validate on");
    let mut weights = trainer.model.quantise();
    config.describe(read, &mut weights);
    let accuracy = accuracy(&weights, &examples);
    Ok((weights, accuracy))
}

impl Trainer {
    fn learn(&mut self, examples: &[Example], rate: f32) {
        let kernel = Kernel::fastest();
        for batch in examples.chunks(BATCH) {
            batch
                .iter()
                .for_each(|example| self.model.backpropagate(kernel, example, &mut self.gradient));
            self.steps += 1;
            let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
            self.model.step(&mut self.gradient, &mut self.squares, rate);
        }
    }
}

fn accuracy(weights: &Weights, examples: &[Example]) -> Accuracy {
    let kernel = Kernel::fastest();
    let rank = |Example { position, last_move, best, .. }: &Example| {
        let policy = Policy::new(
            weights,
            &Threats::new(position),
            Situation { last_move: *last_move, needed_gain: None },
        );
        let order = |mv: Move| (policy.prior_of(kernel, mv), mv.index());
        let best = order(*best);
        position.moves_in(Scope::Quiets).into_iter().filter(|&mv| order(mv) > best).count()
    };
    let ranks: Vec<usize> = examples
        .iter()
        .filter(|it| it.position.piece_at(it.best.to()).is_none())
        .map(rank)
        .collect();
    let share =
        |most| ranks.iter().filter(|&&rank| rank < most).count() as f64 / ranks.len() as f64;
    Accuracy { first: share(1), first_eight: share(8) }
}
