//! A training run's state, saved so that the same command can resume after an interruption.
//!
//! The file is a header, then the model and Adam's two moments as this machine lays them out,
//! then the XXH64 of all that. Version 1 has no checksum, and versions 1 and 2 have fewer attack rows.

use std::fs::File;
use std::mem::offset_of;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use twox_hash::XxHash64;

use super::adam::{Adam, StepSize};
use super::model::{Model, Weights};
use crate::nnue::features::attack::{ATTACK_FEATURES, ATTACK_WIDTH, EARLY_ATTACK_FEATURES};
use crate::system::{bounded, files};

/// Of each version, from 1.
const MAGICS: [[u8; 16]; 3] = [*b"tachiai-train-v1", *b"tachiai-train-v2", MAGIC];
const MAGIC: [u8; 16] = *b"tachiai-train-v3";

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
        let version = MAGICS.iter().position(|magic| bytes.starts_with(magic));
        let version = 1 + version.context("it is not a checkpoint of this release")?;
        let (is_version_1, missing) = (version == 1, missing_bytes(version));
        let model_len = size_of::<Model>() - missing.len();
        let (contents, stored) = bytes
            .split_at_checked(size_of::<Header>() + 3 * model_len)
            .context("it is cut short")?;
        let is_whole = if is_version_1 { stored.is_empty() } else { stored == checksum(contents) };
        ensure!(is_whole, "it is damaged");
        let (header, parts) = contents.split_at(size_of::<Header>());
        let header: Header = bytemuck::pod_read_unaligned(header);
        ensure!(header.run == self.run, "it is from a run with other data or settings");
        self.adam.steps = header.steps;
        let models = std::iter::once(&mut self.model).chain(&mut self.adam.moments);
        for (model, saved) in models.zip(parts.chunks(model_len)) {
            let (before, after) = saved.split_at(missing.start);
            bytes_of_mut(&mut **model)
                .copy_from_slice(&[before, &vec![0; missing.len()], after].concat());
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

    pub(super) fn update(
        &mut self,
        gradients: &mut [Box<Weights>],
        step_size: StepSize,
        start: Option<&Model>,
    ) {
        self.adam.update(&mut self.model, gradients, step_size, start);
    }
}

/// The part of a model that a checkpoint of `version` lacks.
fn missing_bytes(version: usize) -> Range<usize> {
    let features = if version < 3 { EARLY_ATTACK_FEATURES } else { ATTACK_FEATURES };
    let row =
        |number| offset_of!(Model, own.attack_rows) + number * size_of::<[f32; ATTACK_WIDTH]>();
    row(features)..row(ATTACK_FEATURES)
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}
