//! Straight lines between squares.

use crate::board::{Bitboard, Square};

/// A step in files and ranks. Entry `7 - n` is the opposite of entry `n`.
const DIRECTIONS: [(i8, i8); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The direction between squares that share no line; its ray is empty.
const UNALIGNED: u8 = 8;

/// The squares beyond `from` toward the edge, one `step` at a time.
pub(super) const fn walk(from: Square, step: (i8, i8)) -> u128 {
    match from.offset(step.0, step.1) {
        Some(next) => 1 << next.index() | walk(next, step),
        None => 0,
    }
}

static RAYS: [[Bitboard; 9]; Square::COUNT] = {
    let mut rays = [[Bitboard::EMPTY; 9]; Square::COUNT];
    count_up!(from < Square::COUNT => {
        count_up!(direction < 8 => {
            rays[from][direction] = Bitboard::new(walk(Square::from_index(from), DIRECTIONS[direction]));
        });
    });
    rays
};

static DIRECTION: [[u8; Square::COUNT]; Square::COUNT] = {
    let mut table = [[UNALIGNED; Square::COUNT]; Square::COUNT];
    count_up!(from < Square::COUNT => {
        count_up!(direction < 8 => {
            let mut ray = RAYS[from][direction].bits();
            while ray != 0 {
                table[from][ray.trailing_zeros() as usize] = direction as u8;
                ray &= ray - 1;
            }
        });
    });
    table
};

/// The squares from `from` (excluded) through `through` to the edge; empty if they share no line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    RAYS[from][usize::from(DIRECTION[from][through])]
}

/// The squares strictly between two others; empty if they share no line.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    ray(a, b) & ray(b, a)
}
