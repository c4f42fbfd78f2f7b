//! The conditions of an entering-king declaration (nyūgyoku sengen), as one checklist.

use super::Outcome;
use crate::board::Color;

/// What a declaration asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    KingInCamp,
    NotInCheck,
    PiecesInCamp,
    AllowedByRules,
    PointsToWin,
    PointsToDraw,
    BeforeLimit,
}

/// One line of the checklist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub(crate) requirement: Requirement,
    /// For pieces and points.
    pub(crate) amount: Option<Amount>,
    pub(crate) is_met: bool,
}

/// How many pieces or points a side has, and how many it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) has: u32,
    pub(crate) needs: u32,
}

/// Where one side stands on each condition of a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// Whether its king is in the enemy camp.
    pub king_entered: bool,
    /// Whether it is in check.
    pub in_check: bool,
    /// Whether plies are left. A run of checks may extend a game, but not the time for declaring.
    pub before_limit: bool,
    /// How many of its other pieces are in the enemy camp.
    pub pieces: u32,
    /// Its points in the enemy camp and in hand, `credit` included.
    pub points: u32,
    /// The points that it is credited for a handicap.
    pub credit: u32,
    /// The points that win; `None` where the rules have no declaration.
    pub points_to_win: Option<u32>,
    /// The points that draw, under the 24-point rule.
    pub points_to_draw: Option<u32>,
    /// The side that would declare.
    pub color: Color,
}

impl Declaration {
    /// How many pieces must be in the enemy camp beside the king.
    pub const PIECES_NEEDED: u32 = 10;

    /// What declaring would bring; `None` if it would fail.
    pub fn outcome(&self) -> Option<Outcome> {
        use Requirement::*;
        let meets = |requirement| self.condition(requirement).is_some_and(|it| it.is_met);
        if !(meets(KingInCamp) && meets(NotInCheck) && meets(PiecesInCamp) && meets(BeforeLimit)) {
            None
        } else if meets(PointsToWin) {
            Some(Outcome::Win(self.color))
        } else {
            meets(PointsToDraw).then_some(Outcome::Draw)
        }
    }

    /// The conditions to show to a player. Two of them go without saying until they are missed.
    pub(crate) fn checklist(&self) -> impl Iterator<Item = Condition> {
        use Requirement::*;
        [
            KingInCamp,
            NotInCheck,
            PiecesInCamp,
            AllowedByRules,
            PointsToWin,
            PointsToDraw,
            BeforeLimit,
        ]
        .into_iter()
        .filter_map(|requirement| self.condition(requirement))
        .filter(|it| !(it.is_met && matches!(it.requirement, AllowedByRules | BeforeLimit)))
    }

    /// `None` for a number of points that the rules do not have.
    #[inline(always)]
    fn condition(&self, requirement: Requirement) -> Option<Condition> {
        let fact = |is_met| Condition { requirement, amount: None, is_met };
        let count =
            |has, needs| Condition { amount: Some(Amount { has, needs }), ..fact(has >= needs) };
        Some(match requirement {
            Requirement::KingInCamp => fact(self.king_entered),
            Requirement::NotInCheck => fact(!self.in_check),
            Requirement::PiecesInCamp => count(self.pieces, Self::PIECES_NEEDED),
            Requirement::AllowedByRules => fact(self.points_to_win.is_some()),
            Requirement::PointsToWin => count(self.points, self.points_to_win?),
            Requirement::PointsToDraw => count(self.points, self.points_to_draw?),
            Requirement::BeforeLimit => fact(self.before_limit),
        })
    }
}
