//! Data files, read into the form that training needs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use twox_hash::XxHash64;

use super::{SCORE_SCALE, symmetry};
use crate::nnue::features::{FeatureSet, PIECES};
use crate::train::sample::{PackedSample, Sample};

/// One position in this many is held out to validate on.
const HELD_OUT_ONE_IN: u64 = 50;
const SAMPLES_PER_READ: u64 = 1 << 16;
const SAMPLE_BYTES: u64 = size_of::<PackedSample>() as u64;

/// A position's features for the side to move, and for its opponent.
pub(super) type Views = [[u16; PIECES]; 2];

#[derive(Clone, Copy)]
pub(super) struct Example {
    features: [u16; PIECES],
    score: i16,
    result: i8,
}

impl Example {
    pub(super) fn new(sample: &Sample) -> Self {
        let active = FeatureSet::Kp.active(&sample.position, sample.position.side_to_move());
        let features = std::array::from_fn(|n| active[n] as u16);
        Self { features, score: sample.score, result: sample.result }
    }

    pub(super) fn views(&self, mirrored: bool) -> Views {
        let own = if mirrored { symmetry::mirrored(self.features) } else { self.features };
        [own, symmetry::for_opponent(own)]
    }

    /// The chance of winning that the network should give.
    pub(super) fn target(&self, result_weight: f32) -> f32 {
        let by_score = super::backprop::sigmoid(f32::from(self.score) / SCORE_SCALE);
        by_score + result_weight * (f32::from(self.result + 1) / 2.0 - by_score)
    }
}

/// The quiet positions of some files, in memory at 84 bytes each.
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
    pub(crate) fn load(paths: &[PathBuf], on_read: impl Fn(u64)) -> anyhow::Result<Self> {
        let mut data = Self::default();
        for path in paths {
            data.read_file(path, &on_read).with_context(|| path.display().to_string())?;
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

    fn read_file(&mut self, path: &Path, on_read: impl Fn(u64)) -> anyhow::Result<()> {
        let mut file = File::open(path)?;
        // A run that was killed may have left part of a sample at the end.
        let count = file.metadata()?.len() / SAMPLE_BYTES;
        ensure!(
            self.training.len() as u64 + count <= u32::MAX.into(),
            "more than 2^32 positions in all"
        );
        self.training.try_reserve(count as usize).context("too large for this machine's memory")?;
        let (mut bytes, mut game_starts, mut last_number) = (Vec::new(), Vec::new(), u16::MAX);
        for first in (0..count).step_by(SAMPLES_PER_READ as usize) {
            bytes.resize(((count - first).min(SAMPLES_PER_READ) * SAMPLE_BYTES) as usize, 0);
            file.read_exact(&mut bytes)?;
            self.hash = XxHash64::oneshot(self.hash, &bytes);

            let packed: &[PackedSample] = bytemuck::cast_slice(&bytes);
            let unpack =
                |it: &PackedSample| it.unpack().map(|it| it.is_quiet().then(|| Example::new(&it)));
            let examples: Vec<_> = packed.par_iter().map(unpack).collect();
            for ((number, packed), example) in (first + 1..).zip(packed).zip(examples) {
                if packed.move_number() <= std::mem::replace(&mut last_number, packed.move_number())
                {
                    game_starts.push(self.training.len());
                }
                self.training.extend(
                    example.with_context(|| format!("record {number} is not PackedSfenValue"))?,
                );
            }
            on_read(bytes.len() as u64);
        }
        let latest = self.training.len().saturating_sub((count / HELD_OUT_ONE_IN) as usize);
        if let Some(&cut) = game_starts.iter().skip(1).rfind(|&&start| start <= latest) {
            self.validation.extend(self.training.drain(cut..));
        }
        Ok(())
    }
}
