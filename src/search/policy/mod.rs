//! The policy: a small network that tells how likely each move is to be the one that a node needs.
//!
//! Drops make moves so many that histories never learn most of them. The policy knows from
//! self-play what forks, interpositions and attacks on a king look like, before any is searched.

mod features;
mod group;
mod masks;

#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable, must_cast};

pub(crate) use self::features::Features;
use self::group::PIECES;
pub(crate) use self::group::{FEATURES, piece_number};
use crate::board::{Bitboard, Kind, Move, Position, Square, Threats};
use crate::nnue::kernel::simd::{CacheLine, Simd};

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
    /// How it was made, in ASCII and padded with spaces.
    pub(crate) description: [u8; 256],
}

/// Trained on the engine's own games, by `train-policy`.
pub(crate) static BUILT_IN: Weights = must_cast(*include_bytes!("built_in.bin"));

/// A number for each hidden neuron.
type Neurons = [i8; WIDTH];

/// The policy in one position.
pub(crate) struct Policy<'a> {
    weights: &'a Weights,
    features: Features<'a>,
    head: usize,
    position_sums: Neurons,
}

/// What the moves of one piece share, promoting or not.
pub(crate) struct PiecePolicy {
    number: usize,
    sums: Neurons,
    /// The mover's output weights, and the head's.
    outputs: CacheLine,
    bias: i32,
}

impl<'a> Policy<'a> {
    #[inline(always)]
    pub(crate) fn new(weights: &'a Weights, threats: &Threats<'a>, situation: Situation) -> Self {
        let features = Features::new(threats, situation.last_move);
        let needed = situation.needed_gain.unwrap_or(i32::MIN);
        let head = GAINS[1..].iter().map(|&gain| usize::from(gain <= needed)).sum();
        let position_sums = weights.add_rows([0; WIDTH], features.of_position);
        Self { weights, features, head, position_sums }
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> &'a Position {
        self.features.position
    }

    /// For the quiet moves that have the origin of `mv` and land a `kind`.
    #[inline(always)]
    pub(crate) fn of_piece(&self, simd: impl Simd, kind: Kind, mv: Move) -> PiecePolicy {
        self.of_mover(simd, kind, mv, false)
    }

    /// That of the move of `piece` to `to`, from where it attacks `attacked`.
    #[inline(always)]
    pub(crate) fn prior(
        &self,
        simd: impl Simd,
        piece: &PiecePolicy,
        to: Square,
        attacked: Bitboard,
    ) -> Prior {
        let features = self.features.of_move(simd, piece.number, to, attacked);
        let mut hidden = self.weights.add_rows(piece.sums, features);
        for neuron in &mut hidden {
            *neuron = (*neuron).max(0);
        }
        let twice = simd.join(must_cast(hidden), must_cast(hidden));
        let products: [i32; 16] =
            must_cast(simd.dot(simd.splat(0), twice, simd.load(&piece.outputs)));
        let output: i32 = products.iter().sum();
        let prior = (output >> (ROW_ONE * OUTPUT_ONE / Prior::ONE).ilog2()) + piece.bias;
        Prior(prior.clamp(i8::MIN.into(), i8::MAX.into()) as i8)
    }

    #[inline(always)]
    pub(crate) fn prior_of_capture(&self, simd: impl Simd, mv: Move) -> Prior {
        let kind = self.position().kind_after(mv);
        let mut piece = self.of_mover(simd, kind, mv, true);
        piece.sums = self.weights.add_rows(piece.sums, self.features.of_capture(kind, mv));
        self.prior(simd, &piece, mv.to(), self.features.attacks(kind, mv.to()))
    }

    /// That of any one move. The search shares work between moves instead.
    #[cfg(any(test, feature = "tune"))]
    pub(crate) fn prior_of(&self, kernel: crate::nnue::Kernel, mv: Move) -> Prior {
        let kind = self.position().kind_after(mv);
        let attacked = self.features.attacks(kind, mv.to());
        crate::nnue::kernel::with_simd!(kernel, |simd| match self.position().piece_at(mv.to()) {
            Some(_) => self.prior_of_capture(simd, mv),
            None => self.prior(simd, &self.of_piece(simd, kind, mv), mv.to(), attacked),
        })
    }

    #[inline(always)]
    fn of_mover(&self, simd: impl Simd, kind: Kind, mv: Move, captures: bool) -> PiecePolicy {
        let Weights { movers, heads, biases, .. } = self.weights;
        PiecePolicy {
            number: piece_number(kind, mv),
            sums: self.weights.add_rows(self.position_sums, self.features.of_piece(simd, kind, mv)),
            outputs: must_cast([movers[mover(kind, mv, captures)], heads[self.head]]),
            bias: biases[self.head].into(),
        }
    }
}

impl Weights {
    #[inline(always)]
    fn add_rows<const N: usize>(&self, mut sums: Neurons, features: [usize; N]) -> Neurons {
        for feature in features {
            let row = self.rows[feature];
            for neuron in 0..WIDTH {
                sums[neuron] = sums[neuron].saturating_add(row[neuron]);
            }
        }
        sums
    }
}
