//! Playing the games that a folder lacks, several at once.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::table::Table;
use super::{Folder, Launcher, Openings, Standings, Terms};

/// What it takes to play a match, besides the folder that holds its terms.
pub(crate) struct Match<'a> {
    pub(crate) launcher: Launcher<'a>,
    pub(crate) openings: Openings,
    pub(crate) concurrency: usize,
}

impl Match<'_> {
    /// Plays until the match is over or broken off, and calls `progress` as each game is saved.
    pub(crate) fn play(
        &self,
        folder: &mut Folder,
        mut progress: impl FnMut(&Standings),
    ) -> anyhow::Result<()> {
        let terms = &folder.terms().clone();
        let unplayed = folder.unplayed();
        let tables = self.concurrency.min(unplayed.len());
        let unplayed = &Mutex::new(unplayed.into_iter());
        let next_number = || unplayed.lock().ok()?.next();
        let (sender, finished) = mpsc::sync_channel(tables);
        thread::scope(|scope| {
            let work = move || {
                let mut table = Table::new(terms, &self.launcher);
                std::iter::from_fn(next_number).try_for_each(|number| {
                    let played = table.play(number, &self.openings.game(number)).transpose()?;
                    sender.send(played).ok()
                })
            };
            let save_all = || {
                for work in std::iter::repeat_n(work, tables) {
                    thread::Builder::new().spawn_scoped(scope, work)?;
                }
                for played in finished {
                    folder.save(&played?)?;
                    progress(folder.standings());
                    if folder.standings().is_decided() {
                        break;
                    }
                }
                Ok(())
            };
            let outcome = save_all();
            self.launcher.cancel.store(true, Ordering::Relaxed);
            outcome
        })
    }

    /// Whether the match will come round to the same openings with nothing to vary the games.
    pub(crate) fn will_repeat(&self, terms: &Terms) -> bool {
        !terms.is_timed() && terms.games as usize > self.openings.games_per_lap()
    }
}
