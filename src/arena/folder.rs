//! The folder that holds a match. Whenever the program is stopped, the folder can be resumed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::played::Played;
use super::{MAX_GAMES, Standings, Terms, page};
use crate::record::text;
use crate::system::files::{self, cannot_write};
use crate::system::shard::Shard;

/// The version of the folder's format. Every later release must read every earlier version.
const VERSION: u32 = 1;

const TERMS: &str = "match.json";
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
    terms: Terms,
    journal: Journal,
    standings: Standings,
    _lock: File,
}

/// Why a folder is not this match's to use.
#[derive(Debug, thiserror::Error)]
enum Taken {
    #[error("{0} is in use by a running match")]
    Busy(PathBuf),
    #[error("{0} holds a different match ({1}); choose another folder")]
    Different(PathBuf, String),
}

impl Folder {
    /// Makes the folder, or takes up the same match in it, perhaps with more games than before.
    pub(crate) fn open(path: &Path, terms: &Terms) -> anyhow::Result<Self> {
        // Looking before locking leaves no trace in a folder that is refused.
        check_terms(path, terms)?;
        let lock = lock(path)?;
        if check_terms(path, terms)? < terms.games {
            let stored = Versioned { version: VERSION, contents: terms };
            replace(&path.join(TERMS), &(serde_json::to_string_pretty(&stored)? + "\n"))?;
        }
        let journal = path.join(JOURNAL);
        fs::create_dir_all(path.join(RECORDS))
            .and_then(|()| File::options().create(true).append(true).open(&journal))
            .with_context(|| cannot_write(path))?;
        let mut standings = Standings::new(terms);
        let journal = Journal::read(&journal, terms.games, |played| standings.add(played))?;
        Ok(Self { path: path.to_owned(), terms: terms.clone(), journal, standings, _lock: lock })
    }

    /// The first of `match-1`, `match-2` and so on that is free or holds this match unfinished.
    pub(crate) fn open_numbered(terms: &Terms) -> anyhow::Result<Self> {
        let is_same = |old: Terms| old.games == terms.games && terms.differences(&old).is_empty();
        for path in (1_u64..).map(|number| PathBuf::from(format!("match-{number}"))) {
            let is_new = !path.exists();
            if is_new || read_terms(&path).is_ok_and(is_same) {
                match Self::open(&path, terms) {
                    Ok(folder) if is_new || !folder.unplayed().is_empty() => return Ok(folder),
                    Err(error) if !error.is::<Taken>() => return Err(error),
                    _ => {}
                }
            }
        }
        unreachable!("some number is free")
    }

    /// Gathers the games of a match's shards at `path`, in order. A number is taken only once,
    /// so this also counts the other games that were played under one.
    pub(crate) fn merge(sources: &[PathBuf], path: &Path) -> anyhow::Result<(Self, usize)> {
        let mut whole: Option<Terms> = None;
        let mut journals = Vec::new();
        for source in sources {
            let terms = Terms { shard: Shard::WHOLE, ..read_terms(source)? };
            let whole = whole.get_or_insert_with(|| terms.clone());
            let differences = whole.differences(&terms).join(", ");
            let (first, source_name) = (sources[0].display(), source.display());
            ensure!(
                differences.is_empty(),
                "{first} and {source_name} hold different matches (they differ in {differences})"
            );
            whole.games = whole.games.max(terms.games);
            journals.push(Journal::read(&source.join(JOURNAL), terms.games, |_| {})?);
        }
        let mut folder = Self::open(path, &whole.context("there is nothing to merge")?)?;
        let mut rivals = 0;
        for number in folder.terms.numbers() {
            let mut kept = folder.journal.game(number)?;
            for copy in journals.iter().filter_map(|it| it.game(number).transpose()) {
                let copy = copy?;
                match &kept {
                    Some(kept) => rivals += usize::from(copy.game != kept.game),
                    None => folder.save(kept.insert(copy))?,
                }
            }
        }
        Ok((folder, rivals))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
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
        replace(&path, &page::page(&self.terms, &self.standings, &self.journal)?.html())?;
        Ok(path)
    }

    /// Writes the game's records and then its line, so a game that counts always has its records.
    pub(super) fn save(&mut self, played: &Played) -> anyhow::Result<()> {
        let format = self.terms.record_format;
        for (suffix, game) in played.attempts() {
            let name = format!("{:06}{suffix}.{format}", played.number);
            let path = self.path.join(RECORDS).join(name);
            fs::write(&path, game.record(&self.terms).to_bytes(format))
                .inspect_err(|_| drop(fs::remove_file(&path)))
                .with_context(|| cannot_write(&path))?;
        }
        self.journal.append(played)?;
        self.standings.add(played);
        Ok(())
    }

    fn missing(&self) -> impl Iterator<Item = u32> {
        self.terms.numbers().filter(|&number| !self.journal.has(number))
    }
}

fn read_terms(folder: &Path) -> anyhow::Result<Terms> {
    let path = folder.join(TERMS);
    let read = || {
        let json = text::read(&path)?;
        let Versioned { version, contents } = serde_json::from_str(&json)?;
        ensure!(version <= VERSION, "its format, version {version}, needs a newer tachiai");
        let terms: Terms = serde_json::from_value(contents)?;
        ensure!(terms.games <= MAX_GAMES, "a match has at most {MAX_GAMES} games");
        Ok(terms)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Refuses a folder in which a match on these terms would overwrite anything, and otherwise
/// returns how many games it has been set up for.
fn check_terms(path: &Path, terms: &Terms) -> anyhow::Result<u32> {
    let different = |how: String| bail!(Taken::Different(path.to_owned(), how));
    if !path.join(TERMS).exists() {
        let found = [JOURNAL, RECORDS, REPORT].into_iter().find(|name| path.join(name).exists());
        return found.map_or(Ok(0), |name| different(format!("it has {name} but no {TERMS}")));
    }
    let old = read_terms(path)?;
    match &terms.differences(&old)[..] {
        [] if old.games <= terms.games => Ok(old.games),
        [] => different(format!("it has {} games", old.games)),
        keys => different(format!("its {TERMS} differs in {}", keys.join(", "))),
    }
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let file = fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
    let file = file.with_context(|| cannot_write(path))?;
    let is_ours = files::lock(&file).with_context(|| format!("cannot lock {}", path.display()))?;
    ensure!(is_ours, Taken::Busy(path.to_owned()));
    Ok(file)
}

fn replace(path: &Path, contents: &str) -> anyhow::Result<()> {
    files::replace(path, contents.as_bytes()).with_context(|| cannot_write(path))
}
