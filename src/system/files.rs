//! Writing files so that a crash leaves the old one or the new, never a part.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

/// Replaces the file at `path` in one step. The draft has a fixed name, so that the next run clears
/// away one that a kill left behind.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = with_suffix(path, ".part");
    let write = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
    let written = File::create(&draft).and_then(write).and_then(|()| rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Windows refuses while a virus scanner or a sync client has either file open.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..retries {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(100));
    }
    fs::rename(from, to)
}

/// Takes `file` for this process, unless another has it. The system lifts the lock when its holder
/// ends, so a kill leaves nothing to clean up.
pub(crate) fn lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Makes a folder, and takes it for as long as the file lives, unless another process has it.
pub(crate) fn lock_folder(path: &Path) -> io::Result<Option<File>> {
    let file = fs::create_dir_all(path).and_then(|()| File::create(path.join(".lock")))?;
    Ok(lock(&file)?.then_some(file))
}

/// Whether writing to `path` would destroy anything.
pub(crate) fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
}

/// Makes the folder that `path` lies in.
pub(crate) fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// The context for an error in writing.
pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Frontends disagree on the working folder, so a relative path may also start at the program's.
pub(crate) fn locate(path: &Path) -> PathBuf {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.join(path));
    let found = if path.exists() { None } else { beside_program().filter(|path| path.exists()) };
    found.unwrap_or_else(|| path.to_owned())
}
