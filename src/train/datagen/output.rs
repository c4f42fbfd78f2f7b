//! The data file, written so that an interrupted run can resume.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bytemuck::{Zeroable, bytes_of_mut};

use super::metadata::{Metadata, Settings};
use super::{DatagenConfig, Progress};
use crate::system::files;
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

pub(super) struct Output {
    data: File,
    data_path: PathBuf,
    metadata: Metadata,
}

impl Output {
    pub(super) fn open(path: &Path, config: &DatagenConfig) -> anyhow::Result<Self> {
        Self::resume(path, Settings::new(config)).with_context(|| files::cannot_write(path))
    }

    fn resume(path: &Path, settings: Settings) -> anyhow::Result<Self> {
        files::create_parent(path)?;
        let mut data =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        ensure!(files::lock(&data)?, "another run is writing to it");
        let len = data.metadata()?.len();
        let metadata = match Metadata::read(path)? {
            _ if len == 0 => Metadata::new(settings),
            Some(metadata) => {
                metadata.settings.check_resumable(&settings)?;
                metadata
            }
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
        self.metadata.add(games.len() as u64, &samples);
        self.save_metadata()
    }

    fn save_metadata(&self) -> io::Result<()> {
        self.metadata.write(&self.data_path)
    }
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
