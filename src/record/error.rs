//! Why a record cannot be read.

use std::io;

use super::game_line::GameLineError;
use super::{MAX_LINES, MAX_NESTING};
use crate::board::{Kind, SetupError, Square};

/// What could not be read, and where. It displays as `line 12: expected a move, but found …`.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ReadError {
    pub(crate) line: usize,
    pub(crate) problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "some bytes are not {0}, as the text above them is, so a part may be garbled or missing"
    )]
    Encoding(&'static str),
    #[error("found no game in KIF, KI2, CSA, JKF, USEN or USI text")]
    NoGame,
    #[error("{no_game}, reading it as {0}; if the file mixes encodings, save it in one", no_game = Self::NoGame)]
    NoGameAs(&'static str),
    #[error("this is PSN (Portable Shogi Notation), which is not read; save the game as KIF")]
    Psn,
    #[error("this is not JKF: {0:.200}")]
    Jkf(String),
    #[error("the address holds no USEN or SFEN, and nothing is fetched; download the game as KIF")]
    Address,
    #[error("{}", GameLineError::TooManyMoves)]
    TooManyMoves,
    #[error("the game is longer than the limit of {MAX_LINES} lines, so the rest is not read")]
    TooManyLines,
    #[error(transparent)]
    Usi(#[from] GameLineError),
    #[error("expected {0}, but found '{1:.40}'")]
    Expected(&'static str, String),
    #[error("the start position is impossible: {0}")]
    Start(#[from] SetupError),
    #[error("the board diagram has {0} ranks instead of 9")]
    RankCount(u8),
    #[error("the handicap '{0:.20}' is unknown, and no board diagram is given")]
    Handicap(String),
    #[error("expected move {expected}, but found move {found}")]
    MoveNumber { expected: usize, found: usize },
    #[error("a move follows the ending '{0:.40}'")]
    AfterEnd(String),
    #[error("同 (the same square) has no earlier move to refer to")]
    NoPreviousMove,
    #[error("the record names a {named} on {square}, but a {found} stands there")]
    WrongPiece { square: Square, named: Kind, found: Kind },
    #[error(
        "'{0:.40}' holds moves amid other text; take the text out, or begin the line with '# ' (' in CSA) if they were not played"
    )]
    MovesInText(String),
    #[error("'{0:.40}' holds moves but follows the ending, so it is passed over")]
    MovesAfterEnd(String),
    #[error(
        "'{0:.40}' may hold the game's next move or its ending, but is not played; if it should be, give it a line of its own"
    )]
    MaybePlayed(String),
    #[error("White moves first, but no 手合割 header or board diagram was understood")]
    NoStart,
    #[error("the time '{0:.20}' belongs to no move; one may have been lost")]
    StrayTime(String),
    #[error("the rest of this variation is passed over: {0}")]
    InVariation(Box<Problem>),
    #[error("no line has a move with that number")]
    NoBranchPoint,
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("the rule '{0:.40}' is not understood, and is not followed")]
    UnknownRule(String),
    #[error("'{0:.40}' differs from the rule stated earlier, which is the one followed")]
    RestatedRule(String),
    #[error("expected one game, but found another")]
    SecondGame,
    #[error("a {0} cannot be in hand")]
    NotInHand(Kind),
    #[error("no {0} can go to {1} as written")]
    NoPiece(Kind, Square),
    #[error("more than one {0} can go to {1}; the move needs 左, 右, 直, 上, 寄 or 引")]
    Ambiguous(Kind, Square),
}

impl ReadError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Problem {
    pub(super) fn expected(what: &'static str, found: &str) -> Self {
        Self::Expected(what, super::one_line(found))
    }

    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, problem: self }
    }
}
