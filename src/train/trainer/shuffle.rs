//! One epoch's batches, from data of any size in a fixed amount of memory.
//!
//! The blocks are shuffled and read a buffer at a time, and then the buffer is shuffled.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::blocks::Block;
use super::dataset::{Dataset, Example};

/// The shuffle buffer holds about so many examples, at 48 bytes each.
pub(super) const BUFFER_EXAMPLES: u64 = 1 << 21;

pub(super) struct Batches<'a> {
    data: &'a Dataset,
    /// The blocks of each buffer that is still to come, last first, with the seed that shuffles it.
    buffers: Vec<(Vec<Block>, u64)>,
    /// Each example with whether to mirror it. They are taken from the end.
    buffer: Vec<(Example, bool)>,
}

impl<'a> Batches<'a> {
    pub(super) fn new(data: &'a Dataset, seed: u64, buffer_examples: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut blocks = data.training.0.clone();
        blocks.shuffle(&mut rng);
        // Buffers of equal size, since a small last one would hold too few games to mix.
        let count = data.training.examples().div_ceil(buffer_examples).max(1);
        let shares = blocks.chunks(blocks.len().div_ceil(count as usize).max(1));
        let buffers = shares.map(|blocks| (blocks.to_vec(), rng.random())).collect();
        Self { data, buffers, buffer: Vec::new() }
    }

    /// Passes over the first `count` examples, reading no buffer that lies wholly among them.
    pub(super) fn skip(&mut self, mut count: u64) -> anyhow::Result<()> {
        while let Some((blocks, _)) = self.buffers.last() {
            let examples = blocks.iter().map(|block| block.examples).sum();
            if count < examples {
                self.refill()?;
                self.buffer.truncate((examples - count) as usize);
                break;
            }
            count -= examples;
            self.buffers.pop();
        }
        Ok(())
    }

    /// The next `size` examples, or as many as are left.
    pub(super) fn next(&mut self, size: usize) -> anyhow::Result<Vec<(Example, bool)>> {
        let mut batch = Vec::new();
        while batch.len() < size && (!self.buffer.is_empty() || self.refill()?) {
            let kept = self.buffer.len().saturating_sub(size - batch.len());
            batch.extend(self.buffer.drain(kept..).rev());
        }
        Ok(batch)
    }

    /// Whether there was another buffer to read.
    fn refill(&mut self) -> anyhow::Result<bool> {
        let Some((blocks, seed)) = self.buffers.pop() else { return Ok(false) };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.buffer.reserve_exact(blocks.iter().map(|block| block.examples as usize).sum());
        self.data.for_each_block(&blocks, |examples| {
            self.buffer.extend(examples.into_iter().map(|example| (example, rng.random::<bool>())));
        })?;
        self.buffer.shuffle(&mut rng);
        Ok(true)
    }
}
