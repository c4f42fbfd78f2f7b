//! The values of the option `EnteringKingRule`.

use crate::rules::{EnteringKing, Rules};

/// YaneuraOu's names, in which an H credits the pieces of a handicap, after one of our own.
#[derive(
    Clone,
    Copy,
    Default,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub(crate) enum EnteringKingRule {
    #[default]
    Preset,
    NoEnteringKing,
    CSARule24,
    CSARule24H,
    CSARule27,
    CSARule27H,
    TryRule,
}

impl EnteringKingRule {
    pub(crate) fn applied_to(self, rules: Rules) -> Rules {
        let Some((entering_king, credit)) = self.meaning() else { return rules };
        Rules { entering_king, handicap_credit: credit.unwrap_or(rules.handicap_credit), ..rules }
    }

    /// The rule, and whether it credits a handicap, if it says.
    pub(crate) fn meaning(self) -> Option<(EnteringKing, Option<bool>)> {
        Some(match self {
            Self::Preset => return None,
            Self::NoEnteringKing => (EnteringKing::None, None),
            Self::CSARule24 => (EnteringKing::Declare24, Some(false)),
            Self::CSARule24H => (EnteringKing::Declare24, Some(true)),
            Self::CSARule27 => (EnteringKing::Declare27, Some(false)),
            Self::CSARule27H => (EnteringKing::Declare27, Some(true)),
            Self::TryRule => (EnteringKing::Try, None),
        })
    }
}
