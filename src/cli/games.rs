//! Reading the records that a subcommand is given.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::output;
use crate::record::{self, Entry};

/// The games in the file at `path`. An error names its place.
pub(super) fn read(path: &Path) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    let entries = record::read(path).with_context(|| path.display().to_string())?;
    let locate =
        |error: record::ReadError| anyhow!("{}:{}: {}", path.display(), error.line, error.problem);
    Ok(entries.map(move |entry| entry.map_err(locate)))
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
        ensure!(self.0 == 0, "{} file(s) or game(s) could not be read", self.0);
        Ok(())
    }
}
