//! An engine that misbehaves loses for the right reason, and the match goes on.

use crate::scratch::{Scratch, assert_contains, columns};

/// Gives the first engine `behaviour` with each colour, and checks `reason foul` and the detail.
#[track_caller]
fn loses(behaviour: &str, flags: &str, ending: &str, detail: &str) {
    let games =
        Scratch::new().play(&format!("MOCK:{behaviour} MOCK:delay nodes=1 --games 2 {flags}"));
    let expected = ["white", "black"].map(|winner| format!("{winner} {ending}"));
    assert_eq!(columns(&games, "result reason foul"), expected);
    columns(&games, "detail").iter().for_each(|text| assert_contains(text, detail));
}

#[test]
fn crashing() {
    loses("crash", "--nodes 1", "engine_failure null", "3) after saying 'cannot open nn.bin'");
}

#[test]
fn hanging_on_the_clock() {
    let flags = "--byoyomi 10 --concurrency 2";
    loses("hang", flags, "engine_failure null", "did not answer 'stop'");
}

#[test]
fn hanging_with_no_clock() {
    let flags = "--nodes 1 --timeout 5s --concurrency 2";
    loses("hang", flags, "engine_failure null", "did not answer 'go'");
}

#[test]
fn flooding_with_lines_or_without() {
    loses("flood", "--nodes 1", "engine_failure null", "16 MiB");
    loses("flood_one_line", "--nodes 1", "engine_failure null", "16 MiB");
}

#[test]
fn running_out_of_time() {
    for clock in ["--byoyomi 30", "--time 30", "--time 10 --inc 20", "--movetime 30"] {
        loses(
            "wait_for_stop",
            &format!("{clock} --margin 5"),
            "time_loss null",
            "of the 35 ms it had",
        );
    }
}

#[test]
fn running_out_of_time_over_several_moves() {
    loses("delay", "--time 100 --margin 0", "time_loss null", "took");
}

#[test]
fn moving_illegally() {
    loses("illegal", "--nodes 1", "illegal_move impossible_move", "null");
    loses("nonsense", "--nodes 1", "illegal_move impossible_move", "'(none)'");
}

#[test]
fn moving_twice() {
    loses("twice", "--nodes 1", "illegal_move out_of_turn", "not asked for");
}

#[test]
fn declaring_falsely() {
    loses("declare", "--nodes 1", "failed_declaration null", "null");
}

#[test]
fn an_engine_that_can_no_longer_start_stops_the_match_and_loses_nothing() {
    let scratch = Scratch::new();
    assert_contains(
        &scratch.fail("MOCK:ready_once MOCK --nodes 1 --out out"),
        "cannot open nn.bin",
    );
    assert!(scratch.games("out").is_empty());
}

#[test]
fn an_illegal_move_ends_the_game_line() {
    let games = Scratch::new().play("MOCK:illegal MOCK --games 1 --nodes 1 --openings start.sfen");
    assert_eq!(columns(&games, "ply game"), ["1 position startpos moves 5e5d"]);
}

#[cfg(unix)]
#[test]
fn no_descendant_outlives_the_match_however_it_ends() {
    use crate::scratch::{signal, wait_until};

    for name in ["INT", "TERM", "KILL"] {
        let scratch = Scratch::new();
        let mut runner = scratch.start("MOCK:fork option.Log=log MOCK --nodes 1 --out out");
        wait_until(|| scratch.read("log").contains("forked"));
        let log = std::fs::File::open(scratch.path("log")).unwrap();
        assert!(log.try_lock().is_err());
        signal(&runner, name);
        assert!(!runner.wait().unwrap().success());
        wait_until(|| log.try_lock().is_ok());
        assert_eq!(scratch.read("out/games.jsonl"), "", "a game that is interrupted is not lost");
        assert_eq!(scratch.path("out/report.html").exists(), name != "KILL");
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_the_runner_slept_through_is_played_again() {
    use crate::scratch::{signal, wait_until};

    for (limit, needs_replay) in
        [("--byoyomi 600", true), ("--time 20s", true), ("--nodes 1", false)]
    {
        let scratch = Scratch::new();
        let engines = "MOCK:delay option.Log=log MOCK:delay --openings start.sfen";
        let runner =
            scratch.start(&format!("{engines} --games 1 --max-moves 40 {limit} --out out"));
        wait_until(|| scratch.read("log").contains("\ngo "));
        signal(&runner, "STOP");
        std::thread::sleep(std::time::Duration::from_millis(1200));
        signal(&runner, "CONT");
        let output = scratch.finish(runner, 0);
        assert_eq!(
            columns(&scratch.games("out"), "reason replayed"),
            ["move_limit null"],
            "{limit}"
        );
        assert_eq!(output.contains("so game 1 starts again"), needs_replay, "{limit}: {output}");
    }
}
