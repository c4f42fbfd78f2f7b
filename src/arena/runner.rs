//! Playing the games that a folder lacks, several at once.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::worker::Worker;
use super::{Folder, Launcher, MatchConfig, Openings, Standings};

/// What it takes to play a match, besides the folder that holds its config.
pub(crate) struct Runner<'a> {
    pub(crate) launcher: Launcher<'a>,
    pub(crate) openings: Openings,
    pub(crate) concurrency: usize,
}

impl Runner<'_> {
    /// Plays until the match is over or interrupted, and calls `progress` as each game is saved.
    pub(crate) fn play(
        &self,
        folder: &mut Folder,
        mut progress: impl FnMut(&Standings),
    ) -> anyhow::Result<()> {
        let config = &folder.config().clone();
        let unplayed = folder.unplayed();
        let workers = self.concurrency.min(unplayed.len());
        let unplayed = &Mutex::new(unplayed.into_iter());
        let next_number = || unplayed.lock().ok()?.next();
        let (sender, finished) = mpsc::sync_channel(workers);
        thread::scope(|scope| {
            let work = move || {
                let mut worker = Worker::new(&config.game, &self.launcher);
                std::iter::from_fn(next_number).try_for_each(|number| {
                    let game = worker.play(number, &self.openings.game(number)).transpose()?;
                    sender.send(game).ok()
                })
            };
            let save_all = || {
                for work in std::iter::repeat_n(work, workers) {
                    thread::Builder::new().spawn_scoped(scope, work)?;
                }
                for game in finished {
                    folder.save(&game?)?;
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
    pub(crate) fn will_repeat(&self, config: &MatchConfig) -> bool {
        !config.game.is_timed() && config.games as usize > self.openings.games_per_cycle()
    }
}
