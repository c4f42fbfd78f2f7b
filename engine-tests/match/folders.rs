//! Resuming, refusing, sharding and merging.

use std::fs;
use std::path::Path;

use crate::venue::{Venue, assert_has, columns, wait_until};

const MOVES: &str = "number black result reason game";

#[test]
fn shards_and_concurrency_leave_fixed_node_games_as_they_are() {
    let venue = Venue::new();
    let words = "--engine self nodes=300 --engine self nodes=200 --games 9 --max-moves 40";
    venue.run(&format!("{words} --out whole"));
    for shard in 1..=2 {
        venue.run(&format!("{words} --shard {shard}/2 --concurrency 2 --out {shard}"));
    }
    assert_eq!(columns(&venue.games("2"), "number"), ["3", "4", "7", "8"]);
    assert_has(&venue.run("--merge 2 --out merged"), "5 of the 9 games are missing");
    venue.run("--merge 1 2 1 --out merged");
    assert_eq!(columns(&venue.games("merged"), MOVES), columns(&venue.games("whole"), MOVES));
    assert_eq!(fs::read_dir(venue.path("merged/games")).unwrap().count(), 9);

    venue.write(
        "1/games.jsonl",
        venue.read("1/games.jsonl").replacen(" moves ", " moves 1g1f 1c1d ", 1),
    );
    assert_has(&venue.run("--merge 1 --out merged"), "left out 1 game(s)");

    venue.run("MOCK MOCK:resign --games 1 --out other");
    assert_has(&venue.fail("--merge 1 other --out mixed"), "hold different matches");
}

#[test]
fn a_killed_match_resumes_with_nothing_lost_or_doubled() {
    let venue = Venue::new();
    let words = "MOCK:dawdle MOCK --nodes 1 --games 12 --max-moves 20 --concurrency 2";
    let mut runner = venue.start(words);
    wait_until(|| venue.read("match-1/games.jsonl").lines().count() >= 2);
    runner.kill().and_then(|()| runner.wait()).unwrap();
    let saved = venue.read("match-1/games.jsonl");
    let (whole_lines, last) = saved.trim_end().rsplit_once('\n').unwrap();
    venue.write("match-1/games.jsonl", format!("{whole_lines}\n{}", &last[..last.len() / 2]));

    venue.run(words);
    assert!(venue.read("match-1/games.jsonl").starts_with(whole_lines));
    assert_eq!(columns(&venue.games("match-1"), MOVES), columns(&venue.play(words), MOVES));
}

#[test]
fn a_folder_takes_more_games_but_no_other_match() {
    let venue = Venue::new();
    let words = "MOCK MOCK:resign --out out";
    venue.run(&format!("{words} --games 2"));
    venue.run(&format!("{words} --games 4"));
    let contents = || ["out/match.json", "out/games.jsonl"].map(|name| venue.read(name));
    let before = contents();
    assert_eq!(before[1].lines().count(), 4);
    for (change, message) in [
        ("--games 2", "it has 4 games"),
        ("--nodes 5", "differs in engines"),
        ("--seed 1", "differs in openings"),
        ("--max-moves 99", "differs in rules"),
        ("--shard 1/2", "differs in shard"),
    ] {
        assert_has(&venue.fail(&format!("{words} {change}")), message);
    }
    assert_eq!(contents(), before);

    fs::remove_file(venue.path("out/match.json")).unwrap();
    assert_has(&venue.fail(words), "it has games.jsonl but no match.json");
}

#[test]
fn two_matches_cannot_share_a_folder() {
    let venue = Venue::new();
    let words = "MOCK:slow MOCK --nodes 1 --out out";
    let mut runner = venue.start(words);
    wait_until(|| venue.path("out/games.jsonl").exists());
    assert_has(&venue.fail(words), "in use by a running match");
    runner.kill().and_then(|()| runner.wait()).unwrap();
}

#[test]
fn a_failed_write_stops_the_match_and_loses_nothing() {
    let venue = Venue::new();
    let words = "MOCK MOCK:resign --out out --games";
    venue.run(&format!("{words} 1"));
    fs::create_dir(venue.path("out/games/000003.kif")).unwrap();
    assert_has(&venue.fail(&format!("{words} 4")), "cannot write");
    assert_eq!(venue.games("out").len(), 2);
    fs::remove_dir(venue.path("out/games/000003.kif")).unwrap();
    venue.run(&format!("{words} 4"));
    assert_eq!(columns(&venue.games("out"), "number"), ["1", "2", "3", "4"]);
}

#[test]
fn damage_is_reported_with_its_place() {
    let venue = Venue::new();
    let words = "MOCK MOCK:resign --games 1 --out out";
    venue.run(words);
    let line = venue.read("out/games.jsonl");
    for (journal, message) in [
        (line.repeat(2), "line 2: game 1 appears twice"),
        (line.replace("\"number\":1", "\"number\":0"), "line 1: there is no game 0"),
        (format!("{{\n{line}"), "games.jsonl, line 1"),
    ] {
        venue.write("out/games.jsonl", &journal);
        assert_has(&venue.fail(words), message);
        assert_eq!(venue.read("out/games.jsonl"), journal);
    }
    venue.write("out/match.json", "{\"version\": 1000}");
    assert_has(&venue.fail(words), "needs a newer tachiai");
}

/// The fixture is never regenerated: it stands for the folders that users have.
#[test]
fn a_folder_of_version_1_opens_and_resumes() {
    let venue = Venue::new();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("engine-tests/match/version-1");
    let child = venue.command("--out out --merge").arg(&fixture).spawn().unwrap();
    assert_has(&venue.finish(child, 0), "old against new, games played: 2");
    venue.write("old.sfen", fs::read(fixture.join("openings.sfen")).unwrap());
    let games = venue.play(
        "--engine self name=old nodes=200 --engine self name=new time=1m inc=1s depth=2 \
         --openings old.sfen --rules jsa --max-moves 8 --replays 1 --sprt 0,10 --games 3",
    );
    assert_eq!(columns(&games, "number"), ["1", "2", "3"]);
    assert_eq!(games[..2], venue.games(fixture.to_str().unwrap()));
}
