//! A pull toward the goal for a king that has entered.
//!
//! A network does not know which rules are in force, and most have seen few such endings. Left to
//! it, a won position drifts to the move limit, so each step toward a declaration earns a little.

use crate::board::{Color, Position, Square};
use crate::rules::{Declaration, EnteringKing, Rules, has_entered};

const PER_PIECE: i32 = 40;
const PER_POINT: i32 = 30;
/// Points count from this far short of a win; with fewer, a declaration is no plan.
const POINTS_IN_SIGHT: u32 = 18;
const PER_STEP_TO_TRY: i32 = 60;

/// The bonus for the side to move, less its opponent's.
#[inline(always)]
pub(super) fn progress(position: &Position, rules: &Rules) -> i32 {
    let us = position.side_to_move();
    let of =
        |color| if has_entered(position, color) { progress_of(position, rules, color) } else { 0 };
    of(us) - of(!us)
}

fn progress_of(position: &Position, rules: &Rules, color: Color) -> i32 {
    if let (EnteringKing::Try, Some(king)) = (rules.entering_king, position.king(color)) {
        let goal = Square::king_start(!color);
        let steps = king.file().abs_diff(goal.file()).max(king.rank().abs_diff(goal.rank()));
        return PER_STEP_TO_TRY * (5 - i32::from(steps));
    }
    let standing = rules.declaration(position, color);
    let Some(needed) = standing.points_to_win else { return 0 };
    let points = POINTS_IN_SIGHT.saturating_sub(needed.saturating_sub(standing.points)) as i32;
    let pieces = standing.pieces.min(Declaration::PIECES_NEEDED) as i32;
    PER_POINT * points + PER_PIECE * pieces * points / (POINTS_IN_SIGHT as i32 / 2)
}
