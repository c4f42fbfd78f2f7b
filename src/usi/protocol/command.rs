//! What a frontend says to an engine.

use std::fmt;
use std::str::FromStr;

use super::words::{EMPTY, Words, field, list};
use super::{Go, MessageError};

/// One line from a frontend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Usi,
    /// The value is empty for a button, and for `<empty>`.
    SetOption {
        name: String,
        value: String,
    },
    IsReady,
    NewGame,
    /// All that follows the word `position`, which is a game record.
    Position(String),
    Go(Go),
    Stop,
    /// Early pondering sends the clocks here rather than with `go ponder`. Only they count.
    PonderHit(Go),
    GameOver(Option<GameResult>),
    Quit,
    /// `d`, which is not part of USI.
    Diagram,
    /// `eval`, which is not part of USI.
    Eval,
    /// `params`, which lists the search's parameters for a tuner.
    #[cfg(feature = "tune")]
    Params,
}

/// How a game went for the engine that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum GameResult {
    Win,
    Lose,
    Draw,
}

impl FromStr for Command {
    type Err = MessageError;

    fn from_str(line: &str) -> Result<Self, MessageError> {
        let mut words = Words::new(line);
        Ok(match words.next().ok_or(MessageError::Empty)? {
            "usi" => Self::Usi,
            "setoption" => Self::read_set_option(words)?,
            "isready" => Self::IsReady,
            "usinewgame" => Self::NewGame,
            "position" => Self::Position(words.rest().to_owned()),
            "go" => Self::Go(Go::read(words)),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit(Go::read(words)),
            "gameover" => Self::GameOver(words.parse()),
            "quit" => Self::Quit,
            "d" => Self::Diagram,
            "eval" => Self::Eval,
            #[cfg(feature = "tune")]
            "params" => Self::Params,
            unknown => return Err(MessageError::Unknown(unknown.to_owned())),
        })
    }
}

impl Command {
    fn read_set_option(mut words: Words) -> Result<Self, MessageError> {
        let name = if words.accept("name") { words.until(&["value"]) } else { "" };
        if name.is_empty() {
            return Err(MessageError::Expected("setoption name NAME value VALUE"));
        }
        words.accept("value");
        let value = Some(words.rest()).filter(|&value| value != EMPTY).unwrap_or_default();
        Ok(Self::SetOption { name: name.to_owned(), value: value.to_owned() })
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usi => f.write_str("usi"),
            Self::SetOption { name, value } => {
                write!(f, "setoption name {name}")?;
                field(f, "value", (!value.is_empty()).then_some(value))
            }
            Self::IsReady => f.write_str("isready"),
            Self::NewGame => f.write_str("usinewgame"),
            Self::Position(game) => write!(f, "position {game}"),
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit(go) => f.write_str("ponderhit").and_then(|()| go.times.append_to(f)),
            Self::GameOver(result) => f.write_str("gameover").and_then(|()| list(f, result)),
            Self::Quit => f.write_str("quit"),
            Self::Diagram => f.write_str("d"),
            Self::Eval => f.write_str("eval"),
            #[cfg(feature = "tune")]
            Self::Params => f.write_str("params"),
        }
    }
}
