//! Commands, their order and their races.

use crate::support::{self, Engine};
use crate::{DECLARES, MATE_IN_ONE, MATED, assert_plays, count_answers};

#[test]
fn registering_is_usi_and_quit() {
    let mut engine = Engine::start();
    engine.send("usi");
    let lines = engine.quit();
    assert_eq!(lines[0], concat!("id name tachiai ", env!("CARGO_PKG_VERSION")));
    assert!(lines[1].starts_with("id author "));
    assert!(lines[2..lines.len() - 1].iter().all(|line| line.starts_with("option name ")));
    assert_eq!(lines.last().unwrap(), "usiok");
}

#[test]
fn go_needs_no_isready_and_no_position() {
    let mut engine = Engine::start();
    engine.send("go depth 3");
    let answer = engine.answer();
    assert_plays("startpos", &answer);
    assert_eq!(answer.number("depth"), 3);
}

#[test]
fn the_end_of_input_and_quit_both_get_the_answer_out() {
    for go in ["go depth 5", "go infinite", "go ponder btime 1000 wtime 1000", "go"] {
        for end in ["", "\n", "\nquit\ngo\n"] {
            let output = support::run(&[], format!("position startpos\n{go}{end}").as_bytes());
            let text = String::from_utf8(output.stdout).unwrap();
            assert_eq!(text.matches("bestmove").count(), 1, "{text}");
            assert!(output.status.success() && output.stderr.is_empty());
        }
    }
}

#[test]
fn every_kind_of_clock_ends_the_search() {
    let mut engine = Engine::start();
    for limits in [
        "btime 0 wtime 0 byoyomi 0",
        "btime 0 wtime 999999999 byoyomi 20",
        "btime -5000 wtime -5000 binc 5020 winc 5020",
        "btime 0 wtime 0 binc 20 winc 20 byoyomi 20",
        "byoyomi 20",
        "byoyomi 0",
        "btime 100 wtime 100 movestogo 5",
        "movetime 0.9",
        "movetime 30 depth 99 btime 99999999 wtime 99999999 byoyomi 0",
        "btime 1e300 wtime 1e300 byoyomi 99999999999999999999999 depth 2",
        "nodes 0",
        "depth 0",
    ] {
        assert_plays("startpos", &engine.search("startpos", limits));
    }
}

#[test]
fn games_end_in_resign_or_win() {
    let mut engine = Engine::start();
    let mated = engine.search(MATED, "byoyomi 1000");
    assert_eq!((&*mated.best, &mated.after("score")[..2]), ("resign", &["mate", "-0"][..]));
    let declares = engine.search(DECLARES, "depth 3");
    assert_eq!((&*declares.best, declares.after("pv")), ("win", vec!["win"]));
    assert!(declares.number("mate") > 0);
    let mates = engine.search(MATE_IN_ONE, "depth 3");
    assert_eq!((&*mates.best, mates.number("mate"), &mates.ponder), ("G*5b", 1, &None));
}

#[test]
fn a_finished_search_holds_its_answer_until_it_is_released() {
    let mut engine = Engine::start();
    for (position, best) in [(MATE_IN_ONE, "G*5b"), (MATED, "resign"), (DECLARES, "win")] {
        for (go, ignored, release) in [
            ("infinite", "ponderhit", "stop"),
            ("ponder byoyomi 1", "usi", "ponderhit"),
            ("ponder", "eval", "stop"),
            ("ponder", "position startpos", "gameover lose"),
        ] {
            engine.send(format!("position {position}\ngo depth 1 {go}\n{ignored}"));
            let mut lines = engine.read_through("info depth");
            std::thread::sleep(std::time::Duration::from_millis(20));
            lines.extend(engine.ready());
            assert_eq!(count_answers(&lines), 0, "{position} {go}");
            engine.send(release);
            assert_eq!(engine.answer().best, best);
        }
    }
    assert!(engine.finish().is_empty());
}

#[test]
fn ponderhit_starts_the_clock_that_came_with_go_or_with_itself() {
    let mut engine = Engine::start();
    for commands in [
        "go ponder btime 0 wtime 0 byoyomi 20\nponderhit",
        "go ponder movetime 20\nponderhit",
        "go ponder\nponderhit btime 0 wtime 0 byoyomi 20",
        "go ponder byoyomi 99999999\nponderhit byoyomi 20",
    ] {
        engine.send(commands);
        assert_plays("startpos", &engine.answer());
    }
}

#[test]
fn stop_straight_after_go_gets_a_legal_move() {
    let mut engine = Engine::start();
    for go in ["go infinite", "go ponder", "go", "go byoyomi 99999999"].repeat(10) {
        engine.send(format!("{go}\nstop"));
        assert_plays("startpos", &engine.answer());
    }
}

#[test]
fn an_idle_engine_ignores_commands_for_a_search() {
    let mut engine = Engine::start();
    engine.send("stop\nponderhit\ngameover\ngameover win\nusinewgame\n\n \t \r");
    assert!(engine.finish().is_empty());
}

#[test]
fn commands_during_a_search_apply_to_the_next() {
    let mut engine = Engine::start();
    engine.send("go infinite\nsetoption name Threads value 2\nsetoption name USI_Hash value 4");
    engine.send(format!("position {MATE_IN_ONE}\ngo depth 2"));
    assert_plays("startpos", &engine.answer());
    assert_eq!(engine.answer().best, "G*5b");
}

#[test]
fn searchmoves_restricts_the_root() {
    let mut engine = Engine::start();
    assert_eq!(engine.search(MATE_IN_ONE, "searchmoves 5i5h depth 3").best, "5i5h");
    let answer = engine.search("startpos", "depth 2 searchmoves 5i5a 1g1f");
    assert_eq!(answer.best, "1g1f");
    assert_eq!(answer.notes(), ["go: ignoring illegal searchmoves such as 5i5a"]);
}

#[test]
fn positions_come_in_many_forms() {
    let mut engine = Engine::start();
    for (sent, meant) in [
        ("startpos moves", "startpos"),
        ("  startpos   moves  7g7f resign\r", "startpos moves 7g7f"),
        ("startpos moves 7g7f 3c3d 8h2b rep_draw", "startpos moves 7g7f 3c3d 8h2b"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 w pPpG", "sfen 4k4/9/9/9/9/9/9/9/4K4 w GP2p 1"),
        ("sfen 4k4/9/9/9/9/9/9/9/9 b R 1", "sfen 4k4/9/9/9/9/9/9/9/9 b R 1"),
    ] {
        assert_plays(meant, &engine.search(sent, "depth 3"));
    }
}

#[test]
fn an_edited_board_may_have_doubled_pawns_and_immobile_pieces() {
    let position = "sfen PLNk5/9/4P4/4P4/9/9/9/9/4K1pln b P 1";
    assert_plays(position, &Engine::start().search(position, "depth 3"));
}

#[test]
fn d_draws_the_board() {
    let mut engine = Engine::start();
    engine.send(format!("position {MATE_IN_ONE}\nd"));
    let lines = engine.finish();
    assert_eq!(lines[2], "  .  .  .  .  k  .  .  .  .  a");
    assert_eq!(lines.last().unwrap(), MATE_IN_ONE);
}
