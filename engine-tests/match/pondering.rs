//! `--ponder`.

use serde_json::Value;

use crate::scratch::{Scratch, assert_contains, columns};

const GAME: &str = "--games 1 --openings start.sfen --max-moves 6 --time 1m";

/// The game, and the commands that Black got in it, each by its first word or as `go ponder`.
fn play(words: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let game = scratch.play(&format!("{GAME} {words} option.Log=log MOCK")).remove(0);
    let log = scratch.read("log");
    let commands = log.split_once("usinewgame\nisready\n").unwrap().1.lines().map(|line| {
        if line.starts_with("go ponder btime") { "ponder" } else { line.split(' ').next().unwrap() }
    });
    let commands = commands.filter(|&word| word != "position").take_while(|&word| word != "quit");
    (game, commands.collect::<Vec<_>>().join(" "))
}

fn hits(game: &Value) -> String {
    columns(game["thoughts"].as_array().unwrap(), "ponder_hit").join(" ")
}

#[test]
fn a_right_guess_is_a_ponderhit_and_changes_no_move() {
    let (game, commands) = play("--ponder MOCK");
    // The sixth move ends the game, so nobody ponders on it.
    assert_eq!(commands, "go ponder ponderhit ponder ponderhit gameover");
    assert_eq!(hits(&game), "null null true true true true");
    let (plain, commands) = play("MOCK");
    assert_eq!(commands, "go go go gameover");
    assert_eq!(game["game"], plain["game"]);
}

#[test]
fn a_wrong_guess_is_stopped_on_the_engine_s_own_time() {
    let (game, commands) = play("MOCK:stop_slowly ponder option.Guess=wrong");
    assert_eq!(commands, "go ponder stop go ponder stop go gameover");
    assert_eq!(hits(&game), "null null false null false null");
    assert!(game["thoughts"][2]["us"].as_u64().unwrap() >= 100_000);
    assert_eq!(game["game"], play("MOCK").0["game"]);
}

#[test]
fn an_illegal_guess_or_an_early_answer_costs_nothing() {
    assert_eq!(play("MOCK ponder option.Guess=illegal").1, "go go go gameover");
    let scratch = Scratch::new();
    let games = scratch.play(&format!("{GAME} MOCK:ponder_briefly ponder MOCK:delay"));
    assert_eq!(columns(&games, "reason ply"), ["move_limit 6"]);
}

#[test]
fn an_engine_that_cannot_be_stopped_loses() {
    let scratch = Scratch::new();
    let games = scratch
        .play(&format!("{GAME} --timeout 2s MOCK:ignore_stop ponder option.Guess=wrong MOCK"));
    assert_eq!(columns(&games, "result reason ply"), ["white engine_failure 2"]);
}

#[test]
fn pondering_is_stopped_before_the_game_is_over() {
    let scratch = Scratch::new();
    let words = format!("{GAME} --out out MOCK option.Log=log MOCK:resign");
    scratch.run(&format!("{words} --ponder"));
    assert_contains(&scratch.read("log"), "stop\ngameover win");
    assert_contains(&scratch.fail(&words), "differs in engines");
}

#[test]
fn tachiai_ponders_against_itself() {
    let scratch = Scratch::new();
    let summary = scratch.run("--ponder --time 5m --depth 3 --games 2 --max-moves 24 --out out");
    assert_contains(&summary, "ponder hits in");
    assert_eq!(columns(&scratch.games("out"), "reason"), ["move_limit"; 2]);
}
