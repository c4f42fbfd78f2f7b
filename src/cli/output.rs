//! Writing results, to standard output and to files.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::record::{Format, one_line, text};
use crate::system::files;

const CANNOT_PRINT: &str = "cannot write to standard output";

pub(super) fn print(lines: impl IntoIterator<Item: Display>) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    printed(lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
}

/// The result of a command whose only work is what it prints.
pub(super) fn printed(written: io::Result<()>) -> anyhow::Result<()> {
    allow_closed_pipe(written).context(CANNOT_PRINT)
}

/// Prints a line about a long run, whose log must not be lost unnoticed.
pub(super) fn log(line: impl Display) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{line}").context(CANNOT_PRINT)
}

/// Writes a line to standard error. Work goes on even if nobody is reading.
pub(super) fn note(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Names a fault on standard error.
pub(super) fn complain(fault: impl Display) {
    note(format_args!("tachiai: {}", one_line(&format!("{fault:#}"))));
}

/// A reader such as `head` may leave once it has seen enough.
pub(super) fn allow_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// `--html *.kif` would otherwise write the page over the first record.
pub(super) fn check_page(page: &Path) -> anyhow::Result<()> {
    let extension = page.extension().unwrap_or_default().to_ascii_lowercase();
    let is_safe = extension == "html" || extension == "htm" || !files::holds_data(page);
    ensure!(is_safe, "--html would overwrite {}, which is not an .html file", page.display());
    Ok(())
}

/// For a file that is written only after long work.
pub(super) fn check_folder_of(path: &Path) -> anyhow::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty() && !it.is_dir());
    folder.map_or(Ok(()), |it| {
        bail!("{}: there is no folder {}", files::cannot_write(path), it.display())
    })
}

/// The format that `--kif` asks for. Writing over one of `inputs`, which are canonical, or over any
/// record but an earlier `product` of the same command, would lose someone's work.
pub(super) fn check_kif(
    path: &Path,
    inputs: &HashSet<PathBuf>,
    product: &str,
    is_product: impl Fn(&str) -> bool,
) -> anyhow::Result<Format> {
    let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    let format = format.filter(|&format| matches!(format, Format::Kif | Format::Kifu));
    let is_input = path.canonicalize().is_ok_and(|it| inputs.contains(&it));
    let name = path.display();
    ensure!(!is_input, "--kif would overwrite {name}, the record being read");
    let is_safe = !files::holds_data(path) || text::read(path).is_ok_and(|text| is_product(&text));
    ensure!(is_safe, "--kif would overwrite {name}, which is not just an earlier {product}");
    format.context("--kif takes a name that ends in .kif (Shift_JIS) or .kifu (UTF-8)")
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    // A link, device or pipe, such as /dev/stdout, is written through and not replaced.
    let is_special = path.symlink_metadata().is_ok_and(|it| !it.is_file());
    let written =
        if is_special { std::fs::write(path, bytes) } else { files::replace(path, bytes) };
    written.with_context(|| files::cannot_write(path))
}
