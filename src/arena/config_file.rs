//! A run's settings as its folder stores them, in a file such as `match.json`.

use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{Config, MAX_GAMES, RunKind};
use crate::record::text;
use crate::system::{checksum, files};

/// The version of the folder's format. Every later release must read every earlier version.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

impl<K: RunKind> Config<K> {
    pub(super) fn file_name() -> String {
        format!("{}.json", K::COMMAND)
    }

    pub(super) fn read(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(Self::file_name());
        let read = || {
            let json = text::read(&path)?;
            let Versioned { version, contents } = serde_json::from_str(&json)?;
            ensure!(version <= VERSION, "its format, version {version}, needs a newer tachiai");
            checksum::verify_json(json.as_bytes())?;
            let config: Self = serde_json::from_value(contents)?;
            ensure!(config.games <= MAX_GAMES, "a {} has at most {MAX_GAMES} games", K::NOUN);
            Ok(config)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn write(&self, folder: &Path) -> anyhow::Result<()> {
        let stored = checksum::add_to_json(Versioned { version: VERSION, contents: self })?;
        let (path, json) = (folder.join(Self::file_name()), serde_json::to_string_pretty(&stored)?);
        files::replace(&path, (json + "\n").as_bytes()).with_context(|| files::cannot_write(&path))
    }
}
