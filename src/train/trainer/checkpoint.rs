//! A training run's state, saved so that the same command can resume after an interruption.
//!
//! The file is a header, then each [`Part`] of the model and of Adam's two moments in turn,
//! then the XXH64 of all that. Version 1 has no checksum, fewer attack rows and no weights for
//! squares. No release wrote versions 2 and 3.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};
use twox_hash::XxHash64;

use super::model::{HIDDEN, Model, Part};
use super::optimiser::Optimiser;
use crate::nnue::features::attack::{ATTACK_STEP, EARLY_ATTACK_FEATURES};
use crate::overwrite::run_folder;
use crate::system::{bounded, files};

const VERSION_1_MAGIC: [u8; 16] = *b"tachiai-train-v1";
const MAGIC: [u8; 16] = *b"tachiai-train-v4";
/// That of the widest network takes 78.
const LIMIT_MIB: u64 = 128;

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
    pub(super) model: Model,
    pub(super) optimiser: Optimiser,
}

impl Checkpoint {
    /// The state saved at `path`, or else the start of a run from `model`.
    pub(super) fn resume(
        path: &Path,
        run: u64,
        model: Model,
        total_steps: u64,
    ) -> anyhow::Result<Self> {
        let mut state = Self { run, optimiser: Optimiser::new(model.own.width()), model };
        if path.is_file() {
            let advice =
                || format!("cannot resume from {}; delete it to start afresh", path.display());
            state.load(path, total_steps).with_context(advice)?;
        }
        // Saving at once shows an unwritable folder before any time is spent.
        state.save(path).map(|()| state)
    }

    fn load(&mut self, path: &Path, total_steps: u64) -> anyhow::Result<()> {
        let bytes = bounded::read_within(File::open(path)?, LIMIT_MIB)?;
        let is_version_1 = bytes.starts_with(&VERSION_1_MAGIC);
        ensure!(
            is_version_1 || bytes.starts_with(&MAGIC),
            "it is not a checkpoint of this release"
        );
        let mut contents = &bytes[..];
        if !is_version_1 {
            let (rest, stored) = bytes.split_last_chunk().expect("it has at least its magic");
            ensure!(*stored == checksum(rest), "it is damaged or cut short");
            contents = rest;
        }
        let mut take = |len: usize| contents.split_off(..len).context("it is cut short");
        let header: Header = bytemuck::pod_read_unaligned(take(size_of::<Header>())?);
        ensure!(header.run == self.run, "it is from a run with other data or settings");

        let models = std::iter::once(&mut self.model).chain(&mut self.optimiser.moments);
        for (part, numbers) in models.flat_map(Model::parts) {
            numbers.fill(0.0);
            let held = if is_version_1 {
                held_by_version_1(part, numbers.len())
            } else {
                0..numbers.len()
            };
            let numbers: &mut [u8] = cast_slice_mut(&mut numbers[held]);
            numbers.copy_from_slice(take(numbers.len())?);
        }
        ensure!(contents.is_empty(), "it is damaged");
        self.optimiser.steps = header.steps;
        let mut is_plausible =
            || header.steps <= total_steps && self.optimiser.could_have_made(&mut self.model);
        ensure!(!is_version_1 || is_plausible(), "it is damaged");
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path) -> anyhow::Result<()> {
        let header = Header { magic: MAGIC, run: self.run, steps: self.optimiser.steps };
        let mut bytes = bytes_of(&header).to_vec();
        for model in std::iter::once(&mut self.model).chain(&mut self.optimiser.moments) {
            bytes.extend_from_slice(cast_slice(&model.numbers()));
        }
        bytes.extend(checksum(&bytes));
        let saved = files::create_parent(path)
            .and_then(|()| run_folder::write_over(path, &bytes, &[MAGIC, VERSION_1_MAGIC]));
        saved.with_context(|| files::cannot_write(path))
    }

    pub(super) fn step(&self) -> u64 {
        self.optimiser.steps
    }
}

/// Which of the `len` numbers of a `part` a checkpoint of version 1 holds.
fn held_by_version_1(part: Part, len: usize) -> Range<usize> {
    match part {
        Part::AttackRows => 0..EARLY_ATTACK_FEATURES * ATTACK_STEP,
        Part::SecondWeights => HIDDEN * HIDDEN..len,
        _ => 0..len,
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(0, bytes).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::trainer::Width;

    #[test]
    fn the_widest_run_resumes_and_leaves_one_file_and_is_no_other_width_s() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        let resume = |run, model| Checkpoint::resume(&path, run, model, 9);
        let mut saved = resume(1, Model::random(Width::MAX, 1)).unwrap();
        let mut resumed = resume(1, Model::zeroed(Width::MAX)).unwrap();
        assert!(resumed.model.numbers() == saved.model.numbers());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);

        let error = resume(2, Model::zeroed(Width::DEFAULT)).err().unwrap();
        assert!(format!("{error:#}").contains("other data or settings"), "{error:#}");
    }
}
