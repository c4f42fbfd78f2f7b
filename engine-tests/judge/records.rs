//! KIF, KI2 and CSA records, as people save them.

use std::fs;

use serde_json::json;

use super::{explain, judge, judge_all, sample, verdict};

const EXCHANGES: [&str; 3] = ["exchange.kifu", "exchange.ki2u", "exchange.csa"];

fn text_of(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

#[test]
fn every_format_and_way_of_saving_gives_the_same_game() {
    for text in EXCHANGES.map(text_of) {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let forms: [Vec<u8>; 8] = [
            text.clone().into(),
            encoding_rs::SHIFT_JIS.encode(&text).0.into(),
            encoding_rs::EUC_JP.encode(&text).0.into(),
            utf16,
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "  \n\n").into(),
            format!("2026 新春大会\n４五角戦法\n▲東軍 対 △西軍\n\n{}", text.trim_end()).into(),
        ];
        for bytes in forms {
            let game = judge(&[], bytes);
            assert_eq!(game["moves"], json!(["7g7f", "3c3d", "8h2b+", "3a2b", "4i5h", "B*5e"]));
            assert_eq!(verdict(&game), "white resignation 6");
            assert_eq!(
                [&game["black"], &game["white"], &game["basis"]],
                ["東軍", "西軍", "record"]
            );
        }
    }
}

#[test]
fn a_file_may_hold_several_games() {
    let pairs = [
        ("exchange.csa", "/\n", "perpetual.csa", "white perpetual_check 12"),
        ("exchange.csa", "", "perpetual.csa", "white perpetual_check 12"),
        ("exchange.kifu", "", "problem.kifu", "black checkmate 1"),
    ];
    for (first, separator, second, expected) in pairs {
        let games = judge_all(&[], text_of(first) + separator + &text_of(second));
        assert_eq!(Vec::from_iter(games.iter().map(verdict)), ["white resignation 6", expected]);
    }
}

#[test]
fn handicaps_and_diagrams_give_the_start() {
    let two_pieces = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
    assert_eq!(judge(&[], "手合割：二枚落ち\n△６二銀")["start"], two_pieces);
    assert_eq!(judge(&[], "PI82HI22KA\n-\n-7162GI")["start"], two_pieces);
    assert_eq!(judge(&[], "手合割：二枚落ち\n６二銀 ７六歩")["moves"], json!(["7a6b", "7g7f"]));
    let immobile_pawn = "7pk/9/9/9/9/9/9/9/7p1 b L 1";
    assert_eq!(judge(&[], "P-11OU21FU29FU\nP+00KY\n+\n+0013KY")["start"], immobile_pawn);
    let problem = "4k4/9/4P4/4P4/9/9/9/9/9 b G2r2b3g4s4n4l16p 1";
    assert_eq!(judge(&[], text_of("problem.kifu"))["start"], problem);
}

#[test]
fn a_diagram_may_stand_in_the_middle_of_a_game() {
    let mut ranks = ["| ・ ・ ・ ・ ・ ・ ・ ・ ・|"; 9];
    (ranks[0], ranks[1]) = ("| ・ ・ ・ ・v玉 ・ ・ ・ ・|", "| ・ ・ ・ ・ 歩 ・ ・ ・ ・|");
    let diagram = format!("先手の持駒：金\n{}\n手数＝255  ▲５二歩  まで\n", ranks.join("\n"));
    for (moves, number, expected) in [
        ("", 256, "ongoing none 0"),
        ("後手番\n△同　玉", 256, "draw move_limit 1"),
        ("256 同　玉(51)", 256, "draw move_limit 1"),
        ("1 同　玉(51)", 1, "ongoing none 1"),
    ] {
        let game = judge(&["--max-moves", "256"], diagram.clone() + moves);
        assert_eq!(game["start"], format!("4k4/4P4/9/9/9/9/9/9/9 w G {number}"), "{moves}");
        assert_eq!(verdict(&game), expected, "{moves}");
    }
}

#[test]
fn a_loss_by_foul_blames_the_same_side_whether_or_not_the_move_is_listed() {
    for (input, conflict) in [
        ("PI\n+\n+7776FU\n%ILLEGAL_MOVE", false),
        ("PI\n+\n+7776FU\n-3335FU\n%ILLEGAL_MOVE", false),
        ("PI\n+\n+7776FU\n-3335FU\n%+ILLEGAL_ACTION", true),
        ("1 ▲７六歩(77)\n2 △反則負け", false),
        ("1 ７六歩(77)\n2 ３五歩(33)\n3 反則負け", false),
        ("1 ７六歩(77)\n2 ３五歩(33)\n3 反則勝ち", false),
        ("1 ７六歩(77)\n2 ３五歩(33)\n3 反則負け\nまで2手で後手の勝ち", true),
    ] {
        let game = judge(&[], input);
        assert_eq!(
            (&game["result"], &game["conflict"]),
            (&json!("black"), &json!(conflict)),
            "{input}"
        );
    }
}

#[test]
fn the_board_overrules_the_record() {
    let game = judge(&[], text_of("perpetual.csa"));
    let repetition = json!({"plies": [0, 4, 8, 12], "occurrences_left": 0, "checker": "black"});
    assert_eq!(game["evidence"]["repetition"], repetition);
    assert_eq!(
        game["claim"],
        json!({"result": "draw", "reason": "sennichite", "text": "%SENNICHITE"})
    );
    assert_eq!(game["conflict"], true);
    assert!(
        explain(&[], text_of("perpetual.csa")).contains("Conflict with the record (%SENNICHITE)")
    );
}

#[test]
fn end_words_are_weighed_and_never_refused() {
    let cases = [
        ("切れ負け", "black time_loss 1", false),
        ("反則勝ち", "white illegal_move 1", false),
        ("不戦敗", "black none 1", false),
        ("封じ手", "ongoing aborted 1", false),
        ("入玉勝ち", "black failed_declaration 1", true),
        ("千日手", "ongoing none 1", true),
        ("持将棋", "ongoing none 1", true),
        ("詰み", "ongoing none 1", true),
        ("雨天順延", "ongoing none 1", false),
    ];
    for (word, expected, conflict) in cases {
        let game = judge(&[], format!("1 ７六歩(77)\n2 {word}"));
        assert_eq!((&*verdict(&game), &game["conflict"]), (expected, &json!(conflict)), "{word}");
        assert_eq!(game["claim"]["text"], word);
    }
    assert_eq!(verdict(&judge(&["--rules", "jsa"], "1 ７六歩(77)\n2 持将棋")), "draw impasse 1");
}

#[test]
fn play_past_the_verdict_is_judged_too() {
    let game = judge(&[], text_of("played-on.ki2u"));
    assert_eq!(verdict(&game), "draw sennichite 12");
    assert_eq!(verdict(&game["continuation"]), "black resignation 13");
    let game = judge(&[], text_of("problem.kifu").replace("詰み", "同　玉(51)"));
    assert_eq!(verdict(&game), "black checkmate 1");
    assert_eq!(game["continuation"]["foul"], "king_left_in_check");
}

#[test]
fn a_move_out_of_turn_is_a_foul() {
    for input in ["PI\n+\n+7776FU\n+2726FU", "▲７六歩 ▲２六歩", "1 ７六歩(77)\n2 ２六歩(27)"]
    {
        let game = judge(&[], input);
        assert_eq!(
            (&*verdict(&game), &game["foul"]),
            ("white illegal_move 2", &json!("out_of_turn"))
        );
    }
}

#[test]
fn html_shows_the_game_with_its_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("game.html");
    let input = text_of("exchange.csa").replace("西軍", "<blink>");
    explain(&["--html", page.to_str().unwrap()], input);
    let html = fs::read_to_string(page).unwrap();
    assert!(html.contains("東軍") && html.contains("White wins by resignation at ply 6."));
    assert!(!html.contains("<blink>"));
}

#[test]
fn a_reader_that_leaves_early_is_no_error_and_costs_the_page_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [&[][..], &["--html", "games.html"]] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = super::support::tachiai();
        command.current_dir(&folder).arg("judge").args(flags).args(EXCHANGES.map(sample));
        let output = command.stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
    let html = fs::read_to_string(folder.path().join("games.html")).unwrap();
    assert!(EXCHANGES.iter().all(|name| html.contains(name)));
}

#[test]
fn joined_files_lose_no_game() {
    let kif = [
        ("手数----指手---------消費時間--\n1 ２六歩(27)\n2 投了", "2g2f"),
        ("手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n変化：2手\n2 ８四歩(83)\n3 中断", "7g7f"),
    ];
    let ki2 = ("▲６六歩 △３四歩", "6g6f");
    let csa = [
        ("'CSA encoding=UTF-8\nV2.2\nPI\n+\n+5756FU\n%TORYO\n/", "5g5f"),
        ("$EVENT:no position is given\n+1716FU\n%TORYO\n/", "1g1f"),
    ];
    let usi = ("startpos moves 9g9f", "9g9f");
    for (first, first_move) in kif.into_iter().chain(csa) {
        for (second, second_move) in kif.into_iter().chain(csa).chain([ki2, usi]) {
            let text = [first, second, usi.0, "A title", first].join("\n");
            let moves: Vec<_> =
                judge_all(&[], &text).iter().map(|it| it["moves"][0].clone()).collect();
            assert_eq!(moves, [first_move, second_move, usi.1, first_move], "{text}");
        }
    }
}
