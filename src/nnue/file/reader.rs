//! Reading parts of a file, without trusting any length that it gives.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use super::{LayerFile, NetworkError};
use crate::nnue::Shape;

/// Small enough to stay in the processor's cache.
const CHUNK: u64 = 64 << 10;
/// A bias this large stands for some 2,000, where an activation is at most 1.
const ABSURD_BIAS: u32 = 1 << 24;

pub(super) trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

pub(super) struct Reader<'a> {
    source: Box<dyn Source + 'a>,
    pub(super) len: u64,
    pub(super) position: u64,
}

/// The file pads each row of a layer's weights to this length.
pub(super) fn padded(inputs: usize) -> usize {
    inputs.next_multiple_of(32)
}

/// The bytes of one layer stack, its hash included.
pub(super) fn stack_len(shape: &Shape) -> u64 {
    let layers = shape.layers().map(|(inputs, outputs)| (outputs * (4 + padded(inputs))) as u64);
    4 + layers.iter().sum::<u64>()
}

/// Whether `bytes`, as far as they go, look like a layer stack of `shape`, from its hash on. Under
/// the wrong sizes, weights stand where biases and padding should.
pub(super) fn is_plausible_stack(shape: &Shape, mut bytes: &[u8]) -> bool {
    let mut take = |len: usize| bytes.split_off(..len.min(bytes.len())).unwrap_or_default();
    take(4);
    shape.layers().into_iter().all(|(inputs, outputs)| {
        let mut biases = take(4 * outputs).as_chunks().0.iter().copied().map(i32::from_le_bytes);
        let mut rows = take(outputs * padded(inputs)).chunks_exact(padded(inputs));
        biases.all(|bias| bias.unsigned_abs() < ABSURD_BIAS)
            && rows.all(|row| row[inputs..].iter().all(|&byte| byte == 0))
    })
}

impl<'a> Reader<'a> {
    pub(super) fn new(mut source: impl Source + 'a) -> Result<Self, NetworkError> {
        let len = source.seek(SeekFrom::End(0))?;
        Ok(Self { source: Box::new(source), len, position: 0 })
    }

    pub(super) fn remaining(&self) -> u64 {
        self.len - self.position
    }

    pub(super) fn truncated(&self) -> NetworkError {
        NetworkError::Truncated(self.len as usize)
    }

    /// Passes over `len` bytes, and says where they lie.
    pub(super) fn skip(&mut self, len: u64) -> Result<Range<u64>, NetworkError> {
        if len > self.remaining() {
            return Err(self.truncated());
        }
        self.position += len;
        Ok(self.position - len..self.position)
    }

    /// Gives the bytes of `range` to `visit`, in pieces of which only the last may be of odd length.
    pub(super) fn for_each_chunk(
        &mut self,
        range: Range<u64>,
        mut visit: impl FnMut(&[u8]) -> Result<(), NetworkError>,
    ) -> Result<(), NetworkError> {
        self.source.seek(SeekFrom::Start(range.start))?;
        let mut chunk = Vec::new();
        for start in range.clone().step_by(CHUNK as usize) {
            chunk.resize(CHUNK.min(range.end - start) as usize, 0);
            self.source.read_exact(&mut chunk)?;
            visit(&chunk)?;
        }
        Ok(())
    }

    /// The bytes from `offset` on, as far as `len` or the file goes.
    pub(super) fn peek(&mut self, offset: u64, len: u64) -> Result<Vec<u8>, NetworkError> {
        let mut bytes = vec![0; len.min(self.len.saturating_sub(offset)) as usize];
        self.source.seek(SeekFrom::Start(offset.min(self.len)))?;
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn peek_word(&mut self, offset: u64) -> Result<Option<u32>, NetworkError> {
        Ok(self.peek(offset, 4)?.try_into().ok().map(u32::from_le_bytes))
    }

    pub(super) fn bytes(&mut self, len: usize) -> Result<Vec<u8>, NetworkError> {
        let range = self.skip(len as u64)?;
        self.peek(range.start, len as u64)
    }

    pub(super) fn numbers<T, const SIZE: usize>(
        &mut self,
        count: usize,
        decode: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>, NetworkError> {
        Ok(self.bytes(count * SIZE)?.as_chunks().0.iter().copied().map(decode).collect())
    }

    pub(super) fn word(&mut self) -> Result<u32, NetworkError> {
        Ok(self.numbers(1, u32::from_le_bytes)?[0])
    }

    /// The layers that follow a stack's hash.
    pub(super) fn layer_stack(&mut self, shape: &Shape) -> Result<[LayerFile; 3], NetworkError> {
        let [first, second, output] = shape.layers().map(|sizes| self.layer(sizes));
        Ok([first?, second?, output?])
    }

    fn layer(&mut self, (inputs, outputs): (usize, usize)) -> Result<LayerFile, NetworkError> {
        let biases = self.numbers(outputs, i32::from_le_bytes)?;
        let rows = self.numbers(outputs * padded(inputs), i8::from_le_bytes)?;
        let rows: Vec<_> = rows.chunks(padded(inputs)).map(|row| &row[..inputs]).collect();
        Ok(LayerFile { biases, weights: rows.concat() })
    }
}
