//! Reading the records that a subcommand is given.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::output;
use crate::record::{self, Entry, ReadError, text};

/// The games in the file at `path`, or on standard input for `-`. An error names its place, and
/// warnings are printed.
pub(super) fn read(path: &Path) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    let entries =
        text::open(path).and_then(record::read).with_context(|| path.display().to_string())?;
    let locate =
        |error: &ReadError| anyhow!("{}:{}: {}", path.display(), error.line, error.problem);
    Ok(entries.map(move |entry| {
        let entry = entry.map_err(|error| locate(&error))?;
        entry.warnings.iter().map(locate).for_each(warn);
        Ok(entry)
    }))
}

/// Says on standard error that a part of a record is left out.
pub(super) fn warn(text: impl Display) {
    output::complain(format_args!("warning: {text}"));
}

/// The files and games that a subcommand has passed over, so as to get on with the rest.
#[derive(Default)]
pub(super) struct Skipped(u64);

impl Skipped {
    pub(super) fn add(&mut self, fault: impl Display) {
        self.0 += 1;
        output::complain(fault);
    }

    pub(super) fn conclude(self) -> anyhow::Result<()> {
        self.conclude_as("read")
    }

    pub(super) fn conclude_as(self, participle: &str) -> anyhow::Result<()> {
        ensure!(self.0 == 0, "{} file(s) or game(s) could not be {participle}", self.0);
        Ok(())
    }
}
