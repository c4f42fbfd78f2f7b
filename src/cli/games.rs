//! Reading records, for subcommands that stop at the first fault.

use std::path::Path;

use anyhow::{Context, anyhow};

use crate::record::{self, Entry};

/// The games in the file at `path`. An error names its place.
pub(super) fn read(path: &Path) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Entry>>> {
    let entries = record::read(path).with_context(|| path.display().to_string())?;
    let locate = |error: record::ReadError| {
        anyhow!(record::one_line(&format!("{}:{}: {}", path.display(), error.line, error.problem)))
    };
    Ok(entries.map(move |entry| entry.map_err(locate)))
}
