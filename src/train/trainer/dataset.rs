//! Data files, read into the form that training needs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use twox_hash::XxHash64;

use super::targets::{Label, TargetWeights};
use super::views::{self, Views};
use crate::board::Position;
use crate::nnue::features::FeatureSet;
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

/// One position in this many is held out to validate on.
const VALIDATION_ONE_IN: u64 = 50;
const SAMPLES_PER_READ: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Example {
    sample: PackedSample,
    /// The win probability that the network should give.
    pub(super) target: f32,
}

impl Example {
    pub(super) fn views(&self, shape: FeatureSet, mirrored: bool) -> Views {
        let setup = self.sample.setup().expect("the sample was checked when it was read");
        let setup = if mirrored { setup.mirrored() } else { setup };
        views::of(&Position::try_from(&setup).expect("a mirror keeps a position valid"), shape)
    }
}

/// The samples of one game, while it is being read.
#[derive(Default)]
struct Game {
    labels: Vec<Label>,
    /// `None` for one that is not quiet.
    samples: Vec<Option<PackedSample>>,
}

impl Game {
    fn into_examples(self, target_weights: TargetWeights) -> impl Iterator<Item = Example> {
        let labelled = self.samples.into_iter().zip(target_weights.targets(&self.labels));
        labelled.filter_map(|(sample, target)| Some(Example { sample: sample?, target }))
    }
}

/// The quiet positions of some files, in memory at 44 bytes each.
#[derive(Default)]
pub(crate) struct Dataset {
    pub(super) training: Vec<Example>,
    /// The last games of each file. Whole games are held out, because the positions of one game
    /// are so alike that sharing them would hide overfitting.
    pub(super) validation: Vec<Example>,
    pub(super) hash: u64,
}

impl Dataset {
    /// Reads the files, telling `on_read` how many bytes each read took in.
    pub(crate) fn load(
        paths: &[PathBuf],
        target_weights: TargetWeights,
        on_read: impl Fn(u64),
    ) -> anyhow::Result<Self> {
        let mut data = Self::default();
        for path in paths {
            data.read_file(path, target_weights, &on_read)
                .with_context(|| path.display().to_string())?;
        }
        ensure!(
            !data.training.is_empty() && !data.validation.is_empty(),
            "the data holds too few games to train and validate on"
        );
        Ok(data)
    }

    /// How many positions there are to train on, and to validate on.
    pub(crate) fn sizes(&self) -> (usize, usize) {
        (self.training.len(), self.validation.len())
    }

    /// Works out every example's inputs, as training would.
    #[cfg(any(test, feature = "fuzz"))]
    pub(crate) fn targets_after_viewing(&self) -> impl Iterator<Item = f32> {
        self.training.iter().chain(&self.validation).map(|example| {
            let _views = [false, true].map(|mirrored| example.views(FeatureSet::Kps, mirrored));
            example.target
        })
    }

    fn read_file(
        &mut self,
        path: &Path,
        target_weights: TargetWeights,
        on_read: impl Fn(u64),
    ) -> anyhow::Result<()> {
        let mut file = File::open(path)?;
        // A run that was killed may have left part of a sample at the end.
        let count = file.metadata()?.len() / SAMPLE_BYTES;
        ensure!(
            self.training.len() as u64 + count <= u32::MAX.into(),
            "more than 2^32 positions in all"
        );
        self.training.try_reserve(count as usize).context("too large for this machine's memory")?;
        let (mut bytes, mut game_starts, mut last_number) = (Vec::new(), Vec::new(), u16::MAX);
        let mut game = Game::default();
        for first in (0..count).step_by(SAMPLES_PER_READ as usize) {
            bytes.resize(((count - first).min(SAMPLES_PER_READ) * SAMPLE_BYTES) as usize, 0);
            file.read_exact(&mut bytes)?;
            self.hash = XxHash64::oneshot(self.hash, &bytes);

            let packed: &[PackedSample] = bytemuck::cast_slice(&bytes);
            let unpack = |it: &PackedSample| it.unpack().map(|it| (Label::of(&it), it.is_quiet()));
            let unpacked: Vec<_> = packed.par_iter().map(unpack).collect();
            for ((number, &packed), unpacked) in (first + 1..).zip(packed).zip(unpacked) {
                if packed.move_number() <= std::mem::replace(&mut last_number, packed.move_number())
                {
                    self.training.extend(std::mem::take(&mut game).into_examples(target_weights));
                    game_starts.push(self.training.len());
                }
                let (label, is_quiet) =
                    unpacked.with_context(|| format!("record {number} is not PackedSfenValue"))?;
                game.labels.push(label);
                game.samples.push(is_quiet.then_some(packed));
            }
            on_read(bytes.len() as u64);
        }
        self.training.extend(game.into_examples(target_weights));
        let latest = self.training.len().saturating_sub((count / VALIDATION_ONE_IN) as usize);
        if let Some(&cut) = game_starts.iter().skip(1).rfind(|&&start| start <= latest) {
            self.validation.extend(self.training.drain(cut..));
        }
        Ok(())
    }
}
