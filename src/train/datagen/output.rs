//! The data file, and the metadata beside it from which an interrupted run resumes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bytemuck::{Zeroable, bytes_of_mut};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::{DatagenConfig, Progress, SearchLimit};
use crate::record::text;
use crate::rules::Rules;
use crate::system::files;
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

const VERSION: u32 = 1;

/// What makes two runs the same run. The number of games may be raised later, but not a shard's,
/// which would then grow into the next.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Settings {
    format: u32,
    first_game: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard_end: Option<u64>,
    seed: u64,
    #[serde(rename = "effort")]
    limit: SearchLimit,
    rules: Rules,
    network_hash: u64,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    #[serde(flatten)]
    settings: Settings,
    #[serde(flatten)]
    progress: Progress,
    /// How many bytes are being added. They do not count until they have all been written.
    #[serde(default)]
    pending: u64,
}

pub(super) struct Output {
    data: File,
    data_path: PathBuf,
    metadata: Metadata,
}

impl Output {
    pub(super) fn open(path: &Path, config: &DatagenConfig) -> anyhow::Result<Self> {
        let settings = Settings {
            format: VERSION,
            first_game: config.games.start,
            shard_end: config.is_shard.then_some(config.games.end),
            seed: config.seed,
            limit: config.limit,
            rules: config.rules,
            network_hash: XxHash64::oneshot(0, &config.network.to_bytes()),
        };
        Self::resume(path, settings).with_context(|| files::cannot_write(path))
    }

    fn resume(path: &Path, settings: Settings) -> anyhow::Result<Self> {
        files::create_parent(path)?;
        let mut data =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(files::lock(&data)?, "another run is writing to it");
        let len = data.metadata()?.len();
        let metadata = match read_metadata(&metadata_path(path))? {
            _ if len == 0 => Metadata { settings, progress: Progress::default(), pending: 0 },
            Some(metadata) if metadata.settings == settings => metadata,
            Some(metadata) if metadata.settings.shard_end != settings.shard_end => {
                bail!("it holds another share of the games; a shard's --games cannot change")
            }
            Some(_) => bail!("it holds games played with other settings"),
            None => bail!("it already holds data, with no .json file to resume from"),
        };
        let whole = length_of(metadata.progress);
        let extra = len.checked_sub(whole).context("it is shorter than its .json file says")?;
        // A write that was cut short is played again, but any other samples are someone's data.
        let is_partial_write = extra <= metadata.pending || !has_sample_at(&mut data, whole);
        ensure!(is_partial_write, "it has more samples than its .json file says");
        data.set_len(whole)?;
        data.seek(SeekFrom::End(0))?;
        let output = Self {
            data,
            data_path: path.to_owned(),
            metadata: Metadata { pending: 0, ..metadata },
        };
        output.save_metadata()?;
        Ok(output)
    }

    pub(super) fn progress(&self) -> Progress {
        self.metadata.progress
    }

    pub(super) fn append(&mut self, games: &[Vec<PackedSample>]) -> anyhow::Result<()> {
        let whole = length_of(self.metadata.progress);
        // Other programs cannot read a file that ends in part of a sample.
        let written = self.write(games).inspect_err(|_| drop(self.data.set_len(whole)));
        written.with_context(|| files::cannot_write(&self.data_path))
    }

    fn write(&mut self, games: &[Vec<PackedSample>]) -> io::Result<()> {
        let samples = games.concat();
        self.metadata.pending = samples.len() as u64 * SAMPLE_BYTES;
        self.save_metadata()?;
        self.data.write_all(bytemuck::cast_slice(&samples))?;
        self.data.sync_data()?;
        self.metadata.pending = 0;
        self.metadata.progress.games += games.len() as u64;
        self.metadata.progress.positions += samples.len() as u64;
        self.save_metadata()
    }

    fn save_metadata(&self) -> io::Result<()> {
        files::replace(&metadata_path(&self.data_path), &serde_json::to_vec_pretty(&self.metadata)?)
    }
}

fn read_metadata(path: &Path) -> anyhow::Result<Option<Metadata>> {
    let read = || {
        let json: serde_json::Value = serde_json::from_str(&text::read(path)?)?;
        let is_newer = json["format"].as_u64().is_some_and(|format| format > VERSION.into());
        ensure!(!is_newer, "its format needs a newer tachiai");
        Ok(serde_json::from_value(json)?)
    };
    let metadata = path.exists().then(read).transpose();
    metadata.with_context(|| format!("{} is not metadata that this run can use", path.display()))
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

fn metadata_path(data: &Path) -> PathBuf {
    files::with_suffix(data, ".json")
}
