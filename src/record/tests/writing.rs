//! Endings, and text that could pass for a part of the game.

use std::time::Duration;

use super::{FORMATS, only_record, without_end_text};
use crate::board::{Color, Foul, Handicap, Move, Position};
use crate::record::{Cause, Ending, Format, Record, score};
use crate::rules::{Claim, Game, Outcome, Preset, Reason};

#[test]
fn kif_and_csa_give_the_same_record() {
    let [mut kif, csa] = [
        include_str!("../../../positions/records/exchange.kifu"),
        include_str!("../../../positions/records/exchange.csa"),
    ]
    .map(|text| without_end_text(only_record(text)));
    let evaluation = kif.turns[0].evaluation.as_mut().unwrap();
    assert_eq!((score::to_number(evaluation.score), evaluation.depth.take()), (45, Some(12)));
    assert!(evaluation.time.take().is_some());
    assert_eq!(evaluation.pv, ["8c8d".parse::<Move>().unwrap()]);
    assert_eq!(kif.turns[1].time, Some(Duration::from_secs(65)));
    // CSA has no place for these.
    kif.variations.clear();
    kif.turns.iter_mut().for_each(|turn| turn.bookmarks.clear());
    kif.headers.reverse();
    assert_eq!(kif, csa);
}

#[test]
fn every_ending_is_written_with_its_word_and_reads_back() {
    use Reason::*;
    // Black is to move.
    let (win, loss, draw) = (Outcome::Win(Color::Black), Outcome::Win(Color::White), Outcome::Draw);
    let cases = [
        (loss, Resignation, "投了", "%TORYO"),
        (loss, Checkmate, "詰み", "%TSUMI"),
        (loss, NoLegalMoves, "詰み", "%TSUMI"),
        (loss, TimeLoss, "切れ負け", "%TIME_UP"),
        (loss, IllegalMove(Foul::Nifu), "反則負け", "%ILLEGAL_MOVE"),
        (win, IllegalMove(Foul::OutOfTurn), "反則勝ち", "%-ILLEGAL_ACTION"),
        (win, PerpetualCheck, "反則勝ち", "%-ILLEGAL_ACTION"),
        (loss, FailedDeclaration, "反則負け", "%ILLEGAL_MOVE"),
        (loss, EngineFailure, "反則負け", "%ILLEGAL_MOVE"),
        (win, Declaration, "入玉勝ち", "%KACHI"),
        (draw, Declaration, "持将棋", "%HIKIWAKE"),
        (draw, Sennichite, "千日手", "%SENNICHITE"),
        (draw, MoveLimit, "持将棋", "%MAX_MOVES"),
        (win, Impasse, "持将棋", "%JISHOGI"),
        (loss, Try, "中断", "%CHUDAN"),
        (win, Adjudication, "中断", "%CHUDAN"),
        (Outcome::Ongoing, Aborted, "中断", "%CHUDAN"),
    ];
    for (outcome, reason, kif, csa) in cases {
        let ending = Some(Ending::new(outcome, reason));
        let record = Record { ending, ..Record::new(Position::start(), &[]) };
        for format in FORMATS {
            let read = only_record(record.to_bytes(format)).ending.unwrap();
            assert_eq!((read.outcome, read.cause), (Some(outcome), Cause::Stated(reason)));
            let word = match format {
                Format::Kif | Format::Kifu => kif,
                Format::Csa => csa,
                _ => "まで0手で",
            };
            assert!(read.text.starts_with(word), "{reason:?}: {}", read.text);
        }
    }
}

#[test]
fn names_and_comments_cannot_become_moves() {
    let mut record = Record::new(Handicap::Lance.position(), &[]);
    record.names[Color::Black] = "a\n-3334FU\r1 ３四歩(33)".to_owned();
    record.comments = vec!["b\n-3334FU\n1 ３四歩(33)\n* 100\n時間切れにて終局".to_owned()];
    for format in FORMATS {
        let read = only_record(record.to_bytes(format));
        assert_eq!(read.names[Color::Black], "a -3334FU 1 ３四歩(33)");
        assert_eq!((read.turns.len(), read.comments.len(), read.ending), (0, 5, None));
    }
}

#[test]
fn headers_cannot_change_the_game() {
    let keys = [
        "\u{0}1 ７六歩(77) (",
        "▲７六歩 ",
        "|",
        "先手の持駒",
        "手合割",
        "まで",
        "summary",
        "tachiai",
        "sfen x",
    ];
    let mut record = Record::new(Position::start(), &[]);
    for (key, format) in keys.into_iter().flat_map(|key| FORMATS.map(|format| (key, format))) {
        record.headers = vec![(key.to_owned(), "plies_before 24".to_owned())];
        let read = only_record(record.to_bytes(format));
        assert_eq!(read.start.to_string(), record.start.to_string(), "{key} in {format}");
        assert_eq!((read.turns.len(), read.ending), (0, None), "{key} in {format}");
    }
}

#[test]
fn an_illegal_move_is_written_as_a_comment() {
    let record = only_record("startpos moves 7g7f 3c3d P*5e");
    for format in FORMATS {
        let read = only_record(record.to_bytes(format));
        assert_eq!(read.turns.len(), 2);
        assert!(read.turns[1].comments[0].ends_with("P*5e"));
    }
}

#[test]
fn the_record_of_a_game_states_its_rules() {
    for &preset in Preset::ALL {
        let mut game = Game::new(Position::start(), preset.rules());
        game.claim(Claim::Resign).unwrap();
        let read = only_record(Record::from(&game).to_bytes(Format::Csa));
        assert_eq!((read.rules.preset, read.rules.rules()), (Some(preset), preset.rules()));
        assert_eq!(read.ending.unwrap().outcome, Some(Outcome::Win(Color::White)));
    }
}
