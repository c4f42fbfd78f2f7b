//! Signed LEB128, in which SFNN files compress their feature transformer: seven bits to a byte,
//! lowest first, with the top bit set on all but a number's last.

use std::ops::Range;

use super::NetworkError;
use super::reader::Reader;

pub(in crate::nnue) const MAGIC: &[u8] = b"COMPRESSED_LEB128";
/// A 16-bit number takes no more bytes than this.
const MAX_BYTES: u32 = 3;

const MALFORMED: NetworkError = NetworkError::Damaged("its compressed weights are malformed");

/// Passes over a section of at most `most` numbers, and says where they lie.
pub(super) fn skip_section(reader: &mut Reader, most: usize) -> Result<Range<u64>, NetworkError> {
    if reader.bytes(MAGIC.len())? != MAGIC {
        return Err(MALFORMED);
    }
    let len = reader.word()?.into();
    let section = reader.skip(len)?;
    if len > most as u64 * u64::from(MAX_BYTES) { Err(MALFORMED) } else { Ok(section) }
}

/// How many numbers a section holds.
pub(super) fn count(reader: &mut Reader, section: Range<u64>) -> Result<usize, NetworkError> {
    let mut count = section.end - section.start;
    reader.for_each_chunk(section, |chunk| {
        // Sums that fit a byte are made many at a time.
        let continued = |bytes: &[u8]| u64::from(bytes.iter().map(|byte| byte >> 7).sum::<u8>());
        count -= chunk.chunks(128).map(continued).sum::<u64>();
        Ok(())
    })?;
    Ok(count as usize)
}

/// The part of a number that has been read so far.
#[derive(Default)]
pub(super) struct Decoder {
    value: i32,
    bits: u32,
}

impl Decoder {
    /// Adds to `numbers` each one that ends within `bytes`.
    pub(super) fn decode(
        &mut self,
        bytes: &[u8],
        numbers: &mut Vec<i16>,
    ) -> Result<(), NetworkError> {
        for run in bytes.chunks(32) {
            // Most weights take one byte, and a run of those is decoded at once.
            if self.bits == 0 && run.is_ascii() {
                numbers.extend(run.iter().map(|&byte| i16::from((byte << 1) as i8 >> 1)));
            } else {
                run.iter().try_for_each(|&byte| self.push(byte, numbers))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, byte: u8, numbers: &mut Vec<i16>) -> Result<(), NetworkError> {
        self.value |= i32::from(byte & 0x7f) << self.bits;
        self.bits += 7;
        if byte < 0x80 {
            let Self { value, bits } = std::mem::take(self);
            numbers.push((value << (32 - bits) >> (32 - bits)).try_into().map_err(|_| MALFORMED)?);
        } else if self.bits == 7 * MAX_BYTES {
            return Err(MALFORMED);
        }
        Ok(())
    }
}
