//! A training run's state, saved so that the same command can resume after an interruption.
//!
//! The file is a header, then the model and Adam's two moments as this machine lays them out,
//! then the XXH64 of all that. Version 1 has no checksum.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use twox_hash::XxHash64;

use super::adam::{Adam, StepSize};
use super::model::{Model, Weights};
use crate::system::{bounded, files};

const MAGIC: [u8; 16] = *b"tachiai-train-v2";
const MAGIC_V1: [u8; 16] = *b"tachiai-train-v1";
const LEN: usize = size_of::<Header>() + 3 * size_of::<Model>();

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
    pub(super) fn resume(
        path: &Path,
        run: u64,
        model: Box<Model>,
        total_steps: u64,
    ) -> anyhow::Result<Self> {
        let mut state = Self { run, model, adam: Adam::new() };
        if path.is_file() {
            let advice =
                || format!("cannot resume from {}; delete it to start afresh", path.display());
            state.load(path, total_steps).with_context(advice)?;
        }
        // Saving at once shows an unwritable folder before any time is spent.
        state.save(path).map(|()| state)
    }

    fn load(&mut self, path: &Path, total_steps: u64) -> anyhow::Result<()> {
        let bytes = bounded::read_all(File::open(path)?)?;
        let is_version_1 = bytes.starts_with(&MAGIC_V1);
        ensure!(
            is_version_1 || bytes.starts_with(&MAGIC),
            "it is not a checkpoint of this release"
        );
        let (contents, stored) = bytes.split_at_checked(LEN).context("it is cut short")?;
        let is_whole = if is_version_1 { stored.is_empty() } else { stored == checksum(contents) };
        ensure!(is_whole, "it is damaged");
        let (header, parts) = contents.split_at(size_of::<Header>());
        let header: Header = bytemuck::pod_read_unaligned(header);
        ensure!(header.run == self.run, "it is from a run with other data or settings");
        self.adam.steps = header.steps;
        let models = std::iter::once(&mut self.model).chain(&mut self.adam.moments);
        for (model, saved) in models.zip(parts.chunks(size_of::<Model>())) {
            bytes_of_mut(&mut **model).copy_from_slice(saved);
        }
        let is_plausible = || header.steps <= total_steps && self.adam.could_have_made(&self.model);
        ensure!(!is_version_1 || is_plausible(), "it is damaged");
        Ok(())
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let header = Header { magic: MAGIC, run: self.run, steps: self.adam.steps };
        let [means, squares] = &self.adam.moments;
        let [model, means, squares] = [&self.model, means, squares].map(|part| bytes_of(&**part));
        let mut bytes = [bytes_of(&header), model, means, squares].concat();
        bytes.extend(checksum(&bytes));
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

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}
