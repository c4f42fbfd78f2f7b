//! The signs that tell apart like pieces which can reach the same square.

use std::cmp::Ordering;

use crate::board::{Bitboard, Color, Piece, Square, attacks};

pub(super) type Board = [Option<Piece>; Square::COUNT];

/// Where such pieces stand as can reach `to`. As in print, a pinned piece counts.
pub(super) fn reaching(board: &Board, piece: Piece, to: Square) -> Vec<Square> {
    let occupied = Square::all().filter(|&square| board[square].is_some());
    let occupied = occupied.fold(Bitboard::EMPTY, |all, square| all | Bitboard::of(square));
    let origins = attacks::of(!piece.color(), piece.kind(), to, occupied);
    origins.into_iter().filter(|&from| board[from] == Some(piece)).collect()
}

/// The fewest signs that single out the piece on `from`.
pub(super) fn distinguish(board: &Board, piece: Piece, from: Square, to: Square) -> String {
    let us = piece.color();
    let mut rivals = reaching(board, piece, to);
    rivals.retain(|&rival| rival != from);
    let Some(&rival) = rivals.first() else { return String::new() };
    let (our_motion, our_side) = (motion(us, from, to), side(us, from, to));
    if rivals.iter().all(|&rival| motion(us, rival, to) != our_motion) {
        our_motion.into()
    } else if piece.kind().is_promoted_major() {
        // There are only two, and each is left or right of the other.
        side(us, from, rival).into()
    } else if rivals.iter().all(|&rival| side(us, rival, to) != our_side) || our_side == '直' {
        our_side.into()
    } else {
        format!("{our_side}{our_motion}")
    }
}

/// Keeps those of `origins` that `signs` can mean.
pub(super) fn narrow(origins: &mut Vec<Square>, signs: &str, us: Color, to: Square) {
    for sign in signs.chars() {
        origins.retain(|&from| match sign {
            '直' => side(us, from, to) == '直' && motion(us, from, to) == '上',
            '行' | '入' => motion(us, from, to) == '上',
            '左' | '右' => true,
            _ => motion(us, from, to) == sign,
        });
    }
    let file = |from: &Square| from.seen_by(us).file();
    let files = origins.iter().map(file);
    let outermost = if signs.contains('左') { files.max() } else { files.min() };
    if signs.contains(['左', '右']) {
        origins.retain(|from| Some(file(from)) == outermost);
    }
}

fn motion(us: Color, from: Square, to: Square) -> char {
    match from.seen_by(us).rank().cmp(&to.seen_by(us).rank()) {
        Ordering::Greater => '上',
        Ordering::Equal => '寄',
        Ordering::Less => '引',
    }
}

fn side(us: Color, from: Square, of: Square) -> char {
    match from.seen_by(us).file().cmp(&of.seen_by(us).file()) {
        Ordering::Greater => '左',
        Ordering::Equal => '直',
        Ordering::Less => '右',
    }
}
