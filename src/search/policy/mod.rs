//! The policy: a small network that tells how likely each move is to be the one that a node needs.
//!
//! Drops make moves so many that histories never learn most of them. The policy knows from
//! self-play what forks, interpositions and attacks on a king look like, before any is searched.

mod features;
mod group;

#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable, must_cast};
use wide::{i8x32, i16x16};

pub(crate) use self::features::Features;
pub(crate) use self::group::FEATURES;
use self::group::{PIECES, piece_number};
use crate::board::{Kind, Move, Square, Threats};

/// The neurons of the one hidden layer: a vector of bytes.
pub(crate) const WIDTH: usize = 32;
/// The number that stands for 1 in a row, and in an output weight.
pub(crate) const ROW_ONE: i32 = 16;
pub(crate) const OUTPUT_ONE: i32 = 64;
/// The policy has a head for each: the chance that a move is best, and gains so much on the static eval.
pub(crate) const GAINS: [i32; HEADS] = [i32::MIN, -25, 40, 100, 180, 290, 450, 750];
pub(crate) const HEADS: usize = 8;
/// Each piece reads the hidden layer in its own way, and in another when it captures.
pub(crate) const MOVERS: usize = 2 * PIECES;

/// The number, below [`MOVERS`], of the `kind` that lands by `mv`.
#[inline(always)]
pub(crate) fn mover(kind: Kind, mv: Move, captures: bool) -> usize {
    piece_number(kind, mv) + PIECES * usize::from(captures)
}

/// A move's chance as log-odds, in 16ths, from zero for one in a hundred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Prior(pub(crate) i8);

impl Prior {
    pub(crate) const ONE: i32 = 16;
}

/// What the policy is told beside the position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Situation {
    pub(crate) last_move: Option<LastMove>,
    /// How far a move must lift the static eval, if there is one.
    pub(crate) needed_gain: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LastMove {
    pub(crate) to: Square,
    pub(crate) captured: bool,
}

/// As the file holds them. An output weight is the sum of the mover's and the head's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Weights {
    pub(crate) rows: [[i8; WIDTH]; FEATURES],
    pub(crate) movers: [[i8; WIDTH]; MOVERS],
    pub(crate) heads: [[i8; WIDTH]; HEADS],
    /// A prior for each head, and padding.
    pub(crate) biases: [i8; WIDTH],
}

/// Trained on the engine's own games, by `train-policy`.
pub(super) static BUILT_IN: Weights = must_cast(*include_bytes!("built_in.bin"));

/// The policy in one position.
pub(crate) struct Policy<'a> {
    weights: &'a Weights,
    features: Features<'a>,
    head: usize,
    position_sums: i8x32,
}

/// What the moves of one piece share, promoting or not.
pub(crate) struct PiecePolicy {
    kind: Kind,
    sums: i8x32,
    /// For the even neurons and the odd ones.
    outputs: [i16x16; 2],
}

impl<'a> Policy<'a> {
    #[inline(always)]
    pub(crate) fn new(weights: &'a Weights, threats: &Threats<'a>, situation: Situation) -> Self {
        let features = Features::new(threats, situation.last_move);
        let needed = situation.needed_gain.unwrap_or(i32::MIN);
        let head = GAINS[1..].iter().map(|&gain| usize::from(gain <= needed)).sum();
        let position_sums = weights.add_rows(i8x32::ZERO, features.of_position);
        Self { weights, features, head, position_sums }
    }

    /// For the quiet moves that have the origin of `mv` and land a `kind`.
    #[inline(always)]
    pub(crate) fn of_piece(&self, kind: Kind, mv: Move) -> PiecePolicy {
        self.of_mover(kind, mv, false)
    }

    /// `mv` is a move of `piece`, and lands on `to`.
    #[inline(always)]
    pub(crate) fn prior(&self, piece: &PiecePolicy, mv: Move, to: Square) -> Prior {
        let sums = self.weights.add_rows(piece.sums, self.features.of_move(piece.kind, mv, to));
        let hidden: i16x16 = must_cast(sums.max(i8x32::ZERO));
        let (even, odd) = (hidden & i16x16::splat(0xff), hidden >> 8_u32);
        let output = (even.dot(piece.outputs[0]) + odd.dot(piece.outputs[1])).reduce_add();
        let prior = output.div_euclid(ROW_ONE * OUTPUT_ONE / Prior::ONE)
            + i32::from(self.weights.biases[self.head]);
        Prior(prior.clamp(i8::MIN.into(), i8::MAX.into()) as i8)
    }

    #[inline(always)]
    pub(crate) fn prior_of_capture(&self, kind: Kind, mv: Move) -> Prior {
        let mut piece = self.of_mover(kind, mv, true);
        piece.sums = self.weights.add_rows(piece.sums, self.features.of_capture(kind, mv));
        self.prior(&piece, mv, mv.to())
    }

    #[inline(always)]
    fn of_mover(&self, kind: Kind, mv: Move, captures: bool) -> PiecePolicy {
        let sums = self.weights.add_rows(self.position_sums, self.features.of_piece(kind, mv));
        let [a, b] = widen(self.weights.movers[mover(kind, mv, captures)]);
        let [c, d] = widen(self.weights.heads[self.head]);
        PiecePolicy { kind, sums, outputs: [a + c, b + d] }
    }
}

/// The even bytes and the odd ones.
#[inline(always)]
fn widen(bytes: [i8; WIDTH]) -> [i16x16; 2] {
    let pairs: i16x16 = must_cast(bytes);
    [(pairs << 8_u32) >> 8_u32, pairs >> 8_u32]
}

impl Weights {
    #[inline(always)]
    fn add_rows<const N: usize>(&self, sums: i8x32, features: [usize; N]) -> i8x32 {
        let mut sums = sums.to_array();
        for feature in features {
            let row = self.rows[feature];
            for neuron in 0..WIDTH {
                sums[neuron] = sums[neuron].saturating_add(row[neuron]);
            }
        }
        sums.into()
    }
}
