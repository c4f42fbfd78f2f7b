//! Where `--kif` writes.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, ensure};

use super::jobs::Job;
use super::kif;
use crate::cli::games::{self, Input};
use crate::cli::output;
use crate::record::{self, Entry, Format, Record, text};
use crate::system::files;

pub(super) enum KifFiles {
    /// One file for all the games, written at the end.
    Joined { path: PathBuf, format: Format, games: Vec<Vec<u8>> },
    /// A file for each game, as other programs expect.
    Apart(Vec<PathBuf>),
}

/// What is being read, in canonical paths.
struct Inputs {
    files: HashSet<PathBuf>,
    /// The files and folders of the command line.
    named: Vec<PathBuf>,
}

impl KifFiles {
    /// Checks every file that will be written.
    pub(super) fn new(
        path: &Path,
        named: &[PathBuf],
        inputs: &[Input],
        jobs: &[Job],
    ) -> anyhow::Result<Self> {
        let inputs = Inputs {
            files: inputs.iter().filter_map(|input| input.path.canonicalize().ok()).collect(),
            named: named.iter().filter_map(|path| path.canonicalize().ok()).collect(),
        };
        if !path.is_dir() && !path.to_string_lossy().ends_with(is_separator) {
            output::check_folder_of(path)?;
            let format = check(path, &inputs, jobs)?;
            return Ok(Self::Joined { path: path.to_owned(), format, games: Vec::new() });
        }
        let name = |job: &Job| path.join(files::with_suffix(&job.stem, ".kif"));
        let (paths, mut taken) = (Vec::from_iter(jobs.iter().map(name)), HashSet::new());
        for (path, job) in paths.iter().zip(jobs) {
            ensure!(taken.insert(path), "--kif would write two games to {}", path.display());
            check(path, &inputs, std::slice::from_ref(job))?;
        }
        Ok(Self::Apart(paths))
    }

    /// Takes the annotated `record` of the job at `index`.
    pub(super) fn add(&mut self, index: usize, record: &Record) -> anyhow::Result<()> {
        match self {
            Self::Joined { format, games, .. } => games.push(record.to_bytes(*format)),
            Self::Apart(paths) => {
                let path = &paths[index];
                files::create_parent(path).with_context(|| files::cannot_write(path))?;
                output::write(path, &record.to_bytes(Format::Kif))?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        let Self::Joined { path, format, games } = self else { return Ok(()) };
        output::write(&path, &games.join(format.separator().as_bytes()))
    }
}

/// The format of `path`, if the games of `jobs` may be written there.
fn check(path: &Path, inputs: &Inputs, jobs: &[Job]) -> anyhow::Result<Format> {
    // A review that lies among the games may be the only record of its own.
    let is_among_games =
        path.canonicalize().is_ok_and(|path| inputs.named.iter().any(|it| path.starts_with(it)));
    output::check_kif(path, &inputs.files, "review", |earlier| {
        // As that file would hold them, since Shift_JIS lacks some characters.
        let format = games::format_of(path).unwrap_or(Format::Kifu);
        let written = |job: &Job| text::decode(&job.entry.record.to_bytes(format)).parse().ok();
        let sources = Vec::from_iter(jobs.iter().filter_map(written));
        let is_whole_review = |entry: &Entry| {
            let goes_on_from_it = |source: &Record| {
                source.start == entry.record.start
                    && Vec::from_iter(source.moves())
                        .starts_with(&Vec::from_iter(entry.record.moves()))
            };
            entry.warnings.is_empty()
                && kif::is_only_a_review(&entry.record, &sources)
                && (!is_among_games || sources.iter().any(goes_on_from_it))
        };
        let entries = Vec::from_iter(record::read(earlier.as_bytes()).into_iter().flatten());
        !entries.is_empty() && entries.iter().all(|it| it.as_ref().is_ok_and(is_whole_review))
    })
}
