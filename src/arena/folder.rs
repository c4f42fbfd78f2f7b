//! The folder that holds a run. Whenever the program is stopped, the folder can be resumed.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::journal::{Entry, Journal, Line};
use super::{Config, RunKind};
use crate::system::files::{self, cannot_write};
use crate::system::shard::Shard;

/// The settings of a whole run, and each shard's journal.
type Shards<K> = (Config<K>, Vec<Journal<<K as RunKind>::Entry>>);

pub(super) const RECORDS: &str = "games";
pub(super) const REPORT: &str = "report.html";

/// A run's folder, which nobody else can write to meanwhile.
pub(crate) struct Folder<K: RunKind> {
    path: PathBuf,
    config: Config<K>,
    journal: Journal<K::Entry>,
    results: K::Results,
    _lock: File,
}

/// Why a folder is not this run's to use.
#[derive(Debug, thiserror::Error)]
enum Unavailable {
    #[error("{0} is in use by a running {1}")]
    Busy(PathBuf, &'static str),
    #[error("{0} holds a different {1} ({2}); choose another folder")]
    Different(PathBuf, &'static str, String),
}

impl<K: RunKind> Folder<K> {
    /// Makes the folder, or resumes the same run in it, perhaps with more games than before.
    pub(crate) fn open(path: &Path, config: &Config<K>) -> anyhow::Result<Self> {
        // Looking before locking leaves no trace in a folder that is refused.
        Self::check(path, config)?;
        let lock = files::lock_folder(path).with_context(|| cannot_write(path))?;
        let lock = lock.ok_or_else(|| Unavailable::Busy(path.to_owned(), K::NOUN))?;
        if Self::check(path, config)? < config.games {
            config.write(path)?;
        }
        let journal = path.join(Journal::<K::Entry>::file_name());
        File::options()
            .create(true)
            .append(true)
            .open(journal)
            .with_context(|| cannot_write(path))?;
        let mut results = K::new_results(config);
        let journal = Journal::read(path, config.entries(), |entry| K::add(&mut results, entry))?;
        Ok(Self { path: path.to_owned(), config: config.clone(), journal, results, _lock: lock })
    }

    /// The first of `match-1`, `match-2` and so on that is free or holds this run unfinished.
    pub(crate) fn open_numbered(config: &Config<K>) -> anyhow::Result<Self> {
        let is_same =
            |old: Config<K>| old.games == config.games && config.differences(&old).is_empty();
        for path in (1_u64..).map(|number| PathBuf::from(format!("{}-{number}", K::COMMAND))) {
            let is_new = !path.exists();
            if is_new || Config::read(&path).is_ok_and(is_same) {
                match Self::open(&path, config) {
                    Ok(folder) if is_new || !folder.unplayed().is_empty() => return Ok(folder),
                    Err(error) if !error.is::<Unavailable>() => return Err(error),
                    _ => {}
                }
            }
        }
        unreachable!("some number is free")
    }

    /// Gathers the entries of a run's shards at `path`, in order. A number is taken only once,
    /// so this also counts the games that are left out for having one that is taken.
    pub(crate) fn merge(sources: &[PathBuf], path: &Path) -> anyhow::Result<(Self, u32)> {
        let (config, journals) = Self::read_shards(sources)?;
        let (mut folder, mut left_out) = (Self::open(path, &config)?, 0);
        for number in config.numbers() {
            let mut kept = folder.journal.get(number)?;
            for copy in journals.iter().filter_map(|it| it.get(number).transpose()) {
                let copy = copy?;
                match &kept {
                    Some(kept) => left_out += u32::from(!kept.entry.is_same_as(&copy.entry)),
                    None => folder.save(kept.insert(copy))?,
                }
            }
        }
        Ok((folder, left_out * K::GAMES_PER_ENTRY))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn config(&self) -> &Config<K> {
        &self.config
    }

    pub(crate) fn results(&self) -> &K::Results {
        &self.results
    }

    pub(crate) fn games_played(&self) -> u32 {
        self.journal.numbers().count() as u32 * K::GAMES_PER_ENTRY
    }

    pub(crate) fn games_left(&self) -> u32 {
        self.unplayed().len() as u32 * K::GAMES_PER_ENTRY
    }

    /// Writes the reports on the games so far, and returns where the HTML one is.
    pub(crate) fn write_reports(&self) -> anyhow::Result<PathBuf> {
        for (name, text) in K::reports(self)? {
            let path = self.path.join(name);
            files::replace(&path, text.as_bytes()).with_context(|| cannot_write(&path))?;
        }
        Ok(self.path.join(REPORT))
    }

    pub(super) fn journal(&self) -> &Journal<K::Entry> {
        &self.journal
    }

    pub(super) fn is_decided(&self) -> bool {
        K::is_decided(&self.results)
    }

    /// The numbers of the entries that are still to be played.
    pub(super) fn unplayed(&self) -> Vec<u32> {
        let numbers = self.config.numbers().take_while(|_| !self.is_decided());
        numbers.filter(|&number| !self.journal.has(number)).collect()
    }

    /// Writes the records and then the line, so a game that counts always has its records.
    pub(super) fn save(&mut self, line: &Line<K::Entry>) -> anyhow::Result<()> {
        K::write_records(&self.config, &self.path, &line.entry)?;
        self.journal.append(line)?;
        K::add(&mut self.results, &line.entry);
        Ok(())
    }

    fn read_shards(sources: &[PathBuf]) -> anyhow::Result<Shards<K>> {
        let (mut whole, mut journals) = (None, Vec::new());
        for source in sources {
            let config = Config::<K> { shard: Shard::WHOLE, ..Config::read(source)? };
            let whole = whole.get_or_insert_with(|| config.clone());
            let keys = whole.differences(&config).join(", ");
            let (first, other) = (sources[0].display(), source.display());
            let nouns = K::NOUNS;
            ensure!(
                keys.is_empty(),
                "{first} and {other} hold different {nouns} (they differ in {keys})"
            );
            whole.games = whole.games.max(config.games);
            journals.push(Journal::read(source, config.entries(), |_| {})?);
        }
        Ok((whole.context("there is nothing to merge")?, journals))
    }

    /// Refuses a folder in which a run with these settings would overwrite anything, and otherwise
    /// returns how many games it has been set up for.
    fn check(path: &Path, config: &Config<K>) -> anyhow::Result<u32> {
        let different = |how: String| bail!(Unavailable::Different(path.to_owned(), K::NOUN, how));
        let (file, journal) = (Config::<K>::file_name(), Journal::<K::Entry>::file_name());
        if !path.join(&file).exists() {
            let mut names = [journal.as_str()].into_iter().chain(K::OUTPUTS.iter().copied());
            let found = names.find(|it| path.join(it).exists());
            return found.map_or(Ok(0), |name| different(format!("it has {name} but no {file}")));
        }
        let old = Config::read(path)?;
        match &config.differences(&old)[..] {
            [] if old.games <= config.games => Ok(old.games),
            [] => different(format!("it has {} games", old.games)),
            keys => different(format!("its {file} differs in {}", keys.join(", "))),
        }
    }
}
