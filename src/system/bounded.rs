//! Reading no more than a limit, so that a wrong file cannot use up the memory.

use std::io::{self, BufRead, Read};

/// The most that is read into memory at once.
const LIMIT_MIB: u64 = 64;

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    read_within(input, LIMIT_MIB)
}

/// For a kind of file that has a limit of its own.
pub(crate) fn read_within(input: impl Read, limit_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take((limit_mib << 20) + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, limit_mib).map(|()| bytes)
}

/// Adds the next line of `input`, with its end, to `bytes`. Returns its length: 0 after the last.
pub(crate) fn append_line(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let length = input.take((LIMIT_MIB << 20) + 1).read_until(b'\n', bytes)?;
    check_size(bytes, LIMIT_MIB).map(|()| length)
}

fn check_size(bytes: &[u8], limit_mib: u64) -> io::Result<()> {
    if bytes.len() as u64 <= limit_mib << 20 {
        return Ok(());
    }
    let message = format!("larger than the limit of {limit_mib} MiB");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
