//! The data file, and the note beside it from which an interrupted run goes on.

use std::fs::{self, File};
use std::io::{ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::{Effort, Plan, Progress};
use crate::files;
use crate::rules::Rules;
use crate::train::sample::PackedSample;

const FORMAT: u32 = 1;

/// What makes two runs the same run. The number of games may be raised later.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Identity {
    format: u32,
    first_game: u64,
    seed: u64,
    effort: Effort,
    rules: Rules,
    network_hash: u64,
}

#[derive(Serialize, Deserialize)]
struct Note {
    #[serde(flatten)]
    identity: Identity,
    #[serde(flatten)]
    progress: Progress,
}

pub(super) struct Output {
    data: File,
    data_path: PathBuf,
    note: Note,
}

impl Output {
    pub(super) fn open(path: &Path, plan: &Plan) -> anyhow::Result<Self> {
        let identity = Identity {
            format: FORMAT,
            first_game: plan.games.start,
            seed: plan.seed,
            effort: plan.effort,
            rules: plan.rules,
            network_hash: XxHash64::oneshot(0, &plan.network.to_bytes()),
        };
        Self::resume(path, identity).with_context(|| path.display().to_string())
    }

    fn resume(path: &Path, identity: Identity) -> anyhow::Result<Self> {
        files::create_parent(path)?;
        let mut data = File::options().write(true).create(true).truncate(false).open(path)?;
        data.try_lock().context("another run is writing to it")?;
        let len = data.metadata()?.len();
        let progress = match fs::read(note_path(path)) {
            Ok(_) if len == 0 => Progress::default(),
            Ok(bytes) => {
                let note: Note =
                    serde_json::from_slice(&bytes).context("its .json note is unreadable")?;
                ensure!(note.identity == identity, "it holds games played with other settings");
                note.progress
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            Err(_) if len > 0 => bail!("it already holds data, with no .json note to resume from"),
            Err(_) => Progress::default(),
        };
        // Whatever lies beyond the note is a write that was cut short, and is played again.
        let whole = progress.positions.saturating_mul(size_of::<PackedSample>() as u64);
        ensure!(len >= whole, "it is shorter than its .json note says");
        data.set_len(whole)?;
        data.seek(SeekFrom::End(0))?;
        let output = Self { data, data_path: path.to_owned(), note: Note { identity, progress } };
        output.save_note()?;
        Ok(output)
    }

    pub(super) fn progress(&self) -> Progress {
        self.note.progress
    }

    pub(super) fn append(&mut self, games: &[Vec<PackedSample>]) -> anyhow::Result<()> {
        let samples = games.concat();
        self.note.progress.games += games.len() as u64;
        self.note.progress.positions += samples.len() as u64;
        let written = self.data.write_all(bytemuck::cast_slice(&samples));
        let saved = written.and_then(|()| self.data.sync_data()).and_then(|()| self.save_note());
        saved.with_context(|| self.data_path.display().to_string())
    }

    fn save_note(&self) -> std::io::Result<()> {
        files::replace(&note_path(&self.data_path), &serde_json::to_vec_pretty(&self.note)?)
    }
}

fn note_path(data: &Path) -> PathBuf {
    files::with_suffix(data, ".json")
}
