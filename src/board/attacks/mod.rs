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
pub(crate) use steps::{neighbourhood, reach};

use super::{Bitboard, Color, Gait, Kind, Square};

/// The eight squares around `square`.
#[inline(always)]
pub(crate) fn ring(square: Square) -> Bitboard {
    reach(Color::Black, Gait::King, square)
}

/// The squares that a piece on `from` attacks, up to and including the first blockers.
#[inline(always)]
pub(crate) fn of(color: Color, kind: Kind, from: Square, occupied: Bitboard) -> Bitboard {
    let slides = match kind.gait() {
        Gait::Lance => lance(color, from, occupied),
        Gait::Bishop => bishop(from, occupied),
        Gait::Rook => rook(from, occupied),
        _ => Bitboard::EMPTY,
    };
    slides | steps(color, kind, from)
}

/// Some of a piece's attacks that nothing can block: all of them but a slider's.
#[inline(always)]
pub(crate) fn steps(color: Color, kind: Kind, from: Square) -> Bitboard {
    use Gait::{Gold, King, Knight, Pawn, Silver};
    // An unpromoted bishop has no gait that steps, so it is masked out below.
    const GAITS: [Gait; Kind::COUNT] =
        [Pawn, Pawn, Knight, Silver, Pawn, Pawn, Gold, King, Gold, Gold, Gold, Gold, King, King];
    let steps = reach(color, GAITS[kind as usize], from);
    if kind == Kind::Bishop { Bitboard::EMPTY } else { steps }
}

/// The squares that a piece on `from` attacks on an empty board.
#[inline(always)]
pub(crate) fn unblocked(color: Color, kind: Kind, from: Square) -> Bitboard {
    let second_gait = if kind.is_crowned() { Gait::King } else { kind.gait() };
    reach(color, kind.gait(), from) | reach(color, second_gait, from)
}
