//! The data file, and the note beside it from which an interrupted run goes on.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bytemuck::{Zeroable, bytes_of_mut};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::{Effort, Plan, Progress};
use crate::record::text;
use crate::rules::Rules;
use crate::system::files;
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

const FORMAT: u32 = 1;

/// What makes two runs the same run. The number of games may be raised later, but not a shard's,
/// which would then grow into the next.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Identity {
    format: u32,
    first_game: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard_end: Option<u64>,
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
    /// How many bytes are being added. They do not count until a later note says so.
    #[serde(default)]
    pending: u64,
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
            shard_end: plan.is_shard.then_some(plan.games.end),
            seed: plan.seed,
            effort: plan.effort,
            rules: plan.rules,
            network_hash: XxHash64::oneshot(0, &plan.network.to_bytes()),
        };
        Self::resume(path, identity).with_context(|| files::cannot_write(path))
    }

    fn resume(path: &Path, identity: Identity) -> anyhow::Result<Self> {
        files::create_parent(path)?;
        let mut data =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(files::lock(&data)?, "another run is writing to it");
        let len = data.metadata()?.len();
        let note = match read_note(&note_path(path))? {
            _ if len == 0 => Note { identity, progress: Progress::default(), pending: 0 },
            Some(note) if note.identity == identity => note,
            Some(note) if note.identity.shard_end != identity.shard_end => {
                bail!("it holds another share of the games; a shard's --games cannot change")
            }
            Some(_) => bail!("it holds games played with other settings"),
            None => bail!("it already holds data, with no .json note to resume from"),
        };
        let whole = length_of(note.progress);
        let surplus = len.checked_sub(whole).context("it is shorter than its .json note says")?;
        // A write that was cut short is played again, but any other samples are someone's data.
        let is_torn = surplus <= note.pending || !has_sample_at(&mut data, whole);
        ensure!(is_torn, "it has more samples than its .json note says");
        data.set_len(whole)?;
        data.seek(SeekFrom::End(0))?;
        let output = Self { data, data_path: path.to_owned(), note: Note { pending: 0, ..note } };
        output.save_note()?;
        Ok(output)
    }

    pub(super) fn progress(&self) -> Progress {
        self.note.progress
    }

    pub(super) fn append(&mut self, games: &[Vec<PackedSample>]) -> anyhow::Result<()> {
        let whole = length_of(self.note.progress);
        // Other programs cannot read a file that ends in part of a sample.
        let written = self.write(games).inspect_err(|_| drop(self.data.set_len(whole)));
        written.with_context(|| files::cannot_write(&self.data_path))
    }

    fn write(&mut self, games: &[Vec<PackedSample>]) -> io::Result<()> {
        let samples = games.concat();
        self.note.pending = samples.len() as u64 * SAMPLE_BYTES;
        self.save_note()?;
        self.data.write_all(bytemuck::cast_slice(&samples))?;
        self.data.sync_data()?;
        self.note.pending = 0;
        self.note.progress.games += games.len() as u64;
        self.note.progress.positions += samples.len() as u64;
        self.save_note()
    }

    fn save_note(&self) -> io::Result<()> {
        files::replace(&note_path(&self.data_path), &serde_json::to_vec_pretty(&self.note)?)
    }
}

fn read_note(path: &Path) -> anyhow::Result<Option<Note>> {
    let read = || {
        let json: serde_json::Value = serde_json::from_str(&text::read(path)?)?;
        let is_newer = json["format"].as_u64().is_some_and(|format| format > FORMAT.into());
        ensure!(!is_newer, "its format needs a newer tachiai");
        Ok(serde_json::from_value(json)?)
    };
    let note = path.exists().then(read).transpose();
    note.with_context(|| format!("{} is no note that this run can use", path.display()))
}

fn has_sample_at(data: &mut File, offset: u64) -> bool {
    let mut sample = PackedSample::zeroed();
    let read =
        data.seek(SeekFrom::Start(offset)).and_then(|_| data.read_exact(bytes_of_mut(&mut sample)));
    read.is_ok() && sample.unpack().is_ok()
}

fn length_of(progress: Progress) -> u64 {
    progress.positions.saturating_mul(SAMPLE_BYTES)
}

fn note_path(data: &Path) -> PathBuf {
    files::with_suffix(data, ".json")
}
