//! Where pieces attack, from tables that the compiler builds.

/// A `for` over `0..end`, which constant code cannot write yet.
macro_rules! count_up {
    ($index:ident < $end:expr => $body:block) => {{
        let mut $index = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    }};
}

mod rays;
mod sliders;
mod steps;

pub(crate) use rays::{between, ray};
pub(crate) use sliders::{along_file, along_rank, bishop, lance, rook};
pub(crate) use steps::{neighbourhood, reach, ring_snipers, steps};

use super::{Bitboard, Color, Kind, Movement, Square};

/// The eight squares around `square`.
#[inline(always)]
pub(crate) fn ring(square: Square) -> Bitboard {
    reach(Color::Black, Movement::King, square)
}

/// The squares that a piece on `from` attacks, up to and including the first blockers.
#[inline(always)]
pub(crate) fn of(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    let steps = steps(color, kind, from);
    match kind {
        Kind::Lance => lance(color, from, occupied),
        Kind::Bishop | Kind::Horse => bishop(from, occupied) | steps,
        Kind::Rook | Kind::Dragon => rook(from, occupied) | steps,
        _ => steps,
    }
}

/// The squares that a piece on `from` attacks on an empty board.
#[inline(always)]
pub(crate) fn pseudo(color: Color, kind: Kind, from: Square) -> Bitboard {
    let second_movement = if kind.is_promoted_major() { Movement::King } else { kind.movement() };
    reach(color, kind.movement(), from) | reach(color, second_movement, from)
}
