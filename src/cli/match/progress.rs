//! What a running match shows on standard error.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::arena::{Folder, Standings};
use crate::cli::output::note;
use crate::cli::progress;

/// How often a log, which cannot redraw a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Progress {
    bar: ProgressBar,
    games: u64,
    last_logged: Instant,
}

impl Progress {
    pub(super) fn new(folder: &Folder) -> Self {
        let (played, path) = (folder.standings().games(), folder.path().display());
        let games = played + folder.unplayed().len() as u64;
        folder.config().settings().iter().for_each(|(key, value)| note(format!("{key}: {value}")));
        note(format!("Folder: {path}, with {played} of {games} games played"));
        let bar = progress::bar("playing", games).with_finish(ProgressFinish::AndClear);
        bar.set_position(played);
        bar.reset_eta();
        Self { bar, games, last_logged: Instant::now() }
    }

    pub(super) fn show(&mut self, standings: &Standings) {
        if !self.bar.is_hidden() {
            self.bar.set_message(standings.headline());
            self.bar.set_position(standings.games());
        } else if self.last_logged.elapsed() >= LOG_INTERVAL {
            self.last_logged = Instant::now();
            note(format!("{}/{}  {}", standings.games(), self.games, standings.headline()));
        }
    }
}

/// What this process has cost, beside the time for which engines thought under it.
pub(super) fn runner_cost(thinking: Duration) -> Option<String> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let process = system.process(pid).filter(|_| !thinking.is_zero())?;
    let (seconds, megabytes) =
        (process.accumulated_cpu_time() as f64 / 1e3, process.memory() >> 20);
    let share = 100.0 * seconds / thinking.as_secs_f64();
    Some(format!(
        "The runner used {megabytes} MB and {seconds:.2} s of CPU, {share:.1}% of the engines' time"
    ))
}
