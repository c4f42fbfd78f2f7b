//! `tachiai judge` and `tachiai convert`, as their users run them.

mod bad_input;
mod convert;
mod pasted;
mod records;
mod reported;
mod stated_rules;
#[path = "../support/mod.rs"]
pub mod support;
mod verdicts;

use serde_json::Value;

/// The path of a record in `positions/records/`.
fn sample(name: &str) -> String {
    format!("{}/positions/records/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// What `judge` prints for `input`, which must be readable.
fn explain(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = support::run(&[&["judge", "-"], flags].concat(), input.as_ref());
    assert_eq!(
        (String::from_utf8_lossy(&output.stderr), output.status.code()),
        ("".into(), Some(0))
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The JSON object of each game in `input`.
fn judge_all(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let text = explain(&[&["--json"], flags].concat(), input);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The JSON object of the only game in `input`.
fn judge(flags: &[&str], input: impl AsRef<[u8]>) -> Value {
    let [game] = judge_all(flags, input).try_into().unwrap();
    game
}

/// As in `black checkmate 1`.
fn verdict(game: &Value) -> String {
    format!("{} {} {}", game["result"], game["reason"], game["ply"]).replace('"', "")
}
