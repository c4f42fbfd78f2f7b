//! The languages that tachiai writes in.

use crate::board::Position;
use crate::record::{Evaluation, side_names};

/// The language of an explanation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    /// English
    #[default]
    #[value(name = "en")]
    English,
    /// Japanese
    #[value(name = "ja")]
    Japanese,
}

impl Language {
    pub(crate) fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Self::English => english,
            Self::Japanese => japanese,
        }
    }

    /// What the players of a game from `start` are called.
    pub(crate) fn sides(self, start: &Position) -> [&'static str; 2] {
        self.pick(["Black", "White"], side_names(start))
    }

    /// The score of an [`Evaluation`], with its sign.
    pub(crate) fn score(self, score: i32) -> String {
        let sign = ["−", "", "+"][(score.signum() + 1) as usize];
        match score.saturating_abs() {
            Evaluation::MATE.. => format!("{sign}{}", self.pick("mate", "詰")),
            size => format!("{sign}{size}"),
        }
    }
}
