//! Bytes to text, in whatever encoding they were saved.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The most that is read into memory at once, in MiB.
const LIMIT_MIB: u64 = 64;

/// The text in `bytes`, without its byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes).0
}

/// The file at `path`, or standard input for `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    Ok(if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path)?))
    })
}

/// The text of the file at `path`, or of standard input for `-`. An error does not name the path.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    read_all(open(path)?)
}

pub(super) fn read_all(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if input.take((LIMIT_MIB << 20) + 1).read_to_end(&mut bytes)? as u64 > LIMIT_MIB << 20 {
        let message = format!("larger than the limit of {LIMIT_MIB} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(decode(&bytes).into_owned())
}
