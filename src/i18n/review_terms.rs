//! What a review calls its findings.

use super::Language;
use crate::review::{Event, ForcedMate, Grade, Note, Phase};

impl Grade {
    pub(super) fn name(self, language: Language) -> &'static str {
        match self {
            Self::Dubious => language.pick("dubious", "疑問手"),
            Self::Mistake => language.pick("mistake", "悪手"),
            Self::Blunder => language.pick("blunder", "大悪手"),
        }
    }
}

impl Event {
    pub(super) fn name(self, language: Language) -> &'static str {
        match self {
            Self::MissedMate => language.pick("missed mate", "詰み逃し"),
            Self::MissedDeclaration => language.pick("missed declaration", "宣言逃し"),
            Self::MissedWin => language.pick("missed win", "勝ち逃し"),
            Self::MissedRepetition => language.pick("missed repetition", "千日手逃し"),
            Self::AvoidableRepetition => language.pick("avoidable repetition", "打開逃し"),
        }
    }
}

impl Note {
    /// Only a note on the move itself has a name.
    pub(super) fn name(self, language: Language) -> Option<&'static str> {
        match self {
            Self::IgnoredMateThreat => Some(language.pick("threat not met", "詰めろ受けず")),
            Self::MateThreat => Some(language.pick("threatens mate", "詰めろ")),
            Self::EarlyResignation | Self::LostSight => None,
        }
    }
}

impl Phase {
    pub(super) fn name(self, language: Language) -> &'static str {
        match self {
            Self::Opening => language.pick("Opening", "序盤"),
            Self::Middlegame => language.pick("Middlegame", "中盤"),
            Self::Endgame => language.pick("Endgame", "終盤"),
        }
    }
}

impl Language {
    /// Its length is given only if no mate is shorter.
    pub(super) fn mate_name(self, mate: &ForcedMate) -> String {
        match mate {
            ForcedMate { plies, is_shortest: true, .. } => {
                tr!(self, "a mate in {plies}", "{plies}手詰")
            }
            _ => tr!(self, "a mate", "詰み"),
        }
    }
}

/// Only a forced result is 0% or 100%.
pub(crate) fn percent(rate: f64) -> String {
    let rate = if rate.fract() == 0.0 { rate } else { rate.clamp(0.01, 0.99) };
    format!("{:.0}%", 100.0 * rate)
}

pub(super) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
