//! Verdicts and their evidence, on USI lines.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use super::{explain, judge, judge_all, support, verdict};

/// Black has ten pieces in the camp, worth 18 points. The side to move and the hands may follow.
const ENTERED: &str = "sfen RB5+P+P/+P+P+P+PK+P+P2/9/9/9/9/9/9/4k4";

#[test]
fn every_case_gets_its_verdict_in_every_form() {
    let mut cases: Vec<Value> = support::cases("verdicts.jsonl");
    assert_eq!(cases.len(), 192);
    cases.sort_by_key(|case| case["rules"].to_string());
    for cases in cases.chunk_by(|a, b| a["rules"] == b["rules"]) {
        let rules = cases[0]["rules"].as_str().unwrap();
        let input: Vec<_> = cases.iter().map(|case| case["game"].as_str().unwrap()).collect();
        let games = judge_all(&["--rules", rules], input.join("\n"));
        assert_eq!(games.len(), cases.len());
        for (game, case) in games.iter().zip(cases) {
            assert_eq!((verdict(game), &game["foul"]), (verdict(case), &case["foul"]), "{case}");
        }
        for (language, openings) in [("en", "at ply"), ("ja", "手まで")] {
            let text = explain(&["--rules", rules, "--lang", language], input.join("\n"));
            let headlines = text.lines().filter(|line| line.starts_with("-:"));
            assert_eq!(headlines.filter(|line| line.contains(openings)).count(), cases.len());
        }
    }
}

#[test]
fn json_begins_with_the_fixed_keys() {
    let text = explain(&["--json"], "startpos moves 7g7f 3c3d P*5e 8c8d");
    let fixed = r#"{"result":"white","reason":"illegal_move","ply":3,"foul":"impossible_move","start":"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1","moves":["7g7f","3c3d","P*5e","8c8d"],"#;
    assert!(text.starts_with(fixed), "{text}");
}

#[test]
fn a_declaration_shows_each_condition() {
    let input = &format!("{ENTERED} b Rb 1 win");
    let found = &judge(&[], input)["evidence"]["declarations"][0];
    assert_eq!([&found["pieces"], &found["points"], &found["points_to_win"]], [10, 23, 28]);
    let text = explain(&[], input);
    assert!(text.contains("- met: other pieces in the camp: 10 (10 needed)"), "{text}");
    assert!(text.contains("- missed: points in the camp and in hand: 23 (28 to win)"), "{text}");
    assert!(explain(&["--lang", "ja"], input).contains("× 敵陣の駒と持駒で23点（28点で勝ち）"));
}

#[test]
fn the_preset_says_whether_a_draw_is_replayed() {
    let input = format!("startpos moves{}", " 2h5h 8b5b 5h2h 5b8b".repeat(3));
    assert_eq!(judge(&[], &input)["replay"], false);
    assert_eq!(judge(&["--rules", "jsa"], &input)["replay"], true);
}

#[test]
fn an_unfinished_game_shows_what_is_near() {
    let evidence =
        &judge(&[], format!("{ENTERED} b RB2G 499 moves 5b5c 5i5h 5c5b 5h5i"))["evidence"];
    let repetition = json!({"plies": [0, 4], "occurrences_left": 2, "checker": null});
    assert_eq!(evidence["repetition"], repetition);
    assert_eq!(evidence["limit"]["left"], 10);
    assert_eq!(evidence["declarations"][0]["points"], 30);
}

#[test]
fn frontends_end_words_are_claims() {
    let words = ["timeout", "break", "draw", "rep_draw"];
    let games = judge_all(&[], words.map(|word| format!("startpos moves 7g7f {word}\n")).concat());
    let verdicts: Vec<_> = games.iter().map(verdict).collect();
    assert_eq!(
        verdicts,
        ["black time_loss 1", "ongoing aborted 1", "draw none 1", "ongoing none 1"]
    );
    assert_eq!((&games[0]["basis"], &games[3]["conflict"]), (&json!("record"), &json!(true)));
}

#[test]
fn each_line_is_answered_before_the_next_arrives() {
    let mut child = support::tachiai().args(["judge", "--json", "-"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (moves, winner) in [("7g7f", "black"), ("", "white")] {
        writeln!(child.stdin.as_mut().unwrap(), "startpos moves {moves} resign").unwrap();
        let game: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(game["result"], winner);
    }
    assert!(child.wait().unwrap().success());
}
