//! The folder that holds a match. Whenever the program is stopped, the folder can be resumed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::finished_game::FinishedGame;
use super::journal::Journal;
use super::{MAX_GAMES, MatchConfig, Standings, report};
use crate::record::text;
use crate::system::files::{self, cannot_write};
use crate::system::shard::Shard;

/// The version of the folder's format. Every later release must read every earlier version.
const VERSION: u32 = 1;

const CONFIG: &str = "match.json";
const JOURNAL: &str = "games.jsonl";
const RECORDS: &str = "games";
const REPORT: &str = "report.html";
const LOCK: &str = ".lock";

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// A match's folder, which nobody else can write to meanwhile.
pub(crate) struct Folder {
    path: PathBuf,
    config: MatchConfig,
    journal: Journal,
    standings: Standings,
    _lock: File,
}

/// Why a folder is not this match's to use.
#[derive(Debug, thiserror::Error)]
enum Unavailable {
    #[error("{0} is in use by a running match")]
    Busy(PathBuf),
    #[error("{0} holds a different match ({1}); choose another folder")]
    Different(PathBuf, String),
}

impl Folder {
    /// Makes the folder, or takes up the same match in it, perhaps with more games than before.
    pub(crate) fn open(path: &Path, config: &MatchConfig) -> anyhow::Result<Self> {
        // Looking before locking leaves no trace in a folder that is refused.
        check_config(path, config)?;
        let lock = lock(path)?;
        if check_config(path, config)? < config.games {
            let stored = Versioned { version: VERSION, contents: config };
            replace(&path.join(CONFIG), &(serde_json::to_string_pretty(&stored)? + "\n"))?;
        }
        let journal = path.join(JOURNAL);
        fs::create_dir_all(path.join(RECORDS))
            .and_then(|()| File::options().create(true).append(true).open(&journal))
            .with_context(|| cannot_write(path))?;
        let mut standings = Standings::new(config);
        let journal = Journal::read(&journal, config.games, |game| standings.add(game))?;
        Ok(Self { path: path.to_owned(), config: config.clone(), journal, standings, _lock: lock })
    }

    /// The first of `match-1`, `match-2` and so on that is free or holds this match unfinished.
    pub(crate) fn open_numbered(config: &MatchConfig) -> anyhow::Result<Self> {
        let is_same =
            |old: MatchConfig| old.games == config.games && config.differences(&old).is_empty();
        for path in (1_u64..).map(|number| PathBuf::from(format!("match-{number}"))) {
            let is_new = !path.exists();
            if is_new || read_config(&path).is_ok_and(is_same) {
                match Self::open(&path, config) {
                    Ok(folder) if is_new || !folder.unplayed().is_empty() => return Ok(folder),
                    Err(error) if !error.is::<Unavailable>() => return Err(error),
                    _ => {}
                }
            }
        }
        unreachable!("some number is free")
    }

    /// Gathers the games of a match's shards at `path`, in order. A number is taken only once,
    /// so this also counts the other games that were played under one.
    pub(crate) fn merge(sources: &[PathBuf], path: &Path) -> anyhow::Result<(Self, usize)> {
        let mut whole: Option<MatchConfig> = None;
        let mut journals = Vec::new();
        for source in sources {
            let config = MatchConfig { shard: Shard::WHOLE, ..read_config(source)? };
            let whole = whole.get_or_insert_with(|| config.clone());
            let differences = whole.differences(&config).join(", ");
            let (first, source_name) = (sources[0].display(), source.display());
            ensure!(
                differences.is_empty(),
                "{first} and {source_name} hold different matches (they differ in {differences})"
            );
            whole.games = whole.games.max(config.games);
            journals.push(Journal::read(&source.join(JOURNAL), config.games, |_| {})?);
        }
        let mut folder = Self::open(path, &whole.context("there is nothing to merge")?)?;
        let mut duplicates = 0;
        for number in folder.config.numbers() {
            let mut kept = folder.journal.game(number)?;
            for copy in journals.iter().filter_map(|it| it.game(number).transpose()) {
                let copy = copy?;
                match &kept {
                    Some(kept) => duplicates += usize::from(copy.line != kept.line),
                    None => folder.save(kept.insert(copy))?,
                }
            }
        }
        Ok((folder, duplicates))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn config(&self) -> &MatchConfig {
        &self.config
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The numbers of the games that are still to be played.
    pub(crate) fn unplayed(&self) -> Vec<u32> {
        self.missing().take_while(|_| !self.standings.is_decided()).collect()
    }

    /// Writes the report on the games so far, and returns where it is.
    pub(crate) fn write_report(&self) -> anyhow::Result<PathBuf> {
        let path = self.path.join(REPORT);
        replace(&path, &report::page(&self.config, &self.standings, &self.journal)?.html())?;
        Ok(path)
    }

    /// Writes the game's records and then its line, so a game that counts always has its records.
    pub(super) fn save(&mut self, game: &FinishedGame) -> anyhow::Result<()> {
        let format = self.config.record_format;
        for (suffix, attempt) in game.attempts() {
            let name = format!("{:06}{suffix}.{format}", game.number);
            let path = self.path.join(RECORDS).join(name);
            fs::write(&path, attempt.record(&self.config.game).to_bytes(format))
                .inspect_err(|_| drop(fs::remove_file(&path)))
                .with_context(|| cannot_write(&path))?;
        }
        self.journal.append(game)?;
        self.standings.add(game);
        Ok(())
    }

    fn missing(&self) -> impl Iterator<Item = u32> {
        self.config.numbers().filter(|&number| !self.journal.has(number))
    }
}

fn read_config(folder: &Path) -> anyhow::Result<MatchConfig> {
    let path = folder.join(CONFIG);
    let read = || {
        let json = text::read(&path)?;
        let Versioned { version, contents } = serde_json::from_str(&json)?;
        ensure!(version <= VERSION, "its format, version {version}, needs a newer tachiai");
        let config: MatchConfig = serde_json::from_value(contents)?;
        ensure!(config.games <= MAX_GAMES, "a match has at most {MAX_GAMES} games");
        Ok(config)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses a folder in which a match with these settings would overwrite anything, and otherwise
/// returns how many games it has been set up for.
fn check_config(path: &Path, config: &MatchConfig) -> anyhow::Result<u32> {
    let different = |how: String| bail!(Unavailable::Different(path.to_owned(), how));
    if !path.join(CONFIG).exists() {
        let found = [JOURNAL, RECORDS, REPORT].into_iter().find(|name| path.join(name).exists());
        return found.map_or(Ok(0), |name| different(format!("it has {name} but no {CONFIG}")));
    }
    let old = read_config(path)?;
    match &config.differences(&old)[..] {
        [] if old.games <= config.games => Ok(old.games),
        [] => different(format!("it has {} games", old.games)),
        keys => different(format!("its {CONFIG} differs in {}", keys.join(", "))),
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let file = fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
    let file = file.with_context(|| cannot_write(path))?;
    let is_ours = files::lock(&file).with_context(|| format!("cannot lock {}", path.display()))?;
    ensure!(is_ours, Unavailable::Busy(path.to_owned()));
    Ok(file)
}

fn replace(path: &Path, contents: &str) -> anyhow::Result<()> {
    files::replace(path, contents.as_bytes()).with_context(|| cannot_write(path))
}
