//! Why a record cannot be read.

use std::io;

use super::MAX_LINES;
use super::game_line::GameLineError;
use crate::board::{Kind, SetupError, Square};

/// A problem and the line, counted from 1, where it was met.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub(crate) struct ReadError {
    pub(crate) line: usize,
    pub(crate) problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("found no game in KIF, KI2, CSA or USI text")]
    NoGame,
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
    MoveNumber { expected: u32, found: u32 },
    #[error("a move follows the ending '{0:.40}'")]
    AfterEnd(String),
    #[error("同 (the same square) has no earlier move to refer to")]
    NoPreviousMove,
    #[error("the record names a {named} on {square}, but a {found} stands there")]
    WrongPiece { square: Square, named: Kind, found: Kind },
    #[error("a {0} cannot be in hand")]
    NotInHand(Kind),
    #[error("no {0} can go to {1} as written")]
    NoPiece(Kind, Square),
    #[error("more than one {0} can go to {1}; the move needs 左, 右, 直, 上, 寄 or 引")]
    Ambiguous(Kind, Square),
}

impl Problem {
    pub(super) fn expected(what: &'static str, found: &str) -> Self {
        Self::Expected(what, super::one_line(found))
    }

    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, problem: self }
    }
}
