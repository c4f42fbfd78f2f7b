//! What an engine says to a frontend.

use std::fmt;
use std::str::FromStr;

use super::words::{Words, field, list};
use super::{Info, MessageError, OptionSpec};
use crate::board::Move;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Name(String),
    Author(String),
    Option(OptionSpec),
    UsiOk,
    ReadyOk,
    Info(Info),
    BestMove(BestMove),
    Checkmate(Checkmate),
}

/// The answer to `go`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BestMove {
    /// A move, and the reply that the engine would like to ponder on.
    Move {
        mv: Move,
        ponder: Option<Move>,
    },
    Resign,
    /// An entering-king declaration.
    Win,
    /// Anything else, such as `(none)`. It still ends the search, so it is not an error.
    Unreadable(String),
}

/// The answer to `go mate`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Checkmate {
    Line(Vec<Move>),
    NoMate,
    Timeout,
    NotImplemented,
}

impl Reply {
    /// An `info string` line.
    pub(crate) fn note(text: impl fmt::Display) -> Self {
        Self::Info(Info { string: Some(text.to_string()), ..Info::default() })
    }
}

impl FromStr for Reply {
    type Err = MessageError;

    fn from_str(line: &str) -> Result<Self, MessageError> {
        let mut words = Words::new(line);
        Ok(match words.next().ok_or(MessageError::Empty)? {
            "id" if words.accept("name") => Self::Name(words.rest().to_owned()),
            "id" if words.accept("author") => Self::Author(words.rest().to_owned()),
            "option" => Self::Option(
                OptionSpec::read(words)
                    .ok_or(MessageError::Expected("option name NAME type TYPE"))?,
            ),
            "usiok" => Self::UsiOk,
            "readyok" => Self::ReadyOk,
            "info" => Self::Info(Info::read(words)),
            "bestmove" => Self::BestMove(BestMove::read(words)),
            "checkmate" => Self::Checkmate(Checkmate::read(words)),
            unknown => return Err(MessageError::Unknown(unknown.to_owned())),
        })
    }
}

impl BestMove {
    fn read(mut words: Words) -> Self {
        if let Some(mv) = words.parse() {
            words.accept("ponder");
            return Self::Move { mv, ponder: words.parse() };
        }
        match words.next().unwrap_or_default() {
            "resign" => Self::Resign,
            "win" => Self::Win,
            other => Self::Unreadable(other.to_owned()),
        }
    }
}

impl Checkmate {
    fn read(mut words: Words) -> Self {
        let moves = words.moves();
        match words.next() {
            Some("nomate") => Self::NoMate,
            Some("timeout") => Self::Timeout,
            Some("notimplemented") => Self::NotImplemented,
            _ => Self::Line(moves),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option(spec) => spec.fmt(f),
            Self::UsiOk => f.write_str("usiok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::BestMove(best) => best.fmt(f),
            Self::Checkmate(answer) => answer.fmt(f),
        }
    }
}

impl fmt::Display for BestMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("bestmove")?;
        match self {
            Self::Move { mv, ponder } => list(f, [mv]).and_then(|()| field(f, "ponder", *ponder)),
            Self::Resign => list(f, ["resign"]),
            Self::Win => list(f, ["win"]),
            Self::Unreadable(word) => list(f, [word]),
        }
    }
}

impl fmt::Display for Checkmate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("checkmate")?;
        match self {
            Self::Line(moves) => list(f, moves),
            Self::NoMate => list(f, ["nomate"]),
            Self::Timeout => list(f, ["timeout"]),
            Self::NotImplemented => list(f, ["notimplemented"]),
        }
    }
}
