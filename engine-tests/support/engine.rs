//! A frontend's end of a USI conversation with the real binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long, however busy the machine is.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A running engine. Every line read from it is checked for what strict clients insist on.
pub struct Engine {
    child: Child,
    lines: Receiver<String>,
}

/// All that an engine wrote for one `go`.
#[derive(Debug)]
pub struct Answer {
    /// The lines before `bestmove`.
    pub lines: Vec<String>,
    /// A move, `resign` or `win`.
    pub best: String,
    /// The move that it would ponder on.
    pub ponder: Option<String>,
}

impl Engine {
    /// An engine with a small hash table, which has been told nothing else.
    pub fn start() -> Self {
        let mut engine = Self::spawn(&mut super::tachiai());
        engine.set("USI_Hash", "8");
        engine
    }

    /// Runs `command`, whose streams must be piped, and tells it nothing.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().expect("the binary starts");
        let stdout = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (sender, lines) = mpsc::channel();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        thread::spawn(move || {
            stdout.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(text(line)))
        });
        Self { child, lines }
    }

    /// Sends one or more lines, adding the last line end.
    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        let stdin = self.child.stdin.as_mut().expect("its input is open");
        stdin.write_all(&[lines.as_ref(), b"\n"].concat()).expect("the engine is reading");
    }

    /// Sets an option.
    pub fn set(&mut self, name: &str, value: &str) {
        self.send(format!("setoption name {name} value {value}"));
    }

    /// The lines up to and including the first that begins with `prefix`.
    pub fn read_through(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("no '{prefix}' came after {lines:#?}")));
        }
        lines
    }

    /// Sends `isready`, and returns the lines before `readyok`.
    pub fn ready(&mut self) -> Vec<String> {
        self.send("isready");
        let mut lines = self.read_through("readyok");
        lines.pop();
        lines
    }

    /// Reads through the next `bestmove`.
    pub fn answer(&mut self) -> Answer {
        let mut lines = self.read_through("bestmove");
        let last = lines.pop().unwrap_or_default();
        let (best, ponder) = match last.split(' ').collect::<Vec<_>>()[..] {
            [_, best] => (best.to_owned(), None),
            [_, best, "ponder", ponder] => (best.to_owned(), Some(ponder.to_owned())),
            _ => panic!("malformed: {last}"),
        };
        Answer { lines, best, ponder }
    }

    /// Sends `position` and `go` with these arguments, and waits for the answer.
    pub fn search(&mut self, position: &str, limits: &str) -> Answer {
        self.send(format!("position {position}\ngo {limits}"));
        self.answer()
    }

    /// Closes the input, checks for a clean and quiet exit, and returns the unread lines.
    pub fn finish(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.wait()
    }

    /// As [`Self::finish`], but by `quit`, with the input left open.
    pub fn quit(mut self) -> Vec<String> {
        self.send("quit");
        self.wait()
    }

    fn wait(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        let mut errors = String::new();
        let mut stderr = self.child.stderr.take().expect("its errors are piped");
        stderr.read_to_string(&mut errors).expect("its errors are text");
        assert_eq!((self.child.wait().expect("it ends").code(), &*errors), (Some(0), ""));
        lines
    }

    /// `None` at the end of output. Empty lines only keep a frontend waiting, and are skipped.
    fn next_line(&self) -> Option<String> {
        let line = match self.lines.recv_timeout(TIMEOUT) {
            Ok(line) if line.is_empty() => return self.next_line(),
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine has gone silent"),
        };
        assert!(line.chars().all(|c| matches!(c, ' '..='~')), "not printable ASCII: {line:?}");
        assert_eq!(line, line.trim_end());
        Some(line)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl Answer {
    /// The text of each `info string` line.
    pub fn notes(&self) -> Vec<&str> {
        self.lines.iter().filter_map(|line| line.strip_prefix("info string ")).collect()
    }

    /// The words after `name` in the last line before `bestmove`.
    pub fn after(&self, name: &str) -> Vec<&str> {
        let last = self.lines.last().expect("a line comes before bestmove");
        last.split(' ').skip_while(|&word| word != name).skip(1).collect()
    }

    /// The number after `name` in the last line before `bestmove`.
    pub fn number(&self, name: &str) -> i64 {
        let number = self.after(name).first().and_then(|word| word.parse().ok());
        number.unwrap_or_else(|| panic!("no number follows '{name}' in {self:#?}"))
    }
}
