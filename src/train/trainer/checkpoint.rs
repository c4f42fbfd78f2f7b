//! A training run's state, saved so that the same command can resume after an interruption.
//!
//! The file is a header, then the model and Adam's two moments as this machine lays them out.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use super::adam::{Adam, StepSize};
use super::model::{Model, Weights};
use crate::system::{bounded, files};

const MAGIC: [u8; 16] = *b"tachiai-train-v1";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    run: u64,
    steps: u64,
}

pub(super) struct Checkpoint {
    /// A hash of the settings, the data and the starting network.
    run: u64,
    pub(super) model: Box<Model>,
    adam: Adam,
}

impl Checkpoint {
    /// The state saved at `path`, or else the start of a run from `model`.
    pub(super) fn resume(path: &Path, run: u64, model: Box<Model>) -> anyhow::Result<Self> {
        let mut state = Self { run, model, adam: Adam::new() };
        if path.is_file() {
            state.load(path).with_context(|| path.display().to_string())?;
        }
        // Saving at once shows an unwritable folder before any time is spent.
        state.save(path).map(|()| state)
    }

    fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        let bytes = bounded::read_all(File::open(path)?)?;
        let is_whole = bytes.len() == size_of::<Header>() + 3 * size_of::<Model>();
        ensure!(
            is_whole && bytes.starts_with(&MAGIC),
            "not a checkpoint; delete it to start afresh"
        );
        let (header, parts) = bytes.split_at(size_of::<Header>());
        let header: Header = bytemuck::pod_read_unaligned(header);
        ensure!(
            header.run == self.run,
            "it is from a run with other data or settings; delete it to start afresh"
        );
        self.adam.steps = header.steps;
        let models = std::iter::once(&mut self.model).chain(&mut self.adam.moments);
        for (model, saved) in models.zip(parts.chunks(size_of::<Model>())) {
            bytes_of_mut(&mut **model).copy_from_slice(saved);
        }
        Ok(())
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let header = Header { magic: MAGIC, run: self.run, steps: self.adam.steps };
        let [means, squares] = &self.adam.moments;
        let [model, means, squares] = [&self.model, means, squares].map(|part| bytes_of(&**part));
        let bytes = [bytes_of(&header), model, means, squares].concat();
        let saved = files::create_parent(path).and_then(|()| files::replace(path, &bytes));
        saved.with_context(|| files::cannot_write(path))
    }

    pub(super) fn step(&self) -> u64 {
        self.adam.steps
    }

    pub(super) fn update(&mut self, gradients: &mut [Box<Weights>], step_size: StepSize) {
        self.adam.update(&mut self.model, gradients, step_size);
    }
}
