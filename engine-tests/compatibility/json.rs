//! The keys of all JSON that the program writes, with the type of each value.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Deserializer, Value};

use crate::support::{cases, run};

/// Adds a line such as `judge.evidence.limit.plies number` for each value.
fn add_keys(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            return items.iter().for_each(|it| add_keys(&format!("{path}[]"), it, keys));
        }
        Value::Object(map) => {
            return map.iter().for_each(|(key, it)| add_keys(&format!("{path}.{key}"), it, keys));
        }
    };
    keys.insert(format!("{path} {kind}"));
}

#[track_caller]
fn assert_keeps_keys(name: &str, json: &[u8]) {
    let mut keys = BTreeSet::new();
    for value in Deserializer::from_slice(json).into_iter() {
        add_keys(name, &value.unwrap(), &mut keys);
    }
    let old = include_str!("release-0.1/keys.txt").lines();
    let old: Vec<_> = old.filter(|line| line.split('.').next() == Some(name)).collect();
    let lost: Vec<_> = old.iter().filter(|&&line| !keys.contains(line)).collect();
    assert!(!old.is_empty() && lost.is_empty(), "{lost:#?}");
}

fn output_of(line: &str, path: Option<&str>, input: &str) -> Vec<u8> {
    run(&line.split(' ').chain(path).collect::<Vec<_>>(), input.as_bytes()).stdout
}

#[test]
fn judge_keeps_its_keys() {
    let cases = cases::<Value>("verdicts.jsonl");
    let games: Vec<_> = cases.iter().filter_map(|case| case["game"].as_str()).collect();
    let judge = |rules| output_of("judge - --json --rules", Some(rules), &games.join("\n"));
    assert_keeps_keys("judge", &["csa", "jsa"].map(judge).concat());
}

#[test]
fn analyze_keeps_its_keys() {
    let game = "startpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a 1g1f resign";
    assert_keeps_keys("analyze", &output_of("analyze - --json --depth 2 --hash 1", None, game));
}

#[test]
fn mate_keeps_its_keys() {
    let problem = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";
    assert_keeps_keys("mate", &output_of("mate - --json --hash 1", None, problem));
}

#[test]
fn a_match_folder_keeps_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --games 2 --max-moves 40 --time 1m --inc 1s --depth 1 --nodes 500 --seed 1 \
        --option USI_Hash=1 --sprt 0,10 --adjudicate-win 3000 --adjudicate-draw 10 --replays 1 --out";
    output_of(line, folder.path().to_str(), "");
    assert_keeps_keys("match", &fs::read(folder.path().join("match.json")).unwrap());
    assert_keeps_keys("games", &fs::read(folder.path().join("games.jsonl")).unwrap());
}

#[test]
fn training_data_keeps_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("data.bin");
    output_of("datagen --games 1 --depth 1 --threads 1 --out", out.to_str(), "");
    assert_keeps_keys("datagen", &fs::read(out.with_extension("bin.json")).unwrap());
}
