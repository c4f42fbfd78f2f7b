//! Standard output, which the input thread and the search thread both write to.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::usi::protocol::Reply;

const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Output {
    /// The first failure to write, which ends the session after the current command.
    error: OnceLock<io::Error>,
    /// Whether events are cut down to `bestmove` and `checkmate`.
    is_terse: AtomicBool,
}

impl Output {
    /// Writes `lines` with nothing between them. All but printable ASCII becomes `?`, because clients
    /// disagree on the encoding and some give up on a byte that does not fit theirs.
    pub(super) fn print(&self, lines: impl IntoIterator<Item: Display>) {
        let mut bytes = Vec::new();
        for line in lines {
            let printable = |c| if matches!(c, ' '..='~') { c as u8 } else { b'?' };
            bytes.extend(line.to_string().chars().map(printable));
            bytes.push(b'\n');
        }
        let mut out = io::stdout().lock();
        if let Err(error) = out.write_all(&bytes).and_then(|()| out.flush()) {
            self.error.get_or_init(|| error);
        }
    }

    /// Writes an `info string` line.
    pub(super) fn note(&self, text: impl Display) {
        self.print([Reply::note(text)]);
    }

    pub(super) fn print_event(&self, mut lines: Vec<Reply>) {
        if self.is_terse.load(Ordering::Acquire) {
            lines.retain(|line| !matches!(line, Reply::Info(_)));
        }
        self.print(lines);
    }

    pub(super) fn set_terse(&self, is_terse: bool) {
        self.is_terse.store(is_terse, Ordering::Release);
    }

    /// Whether all has been written so far.
    pub(super) fn check(&self) -> io::Result<()> {
        self.error
            .get()
            .map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }

    /// Does `work`, writing an empty line now and then so that a frontend does not give up waiting.
    pub(super) fn keep_alive(&self, work: impl FnOnce()) {
        thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            let beat = move || {
                while done.recv_timeout(KEEP_ALIVE_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    self.print([""]);
                }
            };
            // The work matters more than the courtesy, so it goes ahead even if no thread can be had.
            thread::Builder::new().spawn_scoped(scope, beat).ok();
            work();
        });
    }
}
