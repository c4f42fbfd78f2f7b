//! `games.jsonl`, which only ever grows by whole lines.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::finished_game::FinishedGame;
use crate::system::{bounded, files};

/// The games of a match, left on disk and found by number.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// For each game number, one more than the offset of its line.
    offsets: Vec<Option<NonZeroU64>>,
    /// Where the last whole line ends.
    end: u64,
}

impl Journal {
    /// Reads the file of a match of `games` games, and shows each game to `visit`.
    ///
    /// A last line with no end was cut short by a kill or a full disk, and does not count.
    pub(super) fn read(
        path: &Path,
        games: u32,
        mut visit: impl FnMut(&FinishedGame),
    ) -> anyhow::Result<Self> {
        let open = || File::open(path).with_context(|| format!("cannot read {}", path.display()));
        let mut journal = Self { path: path.to_owned(), file: open()?, offsets: vec![], end: 0 };
        let mut reader = BufReader::new(open()?);
        for count in 1_u64.. {
            let place = || format!("{}, line {count}", path.display());
            let line = next_line(&mut reader).with_context(place)?;
            if !line.ends_with(b"\n") {
                break;
            }
            if !line.trim_ascii().is_empty() {
                let game: FinishedGame = serde_json::from_slice(&line).with_context(place)?;
                let number = game.number;
                ensure!((1..=games).contains(&number), "{}: there is no game {number}", place());
                ensure!(!journal.has(number), "{}: game {number} appears twice", place());
                journal.index(number);
                visit(&game);
            }
            journal.end += line.len() as u64;
        }
        Ok(journal)
    }

    pub(super) fn has(&self, number: u32) -> bool {
        self.offset(number).is_some()
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> {
        (0..self.offsets.len() as u32).filter(|&number| self.has(number))
    }

    pub(super) fn game(&self, number: u32) -> anyhow::Result<Option<FinishedGame>> {
        let read = |offset| {
            let mut reader = BufReader::new(&self.file);
            reader.seek(SeekFrom::Start(offset))?;
            anyhow::Ok(serde_json::from_slice(&next_line(&mut reader)?)?)
        };
        let game = self.offset(number).map(read).transpose();
        game.with_context(|| format!("cannot read game {number} of {}", self.path.display()))
    }

    /// Adds a game, in place of any line that was cut short.
    pub(super) fn append(&mut self, game: &FinishedGame) -> anyhow::Result<()> {
        let mut line = serde_json::to_vec(game)?;
        line.push(b'\n');
        let write = || {
            let mut file = File::options().write(true).open(&self.path)?;
            file.set_len(self.end)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(&line).inspect_err(|_| drop(file.set_len(self.end)))
        };
        write().with_context(|| files::cannot_write(&self.path))?;
        self.index(game.number);
        self.end += line.len() as u64;
        Ok(())
    }

    fn offset(&self, number: u32) -> Option<u64> {
        Some(self.offsets.get(number as usize)?.as_ref()?.get() - 1)
    }

    fn index(&mut self, number: u32) {
        self.offsets.resize(self.offsets.len().max(number as usize + 1), None);
        self.offsets[number as usize] = NonZeroU64::new(self.end + 1);
    }
}

fn next_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    bounded::append_line(reader, &mut line).map(|_| line)
}
