//! An eval bonus for an entered king's progress toward a declaration or try.
//!
//! A network does not know which rules are in force, and most have seen few such endings. Left to
//! it, a won position drifts to the move limit, so each step toward a declaration earns a little.

use super::params;
use crate::board::{Bitboard, Color, Position, Square};
use crate::rules::{Declaration, EnteringKing, Rules, has_entered, pieces_in};

/// The bonus for the side to move, less its opponent's.
#[inline(always)]
pub(super) fn bonus(position: &Position, rules: &Rules) -> i32 {
    let us = position.side_to_move();
    let of =
        |color| if has_entered(position, color) { bonus_of(position, rules, color) } else { 0 };
    of(us) - of(!us)
}

/// Whether `color` has its king and enough pieces in the enemy camp to declare. No static eval knows that it may.
#[inline(always)]
pub(super) fn threatens_to_declare(position: &Position, color: Color) -> bool {
    has_entered(position, color)
        && pieces_in(position, color, Bitboard::zone(color)).len() >= Declaration::PIECES_NEEDED
}

fn bonus_of(position: &Position, rules: &Rules, color: Color) -> i32 {
    if let (EnteringKing::Try, Some(king)) = (rules.entering_king, position.king(color)) {
        let goal = Square::king_start(!color);
        let steps = king.file().abs_diff(goal.file()).max(king.rank().abs_diff(goal.rank()));
        return params::try_per_step() * (5 - i32::from(steps));
    }
    let declaration = rules.declaration(position, color);
    let Some(needed) = declaration.points_to_win else { return 0 };
    let range = params::entering_point_range();
    let points = (range - needed.saturating_sub(declaration.points) as i32).max(0);
    let pieces = declaration.pieces.min(Declaration::PIECES_NEEDED) as i32;
    params::entering_per_point() * points
        + params::entering_per_piece() * pieces * points / (range / 2)
}
