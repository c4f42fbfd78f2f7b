//! The engine's options: their names, defaults and ranges.

use std::num::NonZeroU16;

use super::setting::{Check, Combo, FileName, Setting, Spin, Unset};
use super::shelf::NO_BOOK;
use crate::nnue::Evaluator;
use crate::rules::{Preset, Rules};
use crate::search::FULL_STRENGTH;
use crate::system::resources::MAX_THREADS;
use crate::usi::protocol::{EnteringKingRule, OptionSpec};

pub(super) const DEFAULT_HASH_MB: usize = 256;

/// The `ResignValue` at which the engine never resigns while it can move.
pub(super) const NEVER_RESIGN: i32 = 99_999;

/// Frontends keep a spin in a 32-bit integer.
const LARGEST_SPIN: u64 = i32::MAX as u64;

const LARGEST_SCALE: NonZeroU16 = NonZeroU16::new(128).unwrap();

pub(super) struct Options {
    pub(super) hash_mb: Spin<usize>,
    pub(super) threads: Spin<usize>,
    pub(super) ponder: Unset,
    pub(super) multi_pv: Spin<usize>,
    preset: Combo<Preset>,
    entering_king: Combo<EnteringKingRule>,
    /// 0 for no limit, and -1 for the preset's.
    move_limit: Spin<i32>,
    /// Indexed by the engine's colour.
    pub(super) draw_value: [Spin<i32>; 2],
    pub(super) resign_value: Spin<i32>,
    pub(super) delay_ms: Spin<u64>,
    /// 0 for none.
    pub(super) depth_limit: Spin<u32>,
    /// 0 for none.
    pub(super) nodes_limit: Spin<u64>,
    /// Empty for the built-in network.
    pub(super) eval_dir: String,
    pub(super) eval_scale: Spin<NonZeroU16>,
    pub(super) pv_interval_ms: Spin<u64>,
    pub(super) consideration_mode: Check,
    pub(super) shows_bounds: Check,
    pub(super) level: Spin<u8>,
    pub(super) varied_moves: Spin<usize>,
    pub(super) book: BookOptions,
    pub(super) mate_shortest: Check,
    pub(super) mate_ignores_futile_drops: Check,
}

pub(super) struct BookOptions {
    pub(super) is_used: Check,
    pub(super) folder: String,
    pub(super) file: FileName,
    /// The last move number that is looked up.
    pub(super) moves: Spin<u32>,
    /// How far a move may score below the best.
    pub(super) slack: Spin<i32>,
    /// Indexed by the engine's colour.
    pub(super) least_score: [Spin<i32>; 2],
    pub(super) least_depth: Spin<u32>,
    pub(super) weighs_counts: Check,
}

/// Why a `setoption` changed nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum OptionError {
    #[error("ignoring the unknown option '{0:.40}'")]
    Unknown(String),
    #[error("{name} takes {expected}, so '{value:.40}' is ignored")]
    Value { name: &'static str, expected: String, value: String },
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_mb: Spin::new(DEFAULT_HASH_MB, 1..=1 << 20),
            threads: Spin::new(1, 1..=MAX_THREADS.into()),
            ponder: Unset(None),
            multi_pv: Spin::new(1, 1..=600),
            preset: Combo(Preset::default()),
            entering_king: Combo(EnteringKingRule::Preset),
            move_limit: Spin::new(-1, -1..=100_000),
            draw_value: [0; 2].map(|value| Spin::new(value, -30_000..=30_000)),
            resign_value: Spin::new(NEVER_RESIGN, 0..=NEVER_RESIGN),
            delay_ms: Spin::new(50, 0..=10_000),
            depth_limit: Spin::new(0, 0..=LARGEST_SPIN as u32),
            nodes_limit: Spin::new(0, 0..=LARGEST_SPIN),
            eval_dir: String::new(),
            eval_scale: Spin::new(Evaluator::DEFAULT_SCALE, NonZeroU16::MIN..=LARGEST_SCALE),
            pv_interval_ms: Spin::new(300, 0..=100_000_000),
            consideration_mode: Check(false),
            shows_bounds: Check(false),
            level: Spin::new(FULL_STRENGTH, 1..=FULL_STRENGTH),
            varied_moves: Spin::new(12, 0..=100),
            book: BookOptions {
                is_used: Check(true),
                folder: "book".to_owned(),
                file: FileName(NO_BOOK.to_owned()),
                moves: Spin::new(200, 0..=10_000),
                slack: Spin::new(30, 0..=99_999),
                least_score: [-99_999; 2].map(|value| Spin::new(value, -99_999..=99_999)),
                least_depth: Spin::new(0, 0..=99_999),
                weighs_counts: Check(true),
            },
            mate_shortest: Check(true),
            mate_ignores_futile_drops: Check(false),
        }
    }
}

impl Options {
    fn settings(&mut self) -> Vec<(&'static str, &mut dyn Setting)> {
        let [draw_value_black, draw_value_white] = &mut self.draw_value;
        let [least_score_black, least_score_white] = &mut self.book.least_score;
        vec![
            ("USI_Hash", &mut self.hash_mb),
            ("Threads", &mut self.threads),
            ("USI_Ponder", &mut self.ponder),
            ("MultiPV", &mut self.multi_pv),
            ("Level", &mut self.level),
            ("Rules", &mut self.preset),
            ("EnteringKingRule", &mut self.entering_king),
            ("MaxMovesToDraw", &mut self.move_limit),
            ("DrawValueBlack", draw_value_black),
            ("DrawValueWhite", draw_value_white),
            ("ResignValue", &mut self.resign_value),
            ("NetworkDelay", &mut self.delay_ms),
            ("DepthLimit", &mut self.depth_limit),
            ("NodesLimit", &mut self.nodes_limit),
            ("EvalDir", &mut self.eval_dir),
            ("FV_SCALE", &mut self.eval_scale),
            ("PvInterval", &mut self.pv_interval_ms),
            ("ConsiderationMode", &mut self.consideration_mode),
            ("OutputFailLHPV", &mut self.shows_bounds),
            ("VariedOpeningMoves", &mut self.varied_moves),
            ("USI_OwnBook", &mut self.book.is_used),
            ("BookDir", &mut self.book.folder),
            ("BookFile", &mut self.book.file),
            ("BookMoves", &mut self.book.moves),
            ("BookEvalDiff", &mut self.book.slack),
            ("BookEvalBlackLimit", least_score_black),
            ("BookEvalWhiteLimit", least_score_white),
            ("BookDepthLimit", &mut self.book.least_depth),
            ("ConsiderBookMoveCount", &mut self.book.weighs_counts),
            ("MateShortest", &mut self.mate_shortest),
            ("MateIgnoreFutileDrops", &mut self.mate_ignores_futile_drops),
        ]
    }

    pub(super) fn specs() -> Vec<OptionSpec> {
        Self::default().settings().iter().map(|(name, setting)| setting.spec(name)).collect()
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let known = self.settings().into_iter().find(|known| known.0.eq_ignore_ascii_case(name));
        let (name, setting) = known.ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
        setting.set(value).map_err(|expected| OptionError::Value {
            name,
            expected,
            value: value.to_owned(),
        })
    }

    /// The preset with its overrides. They are combined only here, so their order cannot matter.
    pub(super) fn rules(&self) -> Rules {
        let mut rules = self.preset.0.rules();
        if let Ok(limit) = u32::try_from(self.move_limit.value) {
            rules.move_limit = (limit > 0).then_some(limit);
        }
        self.entering_king.0.applied_to(rules)
    }
}
