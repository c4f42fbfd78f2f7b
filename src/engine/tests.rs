//! The engine on one thread, with a host whose time passes only as it searches.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::board::Position;
use crate::nnue::file::BUILT_IN;
use crate::search::{Choice, Clock, Timer};

const BOOK: &str =
    "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n9g9f 1c1d 5 9 1\n";

/// Each checkpoint takes a millisecond.
#[derive(Default)]
struct TestHost {
    millis: AtomicU64,
}

impl Timer for TestHost {
    fn now(&self) -> Duration {
        Duration::from_millis(self.millis.load(Relaxed))
    }

    fn checkpoint(&self) {
        self.millis.fetch_add(1, Relaxed);
    }
}

impl Host for TestHost {
    fn max_hash_mb(&self) -> usize {
        4
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == Path::new("book/mine.db") {
            Ok(BOOK.into())
        } else if path == Path::new("eval/nn.bin") {
            Ok(BUILT_IN.into())
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }
}

pub(crate) fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new(Arc::new(TestHost::default()), seed);
    engine.options.hash_mb = 1;
    engine
}

/// The events of `go`, up to the return of its task.
fn run(engine: &mut Engine, go: Go) -> Vec<Event> {
    let mut events = Vec::new();
    let task = engine.go(go, &mut |event| events.push(event)).unwrap();
    let finished = task.run(&mut |event| events.push(event));
    engine.finish(finished, &mut |event| events.push(event));
    events
}

fn decisions(events: Vec<Event>) -> Vec<Decision> {
    let decision = |event| match event {
        Event::Decision(decision) => Some(decision),
        _ => None,
    };
    events.into_iter().filter_map(decision).collect()
}

fn on_the_clock(millis: u64) -> Go {
    let clock = Clock { move_time: Some(Duration::from_millis(millis)), ..Clock::default() };
    Go::play(Limits { clock: Some(clock), ..Limits::default() })
}

#[test]
fn the_hosts_time_ends_a_search() {
    let mut engine = engine(1);
    engine.options.varied_plies = 0;
    let decision = decisions(run(&mut engine, on_the_clock(40))).remove(0);
    let Some(Source::Search(analysis)) = decision.source else { panic!("{decision:?}") };
    assert_eq!(analysis.report.elapsed, Duration::from_millis(40));
}

#[test]
fn the_seed_decides_all_that_is_left_to_chance() {
    let first_move = |seed| {
        let mut engine = engine(seed);
        engine.options.level = 1;
        decisions(run(&mut engine, on_the_clock(20)))[0].choice
    };
    let moves = Vec::from_iter((0..8).map(first_move));
    assert_eq!(moves, Vec::from_iter((0..8).map(first_move)));
    assert!(moves.iter().any(|&choice| choice != moves[0]), "{moves:?}");
}

#[test]
fn a_slow_host_has_time_left_for_the_opening_plan() {
    let first_move = |seed| {
        let mut engine = engine(seed);
        let moves = ["7g7f", "3c3d", "6g6f", "8c8d"].map(|mv| mv.parse().unwrap());
        engine.set_position(Position::start(), moves.into()).unwrap();
        decisions(run(&mut engine, on_the_clock(100)))[0].choice
    };
    let moves = Vec::from_iter((0..12).map(first_move));
    assert!(moves.iter().any(|&choice| choice != moves[0]), "{moves:?}");
}

#[test]
fn a_network_and_a_book_come_from_the_hosts_bytes() {
    let mut engine = engine(1);
    engine.options.network.path = Some("eval".into());
    engine.options.book.file = Some("mine.db".into());
    let events = run(&mut engine, on_the_clock(20));
    assert_eq!(events.len(), 1, "{events:?}");
    assert_eq!(decisions(events)[0].choice, Choice::Move("9g9f".parse().unwrap()));

    engine.options.network.path = Some("elsewhere".into());
    let events = run(&mut engine, on_the_clock(20));
    assert!(matches!(events[0], Event::Warning(Warning::NoNetwork(_))), "{events:?}");
    assert_eq!(decisions(events)[0].choice, Choice::Resign);
}

#[test]
fn a_table_larger_than_the_host_allows_is_lowered_once() {
    let mut engine = engine(1);
    engine.options.hash_mb = 5000;
    let mut events = Vec::new();
    engine.prepare(&mut |event| events.push(event));
    engine.prepare(&mut |event| events.push(event));
    assert!(matches!(events[..], [Event::Warning(Warning::HashLowered(4, _))]), "{events:?}");
}

#[test]
fn a_pondered_move_waits_for_the_hit() {
    let mut engine = engine(1);
    let ponder = Go { mode: Mode::Ponder, ..Go::play(Limits::to_depth(2)) };
    assert!(decisions(run(&mut engine, ponder)).is_empty());
    assert_eq!(engine.new_game(), Err(Busy));

    let mut events = Vec::new();
    engine.ponder_hit(None, &mut |event| events.push(event));
    engine.stop(&mut |event| events.push(event));
    assert_eq!(decisions(events).len(), 1);
    assert_eq!(engine.new_game(), Ok(()));
}

#[test]
fn a_dropped_task_frees_the_engine() {
    let mut engine = engine(1);
    let task = engine.go(on_the_clock(20), &mut |_| {}).unwrap();
    assert!(engine.go_mate(GoMate::default(), &mut |_| {}).is_err());
    drop(task);
    assert!(matches!(decisions(run(&mut engine, on_the_clock(20)))[0].choice, Choice::Move(_)));
}
