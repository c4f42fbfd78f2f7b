//! Data files, read into the form that training needs.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use twox_hash::XxHash64;

use super::data_file::DataFile;
use super::game::Game;
use super::targets::{Label, TargetWeights};
use super::views::{self, Views};
use crate::board::Position;
use crate::nnue::features::FeatureSet;
use crate::train::sample::PackedSample;

/// One position in this many is held out to validate on.
const VALIDATION_ONE_IN: u64 = 50;
/// A file counts as shuffled if fewer than one position in this many leads to the next.
const LINKED_ONE_IN: u64 = 20;

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) sample: PackedSample,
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

/// The quiet positions of some files, in memory at 44 bytes each.
#[derive(Default)]
pub(crate) struct Dataset {
    pub(super) training: Vec<Example>,
    /// The last games of each file. Whole games are held out, because the positions of one game
    /// are so alike that sharing them would hide overfitting.
    pub(super) validation: Vec<Example>,
    pub(super) hash: u64,
    /// What is amiss with the files, though they can be used.
    pub(crate) warnings: Vec<String>,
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
        weights: TargetWeights,
        on_read: impl Fn(u64),
    ) -> anyhow::Result<()> {
        let mut warn = |warning: &str| self.warnings.push(format!("{}: {warning}", path.display()));
        let mut file = DataFile::open(path, &mut warn)?;
        let count = file.samples();
        ensure!(
            self.training.len() as u64 + count <= u32::MAX.into(),
            "more than 2^32 positions in all"
        );
        self.training.try_reserve(count as usize).context("too large for this machine's memory")?;
        let (mut game_starts, mut links) = (Vec::new(), 0);
        let mut add_game = |game: Game| {
            game_starts.push(self.training.len());
            let game = game.in_order_of_play();
            links += game.links();
            self.training.extend(game.into_examples(weights));
        };
        let (mut game, mut numbers) = (Game::default(), 1_u64..);
        while let Some(chunk) = file.next_chunk()? {
            self.hash = XxHash64::oneshot(self.hash, bytemuck::cast_slice(chunk));
            let unpack = |it: &PackedSample| it.unpack().map(|it| (Label::of(&it), it.is_quiet()));
            let unpacked: Vec<_> = chunk.par_iter().map(unpack).collect();
            for ((&packed, unpacked), number) in chunk.iter().zip(unpacked).zip(&mut numbers) {
                let (label, is_quiet) =
                    unpacked.with_context(|| format!("record {number} is not PackedSfenValue"))?;
                if !game.continues_with(&packed) {
                    add_game(std::mem::take(&mut game));
                }
                game.push(packed, label, is_quiet);
            }
            on_read(size_of_val(chunk) as u64);
        }
        add_game(game);
        if weights.td_lambda > 0.0 && links * LINKED_ONE_IN < count {
            warn("its positions are not in the order of their games, so --td-lambda has no effect");
        }
        self.hold_out(&game_starts, (count / VALIDATION_ONE_IN) as usize);
        Ok(())
    }

    /// Moves the last games to the validation set, for at least `wanted` positions, but never all.
    fn hold_out(&mut self, game_starts: &[usize], wanted: usize) {
        let latest = self.training.len().saturating_sub(wanted);
        if let Some(&cut) = game_starts.iter().skip(1).rfind(|&&start| start <= latest) {
            self.validation.extend(self.training.drain(cut..));
        }
    }
}
