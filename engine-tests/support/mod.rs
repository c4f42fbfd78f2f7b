//! What the test programs share. Include it as `#[path = "../support/mod.rs"] pub mod support;`.

mod engine;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

pub use engine::{Answer, Engine};

/// The path of the real binary.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tachiai");

/// The real binary, with all three of its streams piped.
pub fn tachiai() -> Command {
    let mut command = Command::new(PROGRAM);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the binary to its end, with `input` as all of its standard input.
pub fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = tachiai().args(arguments).spawn().expect("the binary starts");
    let mut stdin = child.stdin.take().expect("its input is piped");
    thread::scope(|scope| {
        // The program is free to end without reading everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().expect("the binary ends")
    })
}

/// The cases in a JSON Lines file of `positions/`.
pub fn cases<T: serde::de::DeserializeOwned>(file: &str) -> Vec<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("positions").join(file);
    let text = fs::read_to_string(path).expect("the file is in the repository");
    text.lines().map(|line| serde_json::from_str(line).expect("each line is a case")).collect()
}
