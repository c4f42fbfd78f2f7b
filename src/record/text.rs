//! Bytes to text, in whatever encoding they were saved.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The most that is read into memory at once, in bytes.
const LIMIT: u64 = 64 << 20;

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
    input.take(LIMIT + 1).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    Ok(decode(&bytes).into_owned())
}

/// Adds the next line of `input` to `bytes`, and returns its length.
pub(super) fn append_line(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let length = input.take(LIMIT + 1).read_until(b'\n', bytes)?;
    check_size(bytes).map(|()| length)
}

/// The lines of `text`, whichever line ends it has.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The lines of `input` as they arrive, up to the first error. The limit applies to each line.
pub(super) fn stream_lines(input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut input = Some(input);
    let next_lines = move || {
        let mut bytes = Vec::new();
        match append_line(input.as_mut()?, &mut bytes) {
            Ok(0) => None,
            Ok(_) => Some(lines(&decode(&bytes)).map(|line| Ok(line.to_owned())).collect()),
            Err(error) => input.take().map(|_| vec![Err(error)]),
        }
    };
    std::iter::from_fn(next_lines).flatten()
}

fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() as u64 <= LIMIT {
        return Ok(());
    }
    let message = format!("larger than the limit of {} MiB", LIMIT >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

/// `text` with nothing that could start a new line or steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}'),
        " ",
    )
}
