//! The rules that differ between events, and five common sets of them.

use crate::board::{Color, ParseNameError, Position};

/// A named set of [`Rules`]. It reads and displays in lower case: `csa`, `amateur27`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseNameError, parse_err_fn = ParseNameError::new)]
#[non_exhaustive]
pub enum Preset {
    /// Computer events: the 27-point declaration and 512 plies.
    #[default]
    Csa,
    /// Professional play: the 24-point declaration and count, and 500 plies extended by checks.
    Jsa,
    /// Amateur events: the 27-point declaration and count, and 500 plies.
    Amateur27,
    /// Online play: 27 points win by themselves once both kings have entered; 500 plies.
    Auto27,
    /// The try rule in place of declarations; 500 plies.
    Try,
}

/// How a king that has entered the enemy camp (nyūgyoku) can end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EnteringKing {
    /// It cannot: every declaration fails.
    None,
    /// A declaration wins with 31 points and draws with 24 to 30.
    Declare24,
    /// A declaration wins with 28 points for Black and 27 for White.
    Declare27,
    /// A king wins on reaching the other king's starting square. Declarations fail.
    Try,
}

/// How all pieces are counted when the players agree on an impasse (jishōgi).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgreedCount {
    /// A side under 24 points loses; otherwise the game is drawn.
    Points24,
    /// The side with more points wins; [`Tie`] settles 27-27.
    Points27,
}

/// What an agreed count of 27-27 means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tie {
    /// White wins.
    White,
    /// The game is drawn, and usually replayed.
    Draw,
}

/// What ends a game besides mate, fouls, resignation and repetition, which always do.
///
/// Start from a [`Preset`] and change what differs. Its serde form is that of `match.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// The declaration or try rule.
    pub entering_king: EnteringKing,
    /// Whether the points of pieces missing from the set count for White.
    pub handicap_credit: bool,
    /// How an agreed impasse is counted, if the players may agree on one.
    pub agreed_count: Option<AgreedCount>,
    /// What an agreed count of 27-27 means.
    pub tie: Tie,
    /// Whether 28 points for Black or 27 for White win by themselves once both kings have entered.
    pub automatic_win: bool,
    /// The number of plies after which the game is drawn.
    pub move_limit: Option<u32>,
    /// Whether a check on the limit's last ply lets play go on until that run of checks breaks.
    pub checks_extend_limit: bool,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Whether events with these rules play a drawn game again (sashinaoshi).
    pub(crate) fn replays_draws(self) -> bool {
        matches!(self, Self::Jsa | Self::Amateur27)
    }

    /// The rules that the name stands for.
    pub fn rules(self) -> Rules {
        let common = Rules {
            entering_king: EnteringKing::Declare27,
            handicap_credit: true,
            agreed_count: None,
            tie: Tie::White,
            automatic_win: false,
            move_limit: Some(500),
            checks_extend_limit: false,
        };
        match self {
            Self::Csa => Rules { move_limit: Some(512), ..common },
            Self::Jsa => Rules {
                entering_king: EnteringKing::Declare24,
                agreed_count: Some(AgreedCount::Points24),
                checks_extend_limit: true,
                ..common
            },
            Self::Amateur27 => Rules { agreed_count: Some(AgreedCount::Points27), ..common },
            Self::Auto27 => Rules { automatic_win: true, ..common },
            Self::Try => Rules { entering_king: EnteringKing::Try, ..common },
        }
    }
}

impl Rules {
    /// How many more plies the move limit allows.
    #[inline(always)]
    pub fn plies_left(&self, position: &Position) -> Option<u32> {
        self.move_limit.map(|limit| limit.saturating_sub(position.plies()))
    }

    /// The rules as they bear on a mate from `position`. The move limit does not: it is a bound on
    /// the length. With one king it is a composed problem, in which nobody wins by entering.
    pub(crate) fn for_mate_problem(self, position: &Position) -> Self {
        let rules = Self { move_limit: None, ..self };
        if Color::ALL.iter().all(|&color| position.king(color).is_some()) {
            return rules;
        }
        Self { entering_king: EnteringKing::None, automatic_win: false, ..rules }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Preset::default().rules()
    }
}
