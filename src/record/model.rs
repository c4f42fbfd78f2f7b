//! A game as someone wrote it down, whatever the format.

use std::time::Duration;

use super::{Ending, StatedRules, csa, kif};
use crate::board::{Color, Move, Position};
use crate::rules::Game;
use crate::search::ScoreValue;

/// The main line of a game with all that was noted about it. Nothing here has been judged: moves
/// may be illegal, and the ending may be untrue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// The players, indexed by [`Color`]; empty if unknown.
    pub(crate) names: [String; 2],
    /// Other facts as keys and values; see [`super::header`].
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) rules: StatedRules,
    pub(crate) start: Position,
    /// The comments above the first move.
    pub(crate) comments: Vec<String>,
    pub(crate) turns: Vec<Turn>,
    pub(crate) ending: Option<Ending>,
    /// A review of the start and of the position after each move. KIF alone has a place for it.
    pub(crate) analysis: Vec<Evaluation>,
}

/// A move with all that was noted about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) mover: Color,
    pub(crate) mv: Move,
    pub(crate) time: Option<Duration>,
    pub(crate) evaluation: Option<Evaluation>,
    pub(crate) comments: Vec<String>,
}

/// What an engine thought of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Evaluation {
    /// From Black's side. A mate of unknown length is a mate in 0.
    pub(crate) score: ScoreValue,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// The principal variation: the moves expected from here on.
    pub(crate) pv: Vec<Move>,
    /// Whether it was made afterward, and not by the player.
    pub(crate) is_review: bool,
}

impl Evaluation {
    pub(crate) fn new(score: ScoreValue) -> Self {
        Self { score, depth: None, nodes: None, time: None, pv: Vec::new(), is_review: false }
    }
}

/// A format that records are written in. It reads and displays as its file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Format {
    /// KIF in Shift_JIS
    Kif,
    /// KIF in UTF-8
    Kifu,
    /// CSA in UTF-8
    Csa,
}

impl Turn {
    pub(crate) fn new(mover: Color, mv: Move) -> Self {
        Self { mover, mv, time: None, evaluation: None, comments: Vec::new() }
    }
}

impl Record {
    /// The bare record of `moves`, made by each side in turn.
    pub(crate) fn new(start: Position, moves: &[Move]) -> Self {
        let first = start.side_to_move();
        let movers = [first, !first].into_iter().cycle();
        let turns = movers.zip(moves).map(|(mover, &mv)| Turn::new(mover, mv)).collect();
        let (names, headers, rules, comments, analysis) = Default::default();
        Self { names, headers, rules, start, comments, turns, ending: None, analysis }
    }

    /// The main line.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.turns.iter().map(|turn| turn.mv)
    }

    /// Each turn before the first illegal one, with the position that it was played in.
    pub(crate) fn legal_turns(&self) -> impl Iterator<Item = (Position, &Turn)> {
        self.turns.iter().scan(self.start.clone(), |position, turn| {
            let in_turn = turn.mover == position.side_to_move();
            let next = position.try_play(turn.mv).ok().filter(|_| in_turn)?;
            Some((std::mem::replace(position, next), turn))
        })
    }

    /// The contents of a file. Other programs refuse or misread illegal moves, so the main line
    /// stops before one, and a comment names it.
    pub(crate) fn to_bytes(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Kif => {
                encoding_rs::SHIFT_JIS.encode(&kif::write(self, "Shift_JIS")).0.into_owned()
            }
            Format::Kifu => kif::write(self, "UTF-8").into_bytes(),
            Format::Csa => csa::write(self).into_bytes(),
        }
    }

    /// Whose turn it is after `plies` moves.
    pub(super) fn side_to_move_after(&self, plies: usize) -> Color {
        self.turns[..plies].last().map_or(self.start.side_to_move(), |turn| !turn.mover)
    }
}

impl From<&Game> for Record {
    /// The game's legal moves and the ending that stands.
    fn from(game: &Game) -> Self {
        let ending = game.standing().map(|verdict| Ending::new(verdict.outcome, verdict.reason));
        Self { ending, ..Self::new(game.start().clone(), game.moves()) }
    }
}
