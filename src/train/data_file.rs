//! Reading a PackedSfenValue file in chunks, and checking that it is whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use bytemuck::Zeroable;

use crate::train::datagen::metadata::{Metadata, hash_samples};
use crate::train::sample::{PackedSample, SAMPLE_BYTES};

const SAMPLES_PER_CHUNK: u64 = 1 << 16;

pub(super) struct DataFile {
    file: File,
    samples: u64,
    read: u64,
    chunk: Vec<PackedSample>,
    /// How many samples `datagen` says that it wrote, and their hash.
    expected: Option<(u64, u64)>,
    hash: u64,
}

impl DataFile {
    /// A file that has been cut short is still good as far as it goes, so that only earns a warning.
    pub(super) fn open(path: &Path, mut warn: impl FnMut(&str)) -> anyhow::Result<Self> {
        let mut warn = |warning: &str| warn(&format!("{}: {warning}", path.display()));
        // It is read first, so that a running `datagen` can only have added to the file since.
        let metadata = Metadata::read(path).inspect_err(|error| warn(&format!("{error:#}")));
        let metadata = metadata.ok().flatten();
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        let (samples, extra) = (len / SAMPLE_BYTES, len % SAMPLE_BYTES);
        if extra > 0 {
            warn(&format!(
                "it is cut short {extra} bytes into record {}, which is left out",
                samples + 1
            ));
        }
        let written = metadata.as_ref().map_or(0, |it| it.progress.positions);
        if samples < written {
            warn(&format!(
                "it has only {samples} of the {written} records that its .json file counts"
            ));
        }
        let hash = metadata.and_then(|it| it.data_hash).filter(|_| samples >= written);
        let expected = hash.map(|hash| (written, hash));
        Ok(Self { file, samples, read: 0, chunk: Vec::new(), expected, hash: 0 })
    }

    pub(super) fn samples(&self) -> u64 {
        self.samples
    }

    /// `None` at the end of a file that is whole.
    pub(super) fn next_chunk(&mut self) -> anyhow::Result<Option<&[PackedSample]>> {
        let len = (self.samples - self.read).min(SAMPLES_PER_CHUNK);
        if len == 0 {
            ensure!(
                self.expected.is_none_or(|(_, hash)| hash == self.hash),
                "it does not match the checksum in its .json file, so it is damaged; \
                 if you edited it, delete that file"
            );
            return Ok(None);
        }
        self.chunk.resize(len as usize, PackedSample::zeroed());
        self.file.read_exact(bytemuck::cast_slice_mut(&mut self.chunk))?;
        let hashed = self.expected.map_or(0, |(count, _)| count.saturating_sub(self.read).min(len));
        self.hash = hash_samples(self.hash, &self.chunk[..hashed as usize]);
        self.read += len;
        Ok(Some(&self.chunk))
    }
}
