//! The rule for the files that a run names itself, such as `report.html` or `grow.json`.
//!
//! A run must always be able to go on, so nothing is refused here. Whatever is in the way and is
//! not tachiai's unedited output is kept under another name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::{Fate, put, save_beside, tell};
use crate::system::{bounded, checksum, digest, files};

/// Writes `bytes` to `path`, where `is_ours` tells whether the old contents may be lost.
fn write(path: &Path, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> io::Result<()> {
    let read = || bounded::read_all(File::open(path)?);
    let is_replaceable = files::holds_data(path) && read().is_ok_and(|old| is_ours(&old));
    put(path, bytes, if is_replaceable { Fate::Replaced } else { Fate::Kept })
}

/// Writes a file of any size, whose old contents may be lost if they begin with one of `magics`.
pub(crate) fn write_over<const N: usize>(
    path: &Path,
    bytes: &[u8],
    magics: &[[u8; N]],
) -> io::Result<()> {
    let mut start = [0; N];
    let is_replaceable = files::holds_data(path)
        && File::open(path).and_then(|mut old| old.read_exact(&mut start)).is_ok()
        && magics.contains(&start);
    put(path, bytes, if is_replaceable { Fate::Replaced } else { Fate::Kept })
}

/// Writes JSON that ends with a checksum, which serves as its seal.
pub(crate) fn write_json(path: &Path, json: &[u8]) -> io::Result<()> {
    write(path, json, checksum::is_intact_json)
}

/// Writes a file that is made afresh as the run goes on. Its seal is a hidden file beside it, since
/// other programs read some of these and allow no comments.
pub(crate) fn write_report(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let seal_path = path.with_file_name(format!(".{name}.seal"));
    write(path, bytes, |old| seal_of(old).is_ok_and(|seal| files::holds(&seal_path, &seal)))?;
    write_json(&seal_path, &seal_of(bytes)?)
}

fn seal_of(report: &[u8]) -> serde_json::Result<Vec<u8>> {
    let seal = serde_json::json!({ "report": digest::of_text(report) });
    serde_json::to_vec(&checksum::add_to_json(seal)?)
}

/// Writes a file that is made only once, such as a game's record. It does not wait for the disk,
/// which would slow a match of short games.
pub(crate) fn write_once(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match File::create_new(path) {
        Ok(mut file) => file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path))),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => put(path, bytes, Fate::Kept),
        Err(error) => Err(error),
    }
}

/// Saves `end`, which is about to be cut off the file at `path`.
pub(crate) fn keep_end(path: &Path, end: &[u8]) -> io::Result<()> {
    let kept = save_beside(path, "end", end)?;
    tell(&format!("The stray end of {} is kept as {}", path.display(), kept.display()));
    Ok(())
}
