//! The frontend's end of USI: talking to an engine that may misbehave in any way.

mod listener;
mod process;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::protocol::{BestMove, Command, Go, Info, OptionSpec, Reply};
use crate::record::GameLine;
use listener::{FLOOD_MIB, Heard};
use process::Process;

/// How often a wait looks up to see whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(50);

/// How long an engine has to leave after `quit`.
const FAREWELL: Duration = Duration::from_secs(1);

/// Why a conversation cannot go on. It displays as what the engine did.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Gone(String),
    #[error("wrote over {FLOOD_MIB} MiB without a move")]
    Flood,
    #[error("did not answer '{0}' within {1:?}")]
    Silent(&'static str, Duration),
    #[error("sent a move that was not asked for")]
    OutOfTurn,
    /// No fault of the engine's.
    #[error("was interrupted")]
    Cancelled,
}

/// What an engine says about itself.
#[derive(Debug, Default)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) options: Vec<OptionSpec>,
    /// What it said on getting ready, such as that a file is missing.
    pub(crate) remarks: Vec<String>,
}

/// The result of a `go`.
#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) best: BestMove,
    /// The last score and line that the engine gave for its best move.
    pub(crate) info: Option<Info>,
    pub(crate) elapsed: Duration,
}

/// A running engine. Dropping it ends the engine and all that the engine started.
pub(crate) struct Client<'a> {
    input: ChildStdin,
    heard: Receiver<Heard>,
    process: Process,
    asked: Instant,
    cancel: &'a AtomicBool,
}

impl<'a> Client<'a> {
    /// Starts `command`. Every later wait ends soon after `cancel` is set.
    pub(crate) fn spawn(
        command: std::process::Command,
        cancel: &'a AtomicBool,
    ) -> io::Result<Self> {
        let (process, input, output) = Process::spawn(command)?;
        let heard = listener::listen(output)?;
        Ok(Self { input, heard, process, asked: Instant::now(), cancel })
    }

    /// Sends a command that has no reply.
    pub(crate) fn send(&mut self, command: &Command) -> Result<(), Failure> {
        self.write(command)
    }

    /// Sends `usi`, and gathers the reply.
    pub(crate) fn introduce(&mut self, patience: Duration) -> Result<Identity, Failure> {
        let mut identity = Identity::default();
        self.ask(&Command::Usi)?;
        loop {
            match self.hear(patience)?.ok_or(Failure::Silent("usi", patience))?.reply {
                Reply::Name(name) => identity.name = name,
                Reply::Option(option) => identity.options.push(option),
                Reply::UsiOk => return Ok(identity),
                _ => {}
            }
        }
    }

    /// Sends `isready` and waits for the reply. Returns the engine's last remarks before it.
    pub(crate) fn ready(&mut self, patience: Duration) -> Result<Vec<String>, Failure> {
        self.ask(&Command::IsReady)?;
        loop {
            let line = self.hear(patience)?.ok_or(Failure::Silent("isready", patience))?;
            if line.reply == Reply::ReadyOk {
                return Ok(line.remarks);
            }
        }
    }

    /// Starts a search, and with it the time that [`Self::answer`] counts.
    pub(crate) fn go(&mut self, game: &GameLine, go: &Go) -> Result<(), Failure> {
        self.ask(format_args!("{game}\n{go}"))
    }

    /// The answer to the last `go`, unless the search lasts longer than `limit`.
    pub(crate) fn answer(&mut self, limit: Duration) -> Result<Option<Answer>, Failure> {
        while let Some(line) = self.hear(limit)? {
            if let Reply::BestMove(best) = line.reply {
                let elapsed = line.at.checked_duration_since(self.asked);
                let elapsed = elapsed.ok_or(Failure::OutOfTurn)?;
                return Ok(Some(Answer { best, info: line.info, elapsed }));
            }
        }
        Ok(None)
    }

    /// Checks on an engine that has nothing to answer.
    pub(crate) fn check_idle(&mut self) -> Result<(), Failure> {
        while let Ok(heard) = self.heard.try_recv() {
            if matches!(heard?.reply, Reply::BestMove(_)) {
                return Err(Failure::OutOfTurn);
            }
        }
        Ok(())
    }

    /// Gives the engine a moment to leave by itself.
    pub(crate) fn quit(mut self) {
        if self.send(&Command::Quit).is_ok() {
            self.process.wait(FAREWELL);
        }
    }

    fn ask(&mut self, lines: impl Display) -> Result<(), Failure> {
        self.asked = Instant::now();
        self.write(lines)
    }

    fn write(&mut self, lines: impl Display) -> Result<(), Failure> {
        let text = format!("{lines}\n");
        log::debug!("{} < {}", self.process.id(), text.trim_end());
        self.input.write_all(text.as_bytes()).map_err(|_| self.gone())
    }

    /// The next reply, or `None` once `limit` has passed since the last question.
    fn hear(&mut self, limit: Duration) -> Result<Option<listener::Line>, Failure> {
        while !self.cancel.load(Ordering::Relaxed) {
            let left = limit.saturating_sub(self.asked.elapsed());
            match self.heard.recv_timeout(left.min(GLANCE)) {
                Ok(heard) => return heard.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Err(self.gone()),
                // A dead engine's children may be holding its output open.
                Err(_) if self.process.wait(Duration::ZERO).is_some() => return Err(self.gone()),
                Err(_) if left <= GLANCE => return Ok(None),
                Err(_) => {}
            }
        }
        Err(Failure::Cancelled)
    }

    fn gone(&mut self) -> Failure {
        let status = self.process.wait(FAREWELL);
        // A scheduler signals a whole job at once, and an engine may be the first to react.
        std::thread::sleep(GLANCE);
        if self.cancel.load(Ordering::Relaxed) {
            return Failure::Cancelled;
        }
        let end = status.map_or("hung up".to_owned(), |status| format!("ended ({status})"));
        Failure::Gone(match self.process.last_words() {
            Some(words) => format!("{end} after saying '{words}'"),
            None => end,
        })
    }
}
