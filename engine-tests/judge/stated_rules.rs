//! A record that states its rules is judged by them, unless a flag says otherwise.

use std::fs;

use serde_json::json;

use super::{explain, judge, support, verdict};

const KI2: &str = "▲７六歩 △３四歩 ▲２六歩 △８四歩";
const CSA: &str = "PI\n+\n+7776FU\n-3334FU\n+2726FU\n-8384FU\n%MAX_MOVES";
/// Black declares with 25 points.
const DECLARATION: &str =
    "P+91HI81KA21TO11TO92TO82TO72TO62TO52OU42TO32TO00HI00FU00FU\nP-59OU\n+\n%KACHI";

#[test]
fn every_way_of_stating_a_limit_is_followed() {
    let in_csa = ["$MAX_MOVES:4", "'Max_Moves:4", "'$MAX_MOVES: 4", "'最大手数:4"];
    let in_kif = ["最大手数：4", "最大手数: ４手", "MAX_MOVES：4", "#Max_Moves:4"];
    for (header, moves) in in_csa.map(|it| (it, CSA)).into_iter().chain(in_kif.map(|it| (it, KI2)))
    {
        let game = judge(&[], format!("{header}\n{moves}"));
        assert_eq!((&*verdict(&game), &game["conflict"]), ("draw move_limit 4", &json!(false)));
        assert_eq!(game["rules"]["source"]["max_moves"], "record", "{header}");
    }
    for header in ["最大手数：0", "最大手数：なし"] {
        assert_eq!(judge(&[], format!("{header}\n{KI2}"))["rules"]["max_moves"], json!(null));
    }
}

#[test]
fn every_way_of_stating_a_declaration_rule_is_followed() {
    for (header, rule, expected) in [
        ("$JISHOGI:24", "24", "draw declaration 0"),
        ("'持将棋：２４点法", "24", "draw declaration 0"),
        ("$JISHOGI:27", "27", "white failed_declaration 0"),
        ("'Declaration:Jishogi 1.1", "27", "white failed_declaration 0"),
        ("'tachiai:declaration none", "none", "white failed_declaration 0"),
    ] {
        let game = judge(&[], format!("{header}\n{DECLARATION}"));
        assert_eq!((&*verdict(&game), &game["rules"]["declaration"]), (expected, &json!(rule)));
        assert_eq!(game["rules"]["source"]["declaration"], "record", "{header}");
    }
    assert_eq!(judge(&[], format!("持将棋：トライルール\n{KI2}"))["rules"]["declaration"], "try");
}

#[test]
fn a_flag_overrides_its_own_rule_and_a_preset_overrides_all() {
    let record = format!("$MAX_MOVES:4\n$JISHOGI:24\n{CSA}");
    let source = json!({"preset": "default", "max_moves": "flag", "declaration": "record", "tie": "default"});
    let rules = json!({
        "preset": "csa", "max_moves": 2, "declaration": "24", "tie": "white", "source": source
    });
    assert_eq!(judge(&["--max-moves", "2"], &record)["rules"], rules);
    let game = judge(&["--rules", "csa"], &record);
    assert_eq!((&*verdict(&game), &game["rules"]["declaration"]), ("ongoing none 4", &json!("27")));
}

#[test]
fn the_verdict_says_where_its_rules_came_from() {
    let record = format!("$MAX_MOVES:4\n{CSA}");
    let said = |language| explain(&["--declaration", "try", "--lang", language], &record);
    let english = "Rules: csa (the default), a limit of 4 plies (from the record), the try rule (from a flag).";
    let japanese = "ルール：csa（既定）、最大4手（棋譜の記載）、トライルール（オプションで指定）。";
    assert!(said("en").contains(english) && said("ja").contains(japanese), "{}", said("en"));
}

#[test]
fn the_records_that_we_write_are_judged_as_they_were_played() {
    let flags = "--rules amateur27 --max-moves 4 --declaration try --tie draw";
    let engines = ["--engine", support::PROGRAM, "--engine", support::PROGRAM];
    let play = "--games 1 --nodes 1 --openings start.sfen --format";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("start.sfen"), "startpos").unwrap();
    fs::write(folder.path().join("game.ki2u"), KI2).unwrap();
    for (command, extra, written) in [
        (format!("match {play} csa --out a"), &engines[..], "a/games/000001.csa"),
        (format!("match {play} kif --out b"), &engines, "b/games/000001.kif"),
        ("analyze game.ki2u --nodes 1 --kif c.kifu".to_owned(), &[], "c.kifu"),
    ] {
        let mut program = support::tachiai();
        program.current_dir(&folder).args(command.split(' ')).args(flags.split(' ')).args(extra);
        assert!(program.output().unwrap().status.success(), "{command}");
        let record = fs::read(folder.path().join(written)).unwrap();
        let (game, told) = (judge(&[], &record), judge(&Vec::from_iter(flags.split(' ')), &record));
        assert_eq!((&*verdict(&game), &game["conflict"]), ("draw move_limit 4", &json!(false)));
        for key in ["preset", "max_moves", "declaration", "tie"] {
            assert_eq!(game["rules"][key], told["rules"][key], "{written}");
            assert_eq!(game["rules"]["source"][key], "record");
        }
    }
}
