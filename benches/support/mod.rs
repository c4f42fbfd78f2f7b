//! A USI engine on a stopwatch.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

pub struct Engine {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    pub fn start(program: &Path, options: &[(&str, &str)]) -> Result<Self> {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| program.display().to_string())?;
        let lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut engine = Self { child, lines };
        for (name, value) in options {
            engine.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(engine)
    }

    pub fn send(&mut self, commands: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("no input")?;
        Ok(input.write_all(format!("{commands}\n").as_bytes())?)
    }

    /// The answer through the line that begins with `last`, and the seconds that it took.
    pub fn ask(&mut self, commands: &str, last: &str) -> Result<(String, f64)> {
        let (started, mut answer) = (Instant::now(), String::new());
        self.send(commands)?;
        loop {
            let line = self.lines.next().with_context(|| format!("an engine quit: {answer}"))??;
            answer += &(line.clone() + "\n");
            if line.starts_with(last) {
                return Ok((answer, started.elapsed().as_secs_f64()));
            }
        }
    }
}
