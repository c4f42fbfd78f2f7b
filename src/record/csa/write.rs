//! Writing CSA.

use std::time::Duration;

use super::{PIECES, SIGNS, end_words, moves};
use crate::board::{Color, Position};
use crate::record::{Evaluation, Record, header, score};
use crate::record::{comments, extension, one_line};

/// The text of `record`.
pub(in crate::record) fn write(record: &Record) -> String {
    let mut lines = vec!["'CSA encoding=UTF-8".to_owned(), "V2.2".to_owned()];
    for (sign, name) in SIGNS.iter().zip(&record.names) {
        lines.push(format!("N{sign}{}", one_line(name)));
    }
    let headers = record.headers.iter().cloned().chain(record.rules.headers());
    lines.extend(headers.map(|(key, value)| one_line(&header_line(&key, &value))));
    lines.extend(extension::on_start(record).map(|text| format!("'{text}")));
    lines.extend(board_lines(&record.start));
    lines.extend(comments::lines(&record.comments).map(comment_line));
    let mut plies = 0;
    for (position, turn) in record.legal_turns() {
        lines.push(moves::write(&position, turn.mv));
        lines.extend(turn.time.map(time_line));
        let evaluation = turn.evaluation.as_ref();
        lines.extend(evaluation.map(|found| evaluation_line(position.after(turn.mv), found)));
        lines.extend(comments::on_turn(turn).map(comment_line));
        plies += 1;
    }
    if let Some(ending) = &record.ending {
        let to_move = record.side_to_move_after(plies);
        lines.push(end_words::format(ending.special_move(to_move), to_move));
        lines.extend(ending.time.map(time_line));
    }
    lines.extend(comments::closing(record.main_line(), plies).map(comment_line));
    lines.extend(
        record.ending.iter().filter_map(extension::on_ending).map(|text| format!("'{text}")),
    );
    lines.join("\n") + "\n"
}

fn header_line(key: &str, value: &str) -> String {
    match header::IN_CSA.iter().find(|(known, _)| *known == key) {
        Some((_, key)) => format!("${key}:{value}"),
        None if key.bytes().all(|byte| byte.is_ascii_uppercase() || b"_+-".contains(&byte)) => {
            format!("${key}:{value}")
        }
        // As shogi-server does, since strict readers refuse other keys.
        None => format!("'${key}:{value}"),
    }
}

fn board_lines(position: &Position) -> Vec<String> {
    let rank_line = |rank| {
        let cells = position.row(rank).map(|cell| match cell {
            Some(piece) => format!("{}{}", SIGNS[piece.color()], PIECES[piece.kind() as usize]),
            None => " * ".to_owned(),
        });
        format!("P{rank}{}", cells.concat())
    };
    let mut lines: Vec<_> = (1..=9).map(rank_line).collect();
    for color in Color::ALL.into_iter().filter(|&color| !position.hand(color).is_empty()) {
        let held = position.hand(color).iter();
        let held =
            held.map(|(kind, count)| format!("00{}", PIECES[kind as usize]).repeat(count as _));
        lines.push(format!("P{}{}", SIGNS[color], held.collect::<String>()));
    }
    lines.push(SIGNS[position.side_to_move()].to_string());
    lines
}

fn time_line(time: Duration) -> String {
    format!("T{}", time.as_secs())
}

/// Floodgate's form, whose line begins in `position`, after the move played.
fn evaluation_line(position: Position, evaluation: &Evaluation) -> String {
    let mut words = vec![format!("'** {}", score::to_number(evaluation.score))];
    let pv = Record::new(position, &evaluation.pv);
    words.extend(pv.legal_turns().map(|(position, turn)| moves::write(&position, turn.mv)));
    words.extend(evaluation.nodes.map(|nodes| format!("#{nodes}")));
    words.join(" ")
}

fn comment_line(text: String) -> String {
    format!("'*{text}")
}
