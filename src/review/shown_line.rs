//! Lines as a remark shows them.

use std::fmt;

use super::{ForcedMate, Line, Review};
use crate::board::{Move, Position};
use crate::record::{Record, japanese};

/// A line is cut at the first quiet point after so many plies, unless it leads to the game's end.
const SHOWN_PLIES: usize = 6;

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Best,
    /// Another move that is better than the one played.
    Good,
    Punishment,
    /// What follows if the side to move passes.
    Threat,
}

#[derive(Clone, Debug)]
pub(crate) struct ShownLine {
    pub(crate) role: Role,
    /// How many of the game's moves come before it.
    pub(crate) ply: usize,
    pub(crate) start: Position,
    /// The move that led to `start`.
    pub(crate) previous: Option<Move>,
    pub(crate) moves: Vec<Move>,
}

impl Review {
    /// `line`, played after `ply` plies.
    pub(crate) fn show_line(&self, role: Role, ply: usize, line: &Line) -> ShownLine {
        let mut shown = self.show_moves(role, ply, &line.moves);
        if line.ends_in.is_none() && !line.wins() {
            shown.moves.truncate(quiet_length(&shown.start, &line.moves));
        }
        shown
    }

    /// `mate`, after `ply` plies. A threat begins with a pass.
    pub(crate) fn show_mate(&self, role: Role, ply: usize, mate: &ForcedMate) -> ShownLine {
        let mut shown = self.show_moves(role, ply, &mate.moves);
        if role == Role::Threat {
            shown.start.play_null_move();
            shown.previous = None;
        }
        shown
    }

    fn show_moves(&self, role: Role, ply: usize, moves: &[Move]) -> ShownLine {
        let (start, previous) = (self.plies[ply].position.clone(), self.move_number(ply));
        ShownLine { role, ply, start, previous, moves: moves.to_vec() }
    }
}

impl fmt::Display for ShownLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&japanese::line(&self.start, &self.moves, self.previous))
    }
}

/// How many of `moves` to show, so as not to stop at a check or in the middle of an exchange.
fn quiet_length(start: &Position, moves: &[Move]) -> usize {
    let record = Record::new(start.clone(), moves);
    let mut later = record.legal_turns().enumerate().skip(SHOWN_PLIES);
    let quiet = later.find(|(_, (at, turn))| !at.in_check() && at.piece_at(turn.mv.to()).is_none());
    quiet.map_or(moves.len(), |(length, _)| length)
}
