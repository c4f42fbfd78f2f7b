//! Zobrist keys: the random numbers whose XOR is a position's hash.

use super::{Hand, Piece, Square};

/// 2^64 over the golden ratio. Multiplying by it spreads nearby numbers over all the bits.
pub(crate) const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output number `index`.
const fn random(index: u64) -> u64 {
    let z = index.wrapping_add(1).wrapping_mul(HASH_MULTIPLIER);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

const PIECE_SQUARES: usize = Piece::SLOTS * Square::COUNT;

pub(super) const WHITE_TO_MOVE: u64 = random(PIECE_SQUARES as u64);

#[inline(always)]
pub(super) fn piece_square(piece: Piece, square: Square) -> u64 {
    static KEYS: [u64; PIECE_SQUARES] = {
        let mut keys = [0; PIECE_SQUARES];
        let mut index = 0;
        while index < PIECE_SQUARES {
            keys[index] = random(index as u64);
            index += 1;
        }
        keys
    };
    KEYS[piece.index() * Square::COUNT + square.index()]
}

/// Hashing both hands afresh takes two multiplications, less than keeping a key up to date.
#[inline(always)]
pub(super) fn hands([black, white]: [Hand; 2]) -> u64 {
    let fold = |hand: Hand, multiplier: u64| {
        let product = u128::from(hand.bits()) * u128::from(multiplier);
        product as u64 ^ (product >> 64) as u64
    };
    fold(black, random(PIECE_SQUARES as u64 + 1) | 1)
        ^ fold(white, random(PIECE_SQUARES as u64 + 2) | 1)
}
