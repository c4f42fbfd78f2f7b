//! Data files, checked and indexed once, and then read a block at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use bytemuck::Zeroable;
use rayon::prelude::*;
use twox_hash::XxHash64;

use super::blocks::{Block, Blocks, HoldOut};
use super::game::{Game, Labelled};
use super::inputs::{self, Inputs};
use super::targets::TargetWeights;
use crate::board::Position;
use crate::nnue::features::FeatureSet;
use crate::train::data_file::DataFile;
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

/// One position in this many is held out to validate on.
const VALIDATION_ONE_IN: u64 = 50;
/// A file counts as shuffled if fewer than one position in this many leads to the next.
const LINKED_ONE_IN: u64 = 20;

/// How many blocks are read side by side.
const BLOCKS_AT_ONCE: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) sample: PackedSample,
    /// The win probability that the network should give.
    pub(super) target: f32,
}

impl Example {
    pub(super) fn inputs(&self, shape: FeatureSet, mirrored: bool) -> Inputs {
        let setup = self.sample.setup().expect("the sample was checked when it was read");
        let setup = if mirrored { setup.mirrored() } else { setup };
        inputs::of(&Position::try_from(&setup).expect("a mirror keeps a position valid"), shape)
    }
}

/// The quiet positions of some files.
pub(crate) struct Dataset {
    paths: Vec<PathBuf>,
    target_weights: TargetWeights,
    pub(super) training: Blocks,
    /// The last games of each file.
    pub(super) validation: Blocks,
    pub(super) hash: u64,
    /// What is amiss with the files, though they can be used.
    pub(crate) warnings: Vec<String>,
}

impl Dataset {
    /// Goes through the files, telling `on_read` how many bytes each read took in.
    pub(crate) fn open(
        paths: &[PathBuf],
        target_weights: TargetWeights,
        on_read: impl Fn(u64),
    ) -> anyhow::Result<Self> {
        let (training, validation, hash, warnings) = Default::default();
        let mut data =
            Self { paths: paths.to_vec(), target_weights, training, validation, hash, warnings };
        for (index, path) in paths.iter().enumerate() {
            data.index_file(index, path, &on_read).with_context(|| path.display().to_string())?;
        }
        let (training, validation) = data.sizes();
        ensure!(
            training > 0 && validation > 0,
            "the data holds too few games to train and validate on"
        );
        Ok(data)
    }

    /// How many positions there are to train on, and to validate on.
    pub(crate) fn sizes(&self) -> (u64, u64) {
        (self.training.examples(), self.validation.examples())
    }

    /// Every example's target. Its inputs are worked out too, as training would.
    #[cfg(any(test, feature = "fuzz"))]
    pub(crate) fn targets(&self) -> Vec<f32> {
        let blocks = self.training.0.iter().chain(&self.validation.0);
        let target = |example: Example| {
            let _inputs = [false, true].map(|mirrored| example.inputs(FeatureSet::Kps, mirrored));
            example.target
        };
        blocks.flat_map(|block| self.read(block).unwrap()).map(target).collect()
    }

    /// Passes the examples of each of `blocks` to `visit`, in order.
    pub(super) fn for_each_block(
        &self,
        blocks: &[Block],
        mut visit: impl FnMut(Vec<Example>),
    ) -> anyhow::Result<()> {
        for blocks in blocks.chunks(BLOCKS_AT_ONCE) {
            let read = |block: &Block| {
                self.read(block).with_context(|| self.paths[block.file].display().to_string())
            };
            let examples = blocks.par_iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
            examples.into_iter().for_each(&mut visit);
        }
        Ok(())
    }

    fn read(&self, block: &Block) -> anyhow::Result<Vec<Example>> {
        const CHANGED: &str = "it has changed since training began";
        let mut samples = vec![PackedSample::zeroed(); block.records.clone().count()];
        let mut file = File::open(&self.paths[block.file])?;
        file.seek(SeekFrom::Start(block.records.start * SAMPLE_BYTES))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut samples)).context(CHANGED)?;
        let (mut game, mut examples) = (Game::default(), Vec::new());
        for sample in samples {
            if let Some(ended) = game.push(Labelled::new(sample).context(CHANGED)?) {
                examples.extend(ended.into_examples(self.target_weights));
            }
        }
        examples.extend(game.finish().into_examples(self.target_weights));
        ensure!(examples.len() as u64 == block.examples, CHANGED);
        Ok(examples)
    }

    fn index_file(
        &mut self,
        index: usize,
        path: &Path,
        on_read: impl Fn(u64),
    ) -> anyhow::Result<()> {
        let mut warn = |warning: &str| self.warnings.push(format!("{}: {warning}", path.display()));
        let mut file = DataFile::open(path, &mut warn)?;
        let mut hold_out = HoldOut::of_at_least(file.samples() / VALIDATION_ONE_IN);
        let (mut indexed, mut links) = (0, 0);
        let mut add_game = |game: Game| {
            let records = indexed..indexed + game.len();
            (indexed, links) = (records.end, links + game.links());
            hold_out.push(
                Block { file: index, records, examples: game.examples() },
                &mut self.training,
            );
        };
        let (mut game, mut numbers) = (Game::default(), 1_u64..);
        while let Some(chunk) = file.next_chunk()? {
            self.hash = XxHash64::oneshot(self.hash, bytemuck::cast_slice(chunk));
            let samples: Vec<_> = chunk.par_iter().copied().map(Labelled::new).collect();
            for (sample, number) in samples.into_iter().zip(&mut numbers) {
                let sample =
                    sample.with_context(|| format!("record {number} is not PackedSfenValue"))?;
                game.push(sample).into_iter().for_each(&mut add_game);
            }
            on_read(size_of_val(chunk) as u64);
        }
        add_game(game.finish());
        if self.target_weights.backs_values_up() && links * LINKED_ONE_IN < file.samples() {
            warn("its positions are not in the order of their games, so --td-lambda has no effect");
        }
        hold_out.finish(&mut self.training, &mut self.validation);
        Ok(())
    }
}
