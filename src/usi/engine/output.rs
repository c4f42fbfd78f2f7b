//! Standard output, which both threads write to.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::usi::protocol::Reply;

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(5);

/// Writes `lines` with nothing between them. All but printable ASCII becomes `?`, because clients
/// disagree on the encoding and some give up on a byte that does not fit theirs.
pub(super) fn say(lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
    let mut bytes = Vec::new();
    for line in lines {
        let printable = |c| if matches!(c, ' '..='~') { c as u8 } else { b'?' };
        bytes.extend(line.to_string().chars().map(printable));
        bytes.push(b'\n');
    }
    let mut out = io::stdout().lock();
    out.write_all(&bytes)?;
    out.flush()
}

/// Writes an `info string` line.
pub(super) fn note(text: impl Display) -> io::Result<()> {
    say([Reply::note(text)])
}

/// Does `work`, writing an empty line now and then so that a frontend does not give up waiting.
pub(super) fn keep_alive<T>(work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        let beat = move || {
            while done.recv_timeout(KEEP_ALIVE_INTERVAL) == Err(RecvTimeoutError::Timeout)
                && say([""]).is_ok()
            {}
        };
        // The work matters more than the courtesy, so it goes ahead even if no thread can be had.
        thread::Builder::new().spawn_scoped(scope, beat).ok();
        work()
    })
}
