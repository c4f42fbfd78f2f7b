//! Progress weights: a section of `nn.bin`, or `progress.bin` beside it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::NetworkError;
use super::reader::Reader;
use crate::nnue::buckets::progress::{FEATURES, ONE, ProgressWeights};

pub(in crate::nnue) const SECTION_HASH: u32 = 0x6f50_524f;
const FILE_LEN: usize = FEATURES.len() * size_of::<f64>();

/// The section, if it comes next: its hash, a bias and the weights, in 32-bit fixed point.
pub(super) fn read_section(reader: &mut Reader) -> Result<Option<ProgressWeights>, NetworkError> {
    if reader.peek_word(reader.position)? != Some(SECTION_HASH) {
        return Ok(None);
    }
    reader.skip(4)?;
    let bias = reader.word()?.cast_signed();
    Ok(Some(ProgressWeights { bias, weights: reader.numbers(FEATURES.len(), i32::from_le_bytes)? }))
}

/// The file has nothing but the weights, in 64-bit floating point. A refusal repeats the
/// `assumption` that called for it, since the fault may lie there.
pub(super) fn read_file(
    path: Option<&Path>,
    assumption: Option<&str>,
) -> Result<ProgressWeights, NetworkError> {
    let mut bytes = Vec::new();
    let file = path.ok_or(io::ErrorKind::NotFound.into()).and_then(File::open);
    let fault = match file.and_then(|file| file.take(FILE_LEN as u64 + 1).read_to_end(&mut bytes)) {
        Ok(FILE_LEN) => match bytes.as_chunks().0.iter().copied().map(fixed_point).collect() {
            Some(weights) => return Ok(ProgressWeights { bias: 0, weights }),
            None => "holds an absurd weight".into(),
        },
        Ok(_) => format!("is not {FILE_LEN} bytes long"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => "is not beside the network".into(),
        Err(error) => format!("cannot be read: {error}"),
    };
    let assumption = assumption.map_or(String::new(), |it| format!("; {it}"));
    Err(NetworkError::Progress(fault + &assumption))
}

fn fixed_point(bytes: [u8; 8]) -> Option<i32> {
    let weight = (f64::from_le_bytes(bytes) * ONE).round();
    (weight.abs() <= i32::MAX.into()).then_some(weight as i32)
}
