//! Bad input gets one line that names the cause, and the loop lives on.

use std::fs;
use std::io::Write;

use crate::support::{self, Engine};
use crate::{LAP, NETWORK, assert_plays};

#[track_caller]
fn assert_one_note(lines: &[String], cause: &str) {
    let is_named = |line: &String| line.starts_with("info string ") && line.contains(cause);
    assert!(matches!(lines, [line] if is_named(line)), "no single '{cause}' in {lines:#?}");
}

#[test]
fn a_bad_position_is_named_and_resigned() {
    let mut engine = Engine::start();
    for (position, cause) in [
        ("", "expected startpos"),
        ("sfen 9/9/9 b - 1", "3 ranks"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 19P 1", "too many pawns"),
        ("sfen 4k4/4R4/9/9/9/9/9/9/4K4 b - 1", "could be captured"),
        ("startpos moves 7g7f 7g7f", "move 2, 7g7f, is illegal"),
        ("startpos moves 7g7f ７六歩", "move 2"),
    ] {
        let answer = engine.search(position, "byoyomi 99999999");
        assert_one_note(&answer.lines, cause);
        assert_eq!(answer.best, "resign");
        assert_plays("startpos", &engine.search("startpos", "depth 1"));
    }
}

#[test]
fn even_a_forced_resignation_waits_for_ponderhit() {
    let mut engine = Engine::start();
    engine.send("position nonsense\ngo ponder");
    assert_one_note(&engine.ready(), "nonsense");
    engine.send("ponderhit");
    assert_eq!(engine.answer().best, "resign");
}

#[test]
fn bad_commands_and_values_change_nothing() {
    let mut engine = Engine::start();
    for (line, cause) in [
        (&b"bestmove 7g7f"[..], "unknown command 'bestmove'"),
        (b"\xff\x80\0\x1b[2J\x81", "unknown command"),
        (b"setoption", "setoption name"),
        (b"setoption name NarrowBook value true", "unknown option 'NarrowBook'"),
        (b"setoption name Threads value 0", "Threads takes a number from 1 to 1024"),
        (b"setoption name USI_Hash value 99999999999999999999", "USI_Hash takes a number"),
        (b"setoption name Rules value chess", "one of csa, jsa"),
        (b"setoption name USI_Ponder", "true or false"),
    ] {
        engine.send(line);
        assert_one_note(&engine.ready(), cause);
    }
    assert_plays("startpos", &engine.search("startpos", "depth 2"));
}

#[test]
fn a_go_with_unreadable_limits_still_ends() {
    let answer = Engine::start().search("startpos", "depth five");
    assert_eq!(answer.notes()[0], "go: ignoring 'depth five'");
    assert_plays("startpos", &answer);
}

#[test]
fn a_hash_beyond_memory_is_refused_once() {
    let mut engine = Engine::start();
    engine.set("USI_Hash", "1048576");
    assert_one_note(&engine.ready(), "USI_Hash");
    assert_eq!(engine.ready(), [""; 0]);
    assert_plays("startpos", &engine.search("startpos", "depth 2"));
}

#[test]
fn no_other_network_stands_in_for_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::start();
    engine.ready();
    engine.set("EvalDir", folder.path().to_str().unwrap());
    for (contents, cause) in [
        (None, "holds no nn.bin"),
        (Some(&NETWORK[..9999]), "truncated"),
        (Some(&[0x55; 4096]), "not an NNUE network"),
    ] {
        if let Some(bytes) = contents {
            fs::write(folder.path().join("nn.bin"), bytes).unwrap();
        }
        assert_one_note(&engine.ready(), cause);
        let answer = engine.search("startpos", "depth 1");
        assert_one_note(&answer.lines, cause);
        assert_eq!(answer.best, "resign");
    }
    engine.set("EvalDir", "<empty>");
    assert_plays("startpos", &engine.search("startpos", "depth 1"));
}

#[test]
fn a_very_long_game_is_read_and_a_line_past_the_limit_is_refused() {
    let mut engine = Engine::start();
    let long = format!("startpos moves{}", LAP.repeat(5000));
    assert_plays("startpos", &engine.search(&long, "depth 2"));
    let answer = engine.search(&format!("startpos moves{}", LAP.repeat(60_000)), "depth 2");
    assert_one_note(&answer.lines, "limit of 1 MiB");
    assert_eq!(answer.best, "resign");
    let answer = engine.search("startpos", &"depth 1 ".repeat(200_000));
    assert_one_note(&answer.lines, "limit of 1 MiB");
    assert!(engine.finish().is_empty());
}

#[test]
fn a_closed_output_is_an_error_and_not_a_panic() {
    let mut child = support::tachiai().spawn().unwrap();
    child.stdout = None;
    let mut stdin = child.stdin.take().unwrap();
    // A process that another test is starting may hold the pipe open for a moment.
    while stdin.write_all(b"go depth 1\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"tachiai: "));
}

#[test]
fn a_ponderhit_whose_clocks_are_of_no_use_still_brings_an_answer() {
    let mut engine = Engine::start();
    for clocks in ["wtime 100", "btime soon"] {
        engine.send(format!("go ponder\nponderhit {clocks}"));
        let answer = engine.answer();
        assert!(answer.notes().contains(&"ponderhit: no limit for Black, so thinking for 1000 ms"));
    }
    engine.send("go ponder byoyomi 20\nponderhit wtime 100");
    assert_eq!(engine.answer().notes(), [""; 0]);
}
