//! The plans of `repertoire.txt`, which explains its own notation. The tests read every word of it.

use std::collections::HashMap;

use once_cell::sync::Lazy;

use super::Castle;
use super::shape::{piece_and_rest, square};
use crate::board::{Move, Position, promotion};
use crate::record::meaningful_lines;

pub(super) static PLANS: Lazy<HashMap<&str, Plan>> =
    Lazy::new(|| read(include_str!("repertoire.txt")));

pub(super) struct Plan {
    /// When it fits; empty for always.
    pub(super) condition: &'static str,
    /// The castle that it builds.
    pub(super) castle: Option<Castle>,
    /// Each with its own condition.
    pub(super) lines: Vec<(Action, &'static str)>,
}

pub(super) enum Action {
    Moves(Vec<Step>),
    /// One of these plans, by name and weight.
    Play(Vec<(&'static str, u32)>),
}

/// A move as the repertoire writes it.
#[derive(Clone, Copy)]
pub(super) struct Step(pub(super) &'static str);

impl Step {
    pub(super) fn is_defining(self) -> bool {
        self.0.ends_with('!')
    }

    /// The legal move that it means in `position`, which promotes if it can.
    pub(super) fn in_position(self, position: &Position) -> Option<Move> {
        let us = position.side_to_move();
        let (piece, path) = piece_and_rest(self.0.trim_end_matches('!'), us);
        let (origins, to) = path.split_once(['-', 'x', '*']).expect("a step has a destination");
        let to = square(to, us);
        let mv = if origins.is_empty() {
            Move::drop(piece.kind(), to)
        } else {
            let mut origins = origins.split('|').map(|name| square(name, us));
            let from = origins.find(|&from| position.piece_at(from) == Some(piece))?;
            Move::new(from, to, promotion(us, piece.kind(), from, to).is_some())
        };
        let takes = position.piece_at(to).is_some();
        (takes == path.contains('x') && position.is_legal(mv)).then_some(mv)
    }
}

fn read(text: &'static str) -> HashMap<&'static str, Plan> {
    let mut plans: Vec<(&str, Plan)> = Vec::new();
    for (line, _) in meaningful_lines(text) {
        let (words, condition) = line.split_once(" if ").unwrap_or((line, ""));
        if let Some(name) = words.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            let castle = name.strip_prefix("castle.").map(|it| it.parse().expect("it is a castle"));
            plans.push((name, Plan { condition, castle, lines: Vec::new() }));
        } else {
            let (_, plan) = plans.last_mut().expect("a plan's name comes first");
            plan.lines.push((action(words), condition));
        }
    }
    plans.into_iter().collect()
}

fn action(words: &'static str) -> Action {
    let weighted = |word: &'static str| match word.split_once(':') {
        Some((name, weight)) => (name, weight.parse().expect("a weight is a number")),
        None => (word, 0),
    };
    match words.strip_prefix("play ") {
        Some(names) => Action::Play(names.split_whitespace().map(weighted).collect()),
        None => Action::Moves(words.split_whitespace().map(Step).collect()),
    }
}
