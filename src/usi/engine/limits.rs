//! From the words of `go` and the options to what the search is asked.

use std::time::Duration;

use super::options::Options;
use crate::board::{Color, Move, Position};
use crate::search::{Clock, Request};
use crate::usi::protocol::{Go, Times};

/// The time for a `go` that meant to set a limit and did not. No `stop` is coming to end it.
const FALLBACK_MS: i64 = 1000;

pub(super) struct Limits {
    pub(super) request: Request,
    pub(super) timing: Timing,
    /// What was wrong with the `go`.
    pub(super) complaints: Vec<String>,
}

/// All that it takes to start the clock, which a ponder search does only later.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    times: Times,
    color: Color,
    delay: Duration,
    /// Whether nothing but time would end the search.
    needs_clock: bool,
}

impl Limits {
    pub(super) fn new(go: &Go, position: &Position, options: &Options) -> Self {
        let color = position.side_to_move();
        let (root_moves, illegal): (Vec<Move>, _) =
            go.search_moves.iter().partition(|&&mv| position.try_play(mv).is_ok());
        let request = Request {
            depth: tighter(go.depth, options.depth_limit.value),
            nodes: tighter(go.nodes, options.nodes_limit.value),
            multi_pv: options.multi_pv.value,
            root_moves,
            draw_value: options.draw_value[color].value,
            ..Request::default()
        };
        let mut timing = Timing {
            times: Times::default(),
            color,
            delay: Duration::from_millis(options.delay_ms.value),
            needs_clock: !go.infinite && request.depth.is_none() && request.nodes.is_none(),
        };
        let mut complaints = timing.update("go", go);
        if let Some(mv) = illegal.first() {
            complaints.push(format!("go: ignoring illegal searchmoves such as {mv}"));
        }
        Self { request, timing, complaints }
    }
}

/// The lower of a limit in `go` and one in an option, where 0 is none.
pub(super) fn tighter<T: Ord + From<u8>>(asked: Option<T>, option: T) -> Option<T> {
    let least = asked.into_iter().chain((option > 0.into()).then_some(option)).min();
    least.map(|limit| limit.max(1.into()))
}

impl Timing {
    /// Takes the times that came with `command`, if they are ours, and says what was wrong.
    pub(super) fn update(&mut self, command: &str, fields: &Go) -> Vec<String> {
        let (Go { times, unread, .. }, color) = (fields, self.color);
        let mut complaints = Vec::new();
        if !unread.is_empty() {
            complaints.push(format!("{command}: ignoring '{:.80}'", unread.join(" ")));
        }
        let meant_a_limit = !unread.is_empty() || *times != Times::default();
        if times.limit(color) {
            self.times = *times;
        } else if meant_a_limit && self.needs_clock && !self.times.limit(color) {
            complaints
                .push(format!("{command}: no limit for {color}, so thinking for {FALLBACK_MS} ms"));
            self.times.move_time = Some(FALLBACK_MS);
        }
        complaints
    }

    /// `None` if there is no time limit.
    pub(super) fn clock(self) -> Option<Clock> {
        let Self { times, color, delay, .. } = self;
        let duration = |ms: i64| Duration::from_millis(ms.try_into().unwrap_or(0));
        // ShogiHome takes the increment off its clock before sending it, even below zero.
        let increment = times.increment[color].unwrap_or(0) + times.main[color].unwrap_or(0).min(0);
        times.limit(color).then(|| Clock {
            // A bare `byoyomi 0` is a game clock with nothing left on it.
            main: times.main[color].or(times.move_time.is_none().then_some(0)).map(duration),
            byoyomi: duration(times.byoyomi.unwrap_or(0) + increment.min(0)),
            increment: duration(increment),
            moves_to_go: times.moves_to_go.and_then(|n| n.try_into().ok()).filter(|&n| n > 0),
            move_time: times.move_time.map(duration),
            delay,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::usi::protocol::Command;

    /// Black's main time, byoyomi and increment in milliseconds.
    fn clock_of(line: &str) -> Option<(Option<u128>, u128, u128)> {
        let Ok(Command::Go(go)) = line.parse() else { panic!("{line}") };
        let clock = Limits::new(&go, &Position::start(), &Options::default()).timing.clock()?;
        let main = clock.main.map(|main| main.as_millis());
        Some((main, clock.byoyomi.as_millis(), clock.increment.as_millis()))
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        assert_eq!(clock_of("go winc 4 wtime 2 btime 1 binc 3 byoyomi 5"), Some((Some(1), 5, 3)));
        assert_eq!(clock_of("go byoyomi 100"), Some((Some(0), 100, 0)));
        assert_eq!(clock_of("go movetime 100"), Some((None, 0, 0)));
        assert_eq!(clock_of("go depth 3"), None);
        assert_eq!(clock_of("go"), None);
    }

    #[test]
    fn negative_time_comes_off_the_increment_and_then_the_byoyomi() {
        assert_eq!(clock_of("go btime -3000 binc 10000"), Some((Some(0), 0, 7000)));
        assert_eq!(clock_of("go btime -3000 binc 1000"), Some((Some(0), 0, 0)));
        assert_eq!(clock_of("go btime -300 byoyomi 1000"), Some((Some(0), 700, 0)));
        assert_eq!(clock_of("go btime -300 binc 100 byoyomi 1000"), Some((Some(0), 800, 0)));
    }
}
