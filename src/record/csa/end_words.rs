//! End words such as `%TORYO`, and shogi-server's closing summary.

use strum::VariantArray;

use super::SIGNS;
use crate::board::{Color, Foul};
use crate::record::draft::Draft;
use crate::record::ending::Word;
use crate::record::{Cause, Ending};
use crate::rules::{Outcome, Reason};

/// What `text`, which begins with `%`, claims.
pub(super) fn read(text: &str, draft: &Draft) -> Ending {
    let to_move = draft.side_to_move();
    let word = match text {
        "%ILLEGAL_MOVE" => return Word::LosesByFoul.ending(draft.offender(), text),
        "%FUZUMI" | "%ERROR" => Some(Word::Aborted),
        _ if text == format!("%{}ILLEGAL_ACTION", SIGNS[to_move]) => Some(Word::LosesByFoul),
        _ => Word::VARIANTS.iter().copied().find(|&word| spell(word, to_move) == text),
    };
    word.map_or_else(
        || Ending::claiming(Cause::Unstated, None, text),
        |word| word.ending(to_move, text),
    )
}

/// What a summary such as `toryo:alice win:bob lose` claims.
pub(super) fn read_summary(summary: &str, names: &[String; 2], to_move: Color) -> Ending {
    let (text, results) = summary.split_once(':').unwrap_or((summary, ""));
    let stated = |reason, outcome| Ending::claiming(Cause::Stated(reason), outcome, text);
    let loss = Some(Outcome::Win(!to_move));
    let ending = match text {
        "toryo" => Word::Resigns.ending(to_move, text),
        "time up" => Word::TimeUp.ending(to_move, text),
        "kachi" => Word::Declares.ending(to_move, text),
        "illegal move" | "outori" => Word::LosesByFoul.ending(to_move, text),
        "sennichite" => Word::Sennichite.ending(to_move, text),
        "max_moves" => Word::MoveLimit.ending(to_move, text),
        "illegal kachi" => stated(Reason::FailedDeclaration, loss),
        "uchifuzume" => stated(Reason::IllegalMove(Foul::Uchifuzume), loss),
        "oute_kaihimore" => stated(Reason::IllegalMove(Foul::KingLeftInCheck), loss),
        "oute_sennichite" => stated(Reason::PerpetualCheck, None),
        "abnormal" => stated(Reason::EngineFailure, None),
        _ => Ending::claiming(Cause::Unstated, None, text),
    };
    let won = |&color: &Color| {
        let result = format!(":{} win:", names[color]);
        names[color] != names[!color] && format!(":{results}:").contains(&result)
    };
    let winner = Color::ALL.into_iter().find(won);
    Ending { outcome: winner.map(Outcome::Win).or(ending.outcome), ..ending }
}

pub(super) fn spell(word: Word, to_move: Color) -> String {
    let name = match word {
        Word::Resigns => "TORYO",
        Word::IsMated => "TSUMI",
        Word::TimeUp => "TIME_UP",
        Word::Declares => "KACHI",
        Word::LosesByFoul => "ILLEGAL_MOVE",
        Word::WinsByFoul => &format!("{}ILLEGAL_ACTION", SIGNS[!to_move]),
        Word::Sennichite => "SENNICHITE",
        Word::Impasse => "JISHOGI",
        Word::MoveLimit => "MAX_MOVES",
        Word::Draw => "HIKIWAKE",
        Word::Aborted => "CHUDAN",
    };
    format!("%{name}")
}
