//! Which openings the engine is asked to play.

use crate::board::Handicap;

/// Each but `None` is the name of a plan in the repertoire.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Style {
    #[default]
    Any,
    StaticRook,
    RangingRook,
    Yagura,
    BishopExchange,
    DoubleWing,
    SidePawnCapture,
    Gangi,
    RightFourthFileRook,
    CentralRook,
    FourthFileRook,
    ThirdFileRook,
    OpposingRook,
    /// The search alone decides.
    None,
}

impl Style {
    /// The plan to begin from, for a player who has given `handicap`. A style needs a rook.
    pub(super) fn plan(self, handicap: Option<Handicap>) -> Option<&'static str> {
        use Handicap::*;
        Some(match (self, handicap) {
            (Self::None, _) => return None,
            (Self::Any, Some(Lance)) => "lance_handicap",
            (Self::Any, Some(Bishop)) => "bishop_handicap",
            (_, None | Some(Lance | RightLance | Bishop)) => self.into(),
            (_, Some(Rook | RookLance)) => "rook_handicap",
            (_, Some(TwoPieces | FourPieces)) => "two_piece_handicap",
            (_, Some(SixPieces)) => "six_piece_handicap",
            (_, Some(EightPieces)) => "eight_piece_handicap",
            (_, Some(TenPieces)) => "ten_piece_handicap",
        })
    }
}
