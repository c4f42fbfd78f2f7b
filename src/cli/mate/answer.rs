//! The solver's answer, in words or in JSON.

use std::time::Duration;

use serde_json::json;

use crate::board::Move;
use crate::judge::Language;
use crate::mate::{Answer, Mate};
use crate::record::japanese;
use crate::rules::Game;

/// Where a problem was found.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) file: &'a str,
    pub(super) line: usize,
}

pub(super) fn describe(game: &Game, answer: &Answer, language: Language) -> String {
    let Mate { moves, plies, is_shortest } = match answer {
        Answer::Mate(mate) => mate,
        Answer::NoMate => return language.pick("no mate", "不詰").to_owned(),
        Answer::Unknown => {
            return language.pick("unknown: out of time", "不明（時間切れ）").to_owned();
        }
    };
    match language {
        Language::English => {
            let proof = if *is_shortest { "the shortest" } else { "not proved the shortest" };
            format!("mate in {plies} ({proof}): {}", usi(moves).join(" "))
        }
        Language::Japanese => {
            let proof = if *is_shortest { "最短" } else { "最短かは未確認" };
            let line = japanese::line(game.position(), moves, game.moves().last().copied());
            format!("{plies}手詰（{proof}）：{line}")
        }
    }
}

pub(super) fn to_json(
    game: &Game,
    source: Option<Source>,
    answer: &Answer,
    nodes: u64,
    time: Duration,
) -> String {
    let (result, mate) = match answer {
        Answer::Mate(mate) => ("mate", Some(mate)),
        Answer::NoMate => ("nomate", None),
        Answer::Unknown => ("timeout", None),
    };
    let object = json!({
        "sfen": game.position().to_string(),
        "result": result,
        "moves": mate.map(|mate| usi(&mate.moves)),
        "plies": mate.map(|mate| mate.plies),
        "shortest": mate.map(|mate| mate.is_shortest),
        "nodes": nodes,
        "ms": time.as_millis() as u64,
        "file": source.map(|source| source.file),
        "line": source.map(|source| source.line),
    });
    object.to_string()
}

fn usi(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
