//! How a game ended.

use crate::board::{Color, Foul};

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Color),
    /// Neither did.
    Draw,
    /// The game has no result yet, or was broken off without one.
    Ongoing,
}

impl Outcome {
    /// The name in JSON: `black`, `white`, `draw` or `ongoing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(color) => ["black", "white"][color],
            Self::Draw => "draw",
            Self::Ongoing => "ongoing",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let mut all = Color::ALL.map(Self::Win).into_iter().chain([Self::Draw, Self::Ongoing]);
        all.find(|outcome| outcome.name() == name)
    }
}

/// What ended a game. Its serde form is the `reason` and `foul` of `games.jsonl`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case", tag = "reason", content = "foul")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The loser is in check and has no legal move.
    Checkmate,
    /// The loser has no legal move, though not in check.
    NoLegalMoves,
    /// The loser resigned.
    Resignation,
    /// A position occurred for the fourth time.
    Sennichite,
    /// A position occurred for the fourth time, and the loser had checked throughout.
    PerpetualCheck,
    /// An entering-king declaration that met its conditions.
    Declaration,
    /// A declaration that did not.
    FailedDeclaration,
    /// Points were counted, by agreement or automatically.
    Impasse,
    /// A king reached the other king's starting square.
    Try,
    /// The move limit was reached.
    MoveLimit,
    /// The loser committed this foul.
    IllegalMove(Foul),
    /// The loser ran out of time.
    TimeLoss,
    /// The losing engine crashed or did not answer.
    EngineFailure,
    /// The match runner decided by the engines' scores.
    Adjudication,
    /// The game was broken off.
    Aborted,
}

impl Reason {
    /// The name in JSON, such as `perpetual_check`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The name in running English, such as `perpetual check`.
    pub(crate) fn in_words(self) -> String {
        self.name().replace('_', " ")
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Who won.
    pub outcome: Outcome,
    /// Why.
    pub reason: Reason,
    /// How many moves were played from the game's start position, an illegal one included.
    pub ply: usize,
}
