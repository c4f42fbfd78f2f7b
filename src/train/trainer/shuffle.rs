//! One epoch's batches, from data of any size in a fixed amount of memory.
//!
//! The blocks are shuffled and read a buffer at a time, and then the buffer is shuffled. With the
//! shuffle that made the blocks, that spreads each game over the epoch. A game's targets share
//! their noise, which a network learns by heart if it meets them close together.

use std::io;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::examples::{Example, Examples};

/// The shuffle buffer holds about so many examples, at 48 bytes each.
pub(super) const BUFFER_EXAMPLES: u64 = 1 << 21;

pub(super) struct Batches<'a> {
    examples: &'a Examples,
    /// The blocks of each buffer that is still to come, last first, with the seed that shuffles it.
    buffers: Vec<(Vec<u64>, u64)>,
    /// Each example with whether to mirror it. They are taken from the end.
    buffer: Vec<(Example, bool)>,
}

impl<'a> Batches<'a> {
    pub(super) fn new(examples: &'a Examples, seed: u64, buffer_examples: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut blocks: Vec<_> = examples.blocks().collect();
        blocks.shuffle(&mut rng);
        // Buffers of equal size, since a small last one would hold too few games to mix.
        let count = examples.len().div_ceil(buffer_examples).max(1);
        let shares = blocks.chunks(blocks.len().div_ceil(count as usize).max(1));
        let buffers = shares.map(|blocks| (blocks.to_vec(), rng.random())).collect();
        Self { examples, buffers, buffer: Vec::new() }
    }

    /// Passes over the first `count` examples, reading no buffer that lies wholly among them.
    pub(super) fn skip(&mut self, mut count: u64) -> io::Result<()> {
        while let Some((blocks, _)) = self.buffers.last() {
            let examples = blocks.iter().map(|&block| self.examples.len_of(block)).sum();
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
    pub(super) fn next(&mut self, size: usize) -> io::Result<Vec<(Example, bool)>> {
        let mut batch = Vec::new();
        while batch.len() < size && (!self.buffer.is_empty() || self.refill()?) {
            let kept = self.buffer.len().saturating_sub(size - batch.len());
            batch.extend(self.buffer.drain(kept..).rev());
        }
        Ok(batch)
    }

    /// Whether there was another buffer to read.
    fn refill(&mut self) -> io::Result<bool> {
        let Some((blocks, seed)) = self.buffers.pop() else { return Ok(false) };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.buffer.reserve_exact(blocks.iter().map(|&it| self.examples.len_of(it) as usize).sum());
        for block in blocks {
            let examples = self.examples.read(block)?.into_iter();
            self.buffer.extend(examples.map(|example| (example, rng.random::<bool>())));
        }
        self.buffer.shuffle(&mut rng);
        Ok(true)
    }
}
