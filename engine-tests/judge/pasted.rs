//! Records whose lines have been quoted, run together or joined to those of another game.

use super::reported::{complaint, moves};
use super::{judge, judge_all};

const NOT_PLAYED: &str = "may hold the game's next move or its ending";

fn assert_says(text: &str, status: i32, message: &str) {
    let (found, errors) = complaint(text);
    assert!(found == Some(status) && errors.contains(message), "{text}: {errors}");
}

#[test]
fn what_stands_around_each_line_changes_nothing() {
    for text in [
        "下手：甲\n手合割：香落ち\n最大手数：9\n△３四歩 ▲７六歩\nまで3手で下手の勝ち",
        "手合割：香落ち\n1 ３四歩(33) ( 0:01/00:00:01)\n*▲２六歩\n2 投了",
        "N+甲\nPI11KY\n- \n-3334FU\nT1\n%TORYO",
    ] {
        let clean = judge(&[], text);
        for prefix in ["> ", ">> ", "・", "- ", "\"", "&gt; ", "&emsp;", "&#x3000;", "<p class=a>"]
        {
            let pasted = format!("{prefix}{}</p>", text.replace('\n', &format!("<br>\n{prefix}")));
            assert_eq!(judge(&[], &pasted), clean, "{pasted}");
        }
    }
    assert_eq!(moves("&#x25B2;７六歩 &#x25b3;３四歩\n▲２六歩"), "7g7f 3c3d 2g2f");
}

#[test]
fn headers_may_share_a_line() {
    let clean = judge(&[], "下手：甲\n上手：乙\n手合割：香落ち\n最大手数：2\n△３四歩 ▲７六歩");
    for head in [
        "下手：甲 上手：乙 手合割：香落ち 最大手数：2",
        "棋戦：A下手：甲上手：乙\n開始日時：2020/01/01 10:00 手合い：香落ち / 最大手数: 2",
        "練習対局下手：甲\n上手：乙\n手合割：香落ち\n最大手数：2",
        "第1局 下手：甲\n■上手：乙\n【手合】：香落ち\n最大手数：2\n備考：前回は 手合割：角落ち",
    ] {
        assert_eq!(judge(&[], format!("{head}\n△３四歩 ▲７六歩")), clean, "{head}");
    }
    let game = judge(&[], "#KI2 version=2.0\n先手：甲 最大手数：1 後手：乙\n▲７六歩");
    assert_eq!([&game["black"], &game["white"]], ["甲 最大手数：1", "乙"]);
}

#[test]
fn a_handicap_that_is_not_understood_is_refused() {
    assert_says("手合割　香落ち\n△３四歩", 1, "-:1: expected a header such as 手合割");
    for head in ["香落ち", "**手合割：香落ち**", "棋戦：A 手合割 香落ち"] {
        assert_says(&format!("{head}\n△３四歩"), 1, "-:2: White moves first, but no 手合割");
    }
    assert_eq!(judge(&[], "手合割：平手\n△３四歩")["foul"], "out_of_turn");
}

#[test]
fn moves_that_a_comment_or_header_swallows_are_named() {
    for text in [
        "* ▲７六歩 △３四歩\n▲２六歩 △８四歩",
        "**▲７六歩** △３四歩\n▲２六歩 △８四歩",
        "#将棋 ▲７六歩 △３四歩\n▲２六歩 △８四歩",
        "&bull; ▲７六歩 △３四歩\n▲２六歩\nまで3手で先手の勝ち",
        "戦型：矢倉 ▲７六歩 △３四歩\n▲２六歩 △８四歩",
        "▲７六歩 △３四歩\n正解：▲２六歩 △８四歩",
        "▲７六歩\n*角道を開けた△３四歩\n▲２六歩",
        "▲７六歩 *好手 まで1手で先手の勝ち",
        "1 ７六歩(77) * x 2 ３四歩(33)",
        "1 ７六歩(77)\n*好手   2 投了",
        "PI\n+\n+7776FU\n'note-3334FU\n%TORYO",
        "PI\n+\n+7776FU\nT1\n'note%TORYO",
        "PI\n+\n'note+7776FU\n'note-3334FU\n+2726FU",
    ] {
        assert_says(text, 0, NOT_PLAYED);
    }
    assert_says("▲七六步 △三四步\n▲２六歩", 1, "-:1: expected a move, but found '▲七六步");
    assert_says("1 ７六歩(77) ( 0:01/00:00:01) 2 投了", 1, "after the time, but found '2 投了'");
}

#[test]
fn moves_that_a_comment_quotes_earn_no_warning() {
    for text in [
        "▲７六歩\n*△８四歩 ▲２六歩も有力。\n△３四歩",
        "▲７六歩\n*前例は△８四歩▲２六歩。\n△３四歩",
        "▲７六歩\n*△３四歩 ▲２六歩\n△３四歩",
        "▲７六歩\n*△８四歩 ▲２六歩\n△３四歩\nまで2手で後手の勝ち",
        "# ▲２六歩 △８四歩\n▲７六歩 △３四歩",
        "1 ７六歩(77) *次は 2 ８四歩 か\n2 ３四歩(33)\n*3手目▲２六歩が本命",
        "PI\n+\n+7776FU\n'best:-8384FU\n-3334FU\n'+2726FU\n'or +2726FU\n'** 9 +2726FU\n%TORYO",
        "PI\n+\n+7776FU\nT1\n-3334FU\nT1\n'*最善は+2726FU\n%TORYO",
    ] {
        assert_eq!(moves(text), "7g7f 3c3d", "{text}");
    }
}

#[test]
fn statements_glued_to_free_text_are_read() {
    for text in [
        "PI\n+\n'note+7776FU,T1,-3334FU,T1\n+2726FU",
        "N+a,N-b,PI,+,+7776FU,-3334FU\n+2726FU",
        "PI\n+\n'note+7776FU\n'** 30 -3334FU\n-3334FU\n+2726FU",
        "V2.2,PI,+,'note+7776FU,T1,-3334FU,T2,+2726FU,",
        "$EVENT:x+7776FU\n-3334FU\n+2726FU",
    ] {
        assert_eq!(moves(text), "7g7f 3c3d 2g2f", "{text}");
    }
}

#[test]
fn each_joined_game_keeps_its_own_headers() {
    let games = [
        "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n終了日時：2020/01/01",
        "最大手数：1\nA title\n手合割：平手\n▲７六歩 △３四歩\n投了",
        "場所：lishogi\n手合割：三枚落ち\n1 ３四歩(33)",
        "$MAX_MOVES:1\nPI\n+\n+7776FU\n-3334FU\n%MAX_MOVES\n'$END_TIME:2020/01/01",
        "'Max_Moves:2\nN+a\nPI\n+\n+7776FU\n-3334FU\n%TORYO",
    ];
    let alone = games.map(|text| judge(&[], text));
    for (first, second) in (0..games.len()).flat_map(|a| (0..games.len()).map(move |b| (a, b))) {
        let text = format!("{}\n{}", games[first], games[second]);
        let joined = judge_all(&[], &text);
        for key in ["start", "moves", "rules", "result", "claim"] {
            let found = Vec::from_iter(joined.iter().map(|game| &game[key]));
            assert_eq!(found, [&alone[first][key], &alone[second][key]], "{text}");
        }
    }
}

#[test]
fn a_closing_line_gives_the_winner_that_it_means() {
    for (words, winner) in [
        ("後手の勝ち（先手の時間切れ）", "white"),
        ("後手の勝ち（先手の反則）", "white"),
        ("先手の時間切れにより後手の勝ち", "white"),
        ("後手の切断により勝ち", "black"),
        ("後手の切断勝ち", "white"),
        ("切断により太郎の勝ち", "black"),
        ("先手の投了", "white"),
        ("先手の時間切れ", "white"),
        ("先手・勝又の負け", "white"),
        ("先手・勝又の投了", "white"),
        ("先手の勝ち（勝負あり）", "black"),
        ("後手反則勝", "white"),
        ("☖の勝ち", "white"),
        ("先手の切断により中断", "ongoing"),
    ] {
        let game = judge(&[], format!("▲７六歩\nまで1手で{words}"));
        assert_eq!(game["claim"]["result"], winner, "{words}");
    }
    for (word, winner) in [("▲投了", "white"), ("△投了", "black"), ("時間切れ勝ち", "white")]
    {
        let game = judge(&[], format!("1 ７六歩(77)\n2 {word}"));
        assert_eq!(game["claim"]["result"], winner, "{word}");
    }
}
