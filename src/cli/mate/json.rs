//! The solver's answer in JSON.

use std::time::Duration;

use serde_json::json;

use super::problem::Problem;
use crate::board::Move;
use crate::mate::Answer;

/// Where a problem was found.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) file: &'a str,
    pub(super) line: usize,
}

pub(super) fn to_json(
    problem: &Problem,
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
        "sfen": problem.game.position().to_string(),
    "attacker": problem.attacker().to_string().to_lowercase(),
        "result": result,
        "moves": mate.map(|mate| Vec::from_iter(mate.moves.iter().map(Move::to_string))),
        "plies": mate.map(|mate| mate.plies),
        "shortest": mate.map(|mate| mate.is_shortest),
        "nodes": nodes,
        "ms": time.as_millis() as u64,
        "file": source.map(|source| source.file),
        "line": source.map(|source| source.line),
    });
    object.to_string()
}
