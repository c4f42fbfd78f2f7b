//! Reading and writing, checked against each other and against known text.

use std::time::Duration;

use proptest::prelude::*;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::board::samples::{positions, random_line, rngs, seeded};
use crate::board::{Color, Foul, Handicap, Move, Position};
use crate::rules::{Outcome, Reason};

const FORMATS: [Format; 3] = [Format::Kif, Format::Kifu, Format::Csa];

fn only_record(bytes: impl AsRef<[u8]>) -> Record {
    let mut entries: Vec<_> = read_from(bytes.as_ref()).unwrap().collect();
    assert_eq!(entries.len(), 1, "{entries:#?}");
    entries.remove(0).unwrap().record
}

fn without_end_text(mut record: Record) -> Record {
    record.ending.iter_mut().for_each(|ending| ending.text.clear());
    record
}

fn annotated_game(start: Position, rng: &mut Xoshiro256PlusPlus) -> Record {
    let moves = random_line(&start, 40, rng);
    let mut record = Record::new(start, &moves);
    record.names = ["東軍, A".to_owned(), "engine: 2".to_owned()];
    record.headers = vec![(header::EVENT.to_owned(), "第1回, final".to_owned())];
    record.comments = vec!["初手の前".to_owned()];
    for (ply, turn) in record.turns.iter_mut().enumerate() {
        turn.time = Some(Duration::from_secs(rng.random_range(0..7000)));
        let line = moves.iter().copied().skip(ply + 1).take(ply % 5).collect();
        let (score, nodes) = (rng.random_range(-30_000..=30_000), Some(rng.random()));
        turn.evaluation =
            Some(Evaluation { nodes, pv: line, ..Evaluation::new(score::from_number(score)) });
        turn.comments = vec!["a, b: c".to_owned(); ply % 3];
    }
    record
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn written_records_read_back(start in positions(), mut rng in rngs()) {
        let record = annotated_game(start, &mut rng);
        for format in FORMATS {
            prop_assert_eq!(&only_record(record.to_bytes(format)), &record, "{}", format);
        }
        let moves = record.moves().collect();
        let line = GameLine { start: record.start, moves, end: Some(EndWord::RepDraw) };
        prop_assert_eq!(line.to_string().parse(), Ok(line));
    }

    #[test]
    fn japanese_names_tell_all_legal_moves_apart(position in positions()) {
        let table = table::Table::new(&position);
        for mv in position.legal_moves() {
            let name = japanese::name(&position, mv, None);
            let written = japanese::Written::take(&mut name.as_str()).unwrap();
            let read = written.resolve(&table, position.side_to_move());
            prop_assert_eq!(read.ok(), Some(mv), "{}", name);
        }
    }
}

#[test]
fn japanese_names_follow_the_printed_rules() {
    let cases = [
        ("4k4/9/9/9/9/9/9/9/3GGG3 b -", "6i5h", "▲５八金左"),
        ("4k4/9/9/9/9/9/9/9/3GGG3 b -", "5i5h", "▲５八金直"),
        ("4k4/9/9/9/9/9/9/3G5/3G1G3 b -", "6h5h", "▲５八金寄"),
        ("4k4/9/9/9/9/9/9/3G5/3G1G3 b -", "6i5h", "▲５八金左上"),
        ("3g1g3/9/9/9/9/9/9/9/4K4 w -", "6a5b", "△５二金右"),
        ("k8/9/9/9/9/9/9/9/4+R+R3 b -", "5i5h", "▲５八龍左"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "5c4d", "▲４四銀不成"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "S*4d", "▲４四銀打"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "S*4e", "▲４五銀"),
    ];
    for (sfen, mv, name) in cases {
        assert_eq!(japanese::name(&sfen.parse().unwrap(), mv.parse().unwrap(), None), name);
    }
}

#[test]
fn kif_and_csa_give_the_same_record() {
    let [mut kif, csa] = [
        include_str!("../../positions/records/exchange.kifu"),
        include_str!("../../positions/records/exchange.csa"),
    ]
    .map(|text| without_end_text(only_record(text)));
    let evaluation = kif.turns[0].evaluation.as_mut().unwrap();
    assert_eq!((score::to_number(evaluation.score), evaluation.depth.take()), (45, Some(12)));
    assert_eq!(evaluation.pv, ["8c8d".parse::<Move>().unwrap()]);
    assert_eq!(kif.turns[1].time, Some(Duration::from_secs(65)));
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
        for (format, word) in FORMATS.into_iter().zip([kif, kif, csa]) {
            let read = only_record(record.to_bytes(format)).ending.unwrap();
            assert_eq!((read.outcome, read.cause), (Some(outcome), Cause::Stated(reason)));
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
fn game_lines_have_many_forms() {
    let start = Position::start().to_string();
    let unnumbered = start.trim_end_matches(" 1");
    for head in ["position startpos", "startpos", &format!("sfen {start}"), &start, unnumbered] {
        let line: GameLine = format!("{head}  moves 7g7f timeout").parse().unwrap();
        assert_eq!(line.to_string(), "position startpos moves 7g7f timeout");
        let line: GameLine = format!("{head} win").parse().unwrap();
        assert_eq!(line.end, Some(EndWord::Win));
    }
}
