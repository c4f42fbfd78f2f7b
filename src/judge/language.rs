//! The languages that tachiai writes in.

use crate::board::Position;
use crate::record::side_names;
use crate::search::ScoreValue;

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

    /// Black's score, with its sign.
    pub(crate) fn score(self, score: ScoreValue) -> String {
        let mate = self.pick("mate", "詰");
        match score {
            ScoreValue::MateIn(_) => format!("+{mate}"),
            ScoreValue::MatedIn(_) => format!("−{mate}"),
            ScoreValue::Centipawns(0) => "0".to_owned(),
            ScoreValue::Centipawns(lead) => format!("{lead:+}").replace('-', "−"),
        }
    }
}
