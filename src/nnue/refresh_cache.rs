//! The refresh cache (a "Finny table"): the last accumulator made with each king on each square.
//!
//! A king's move can change every feature of its perspective. But the next position of a search with
//! the king on that square is much like the last, so only the difference need be added.

use bytemuck::Zeroable;

use super::features::{BonaPiece, Indexer};
use super::kernel::simd::{Block, Simd};
use super::transformer::Transformer;
use crate::board::{Color, Position, Square};

#[derive(Default)]
pub(super) struct RefreshCache {
    positions: Vec<Option<Position>>,
    accumulators: Vec<Block>,
}

impl RefreshCache {
    /// Another game may have another set of pieces.
    pub(super) fn clear(&mut self) {
        self.positions.clear();
    }

    /// Makes `accumulator` that of `position`.
    #[inline(always)]
    pub(super) fn refresh(
        &mut self,
        simd: impl Simd,
        transformer: &Transformer,
        (position, perspective): (&Position, Color),
        accumulator: &mut [Block],
    ) {
        let blocks = accumulator.len();
        if self.positions.is_empty() {
            self.positions.resize(2 * Square::COUNT, None);
            self.accumulators.resize(2 * Square::COUNT * blocks, Zeroable::zeroed());
        }
        let entry = 2 * position.king_or_home(perspective).index() + perspective as usize;
        let cached = &mut self.accumulators[entry * blocks..][..blocks];
        match &self.positions[entry] {
            Some(last) => {
                let indexer = Indexer::new(transformer.features, position, perspective);
                let (removed, added) =
                    (BonaPiece::only_in(last, position), BonaPiece::only_in(position, last));
                transformer.apply(simd, indexer, [&removed, &added], (cached, accumulator));
            }
            None => transformer.refresh(simd, position, perspective, accumulator),
        }
        cached.copy_from_slice(accumulator);
        self.positions[entry] = Some(position.clone());
    }
}
