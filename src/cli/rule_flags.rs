//! `--rules` and the flags that override a preset.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ValueEnum};
use strum::VariantNames;

use super::unused_flags;
use crate::record::StatedRules;
use crate::rules::{AgreedCount, EnteringKing, Preset, Rules, Tie};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The rule preset [default: csa]
    #[arg(
        long = "rules",
        value_name = "PRESET",
        value_parser = PossibleValuesParser::new(Preset::VARIANTS).try_map(|name| name.parse::<Preset>()),
    )]
    preset: Option<Preset>,
    /// Draw after this many plies, or never if 0 [default: the preset's]
    #[arg(long, value_name = "PLIES")]
    max_moves: Option<u32>,
    /// How an entered king wins [default: the preset's]
    #[arg(long, value_name = "RULE")]
    declaration: Option<DeclarationFlag>,
    /// What an agreed count of 27-27 means [default: white]
    #[arg(long, value_name = "RESULT")]
    tie: Option<TieFlag>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DeclarationFlag {
    #[value(name = "27")]
    Points27,
    #[value(name = "24")]
    Points24,
    Try,
    None,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum TieFlag {
    White,
    Draw,
}

impl RuleFlags {
    /// The help of `--rules` in a subcommand that follows the rules which a record states.
    pub(super) fn help_for_records(preset: Arg) -> Arg {
        preset.help("The rule preset [default: csa, unless a record states its rules]")
    }

    pub(super) fn preset(&self) -> Preset {
        self.preset.unwrap_or_default()
    }

    pub(super) fn rules(&self) -> Rules {
        self.stated().rules()
    }

    /// For a subcommand in which no game ends in an agreed count.
    pub(super) fn warn_of_tie(&self) {
        if self.tie.is_some() {
            unused_flags::warn("tie", "here, since only a game record can end in an agreed count");
        }
    }

    /// For a subcommand that has judged records, given each agreed count that their rules had.
    pub(super) fn warn_of_tie_under(&self, counts: impl IntoIterator<Item = AgreedCount>) {
        if self.tie.is_some() && !counts.into_iter().any(|it| it == AgreedCount::Points27) {
            unused_flags::warn("tie", "unless the rules have a 27-point count, as amateur27 does");
        }
    }

    /// Only what the flags say, for where a record has a say too.
    pub(super) fn stated(&self) -> StatedRules {
        let entering_king = self.declaration.map(|flag| match flag {
            DeclarationFlag::Points27 => EnteringKing::Declare27,
            DeclarationFlag::Points24 => EnteringKing::Declare24,
            DeclarationFlag::Try => EnteringKing::Try,
            DeclarationFlag::None => EnteringKing::None,
        });
        let tie = self.tie.map(|flag| match flag {
            TieFlag::White => Tie::White,
            TieFlag::Draw => Tie::Draw,
        });
        StatedRules { preset: self.preset, move_limit: self.max_moves, entering_king, tie }
    }
}
