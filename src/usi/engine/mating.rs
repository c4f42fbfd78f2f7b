//! `go mate`: a mate problem, from its start to its one `checkmate` line.

use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::limits::tighter;
use super::options::Options;
use super::output::say;
use crate::mate::{Answer, Mate, Progress, SolveOptions, Solver};
use crate::rules::Game;
use crate::search::Control;
use crate::usi::protocol::{Checkmate, Go, Info, MateTime, Reply, Score};

const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// With no limit given, a mate is shortened for as long as it took to find, and at least this long.
/// ShogiHome asks so by default, and its stop button throws the answer away.
const LEAST_SHORTENING: Duration = Duration::from_secs(5);
/// How much is shown of a line that is only being tried.
const TRIAL_PLIES: usize = 15;

pub(super) struct MateTask {
    solver: Solver,
    started: Instant,
    time: Option<Duration>,
    most_nodes: u64,
}

impl MateTask {
    pub(super) fn new(
        mut game: Game,
        go: &Go,
        options: &Options,
        hash_mb: usize,
    ) -> io::Result<Self> {
        let started = Instant::now();
        game.play_on();
        let solve_options = SolveOptions {
            shortest: options.mate_shortest.is_on(),
            ignore_futile_drops: options.mate_ignores_futile_drops.is_on(),
            ..SolveOptions::default()
        };
        let time = match go.mate {
            Some(MateTime::Milliseconds(ms)) => {
                Some(Duration::from_millis(ms.try_into().unwrap_or(0)))
            }
            Some(MateTime::Infinite) | None => None,
        };
        let most_nodes = tighter(go.nodes, options.nodes_limit.value).unwrap_or(u64::MAX);
        Ok(Self { solver: Solver::new(&game, solve_options, hash_mb)?, started, time, most_nodes })
    }

    /// Solves the problem, and returns the last lines to write.
    pub(super) fn run(&mut self, control: &Control) -> Vec<Reply> {
        let mut next_due = REPORT_INTERVAL;
        let answer = self.solver.solve(&mut |progress| {
            let elapsed = self.started.elapsed();
            if elapsed >= next_due {
                next_due = elapsed + REPORT_INTERVAL;
                // The error comes up again with the answer.
                say([describe(progress, elapsed)]).map_or(Break(()), Continue)?;
            }
            if progress.mate.is_some() && self.most_nodes == u64::MAX {
                self.time.get_or_insert(elapsed + elapsed.max(LEAST_SHORTENING));
            }
            let is_over = self.time.is_some_and(|time| elapsed >= time)
                || progress.nodes() >= self.most_nodes;
            if is_over || control.is_stopped() { Break(()) } else { Continue(()) }
        });
        let mut lines = vec![describe(&self.solver.progress(), self.started.elapsed())];
        let checkmate = match answer {
            Answer::Mate(Mate { moves, plies, is_shortest }) => {
                let proof = if is_shortest { "proved" } else { "not proved" };
                let remark = format!("mate in {plies}, {proof} to be the shortest");
                lines.insert(0, Reply::note(remark));
                Checkmate::Line(moves)
            }
            Answer::NoMate => Checkmate::NoMate,
            Answer::Unknown => Checkmate::Timeout,
        };
        lines.push(Reply::Checkmate(checkmate));
        lines
    }
}

fn describe(progress: &Progress, elapsed: Duration) -> Reply {
    let mut pv = progress.line();
    let plies = pv.len() as u32;
    if progress.mate.is_none() {
        pv.truncate(TRIAL_PLIES);
    }
    Reply::Info(Info {
        depth: Some(plies),
        score: progress.mate.map(|mate| Score::MateIn(Some(mate.plies))),
        hashfull: Some(progress.hashfull()),
        pv,
        ..Info::of_effort(progress.nodes(), elapsed)
    })
}
