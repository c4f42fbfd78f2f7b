use serde_json::{Value, json};

use crate::support::{cases, run};
use crate::{error_of, output_of};

const PROBLEM: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

pub fn answer_to(arguments: &[&str]) -> Value {
    serde_json::from_str(&output_of(&[&["mate", "--json"], arguments].concat())).unwrap()
}

#[test]
fn a_problem_is_answered_in_either_notation() {
    let english = output_of(&["mate", PROBLEM]);
    assert!(english.starts_with("mate in 3 (the shortest): 1f5b+ "), "{english}");
    let unquoted = [&["mate", "--lang", "ja"][..], &Vec::from_iter(PROBLEM.split(' '))].concat();
    assert!(output_of(&unquoted).starts_with("3手詰（最短）：▲５二角成 △同銀"));
    assert_eq!(output_of(&["mate", "startpos"]), "no mate\n");
}

#[test]
fn a_record_is_solved_at_its_end_unless_its_moves_are_a_solution() {
    let input = format!("{PROBLEM} moves 1f5b+ 4a5b S*4b\n{PROBLEM} moves 1f5b+ 4a5b\nstartpos\n");
    let output = String::from_utf8(run(&["mate", "--json", "-"], input.as_bytes()).stdout).unwrap();
    let answers: Vec<Value> = output.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((&answers[0]["sfen"], &answers[0]["shortest"]), (&json!(PROBLEM), &json!(true)));
    assert_eq!(answers[1]["moves"], json!(["S*4b"]));
    assert_eq!(answers[2]["result"], "nomate");
}

#[test]
fn the_reported_problem_that_starts_with_the_defender_is_solved() {
    let name = "10-defender-first-a.sfen";
    let cases: Vec<Value> = cases("reported/expected.jsonl");
    let case = cases.iter().find(|case| case["file"] == name).unwrap();
    let answer = answer_to(&[&format!("{}/positions/reported/{name}", env!("CARGO_MANIFEST_DIR"))]);
    assert_eq!((&answer["sfen"], &answer["moves"]), (&case["start"], &case["moves"]));
    assert_eq!((&answer["result"], &answer["attacker"]), (&json!("mate"), &case["result"]));
    assert_eq!((&answer["plies"], &answer["shortest"]), (&json!(2), &json!(true)));
}

#[test]
fn the_defender_is_to_move_after_a_check() {
    let after = |key| output_of(&["mate", "--ply", "1", &format!("{PROBLEM} moves {key}")]);
    assert!(after("1f5b+").starts_with("mate in 2 (the shortest; the defender moves first): "));
    assert_eq!(after("S*4b"), "no mate\n");
    assert_eq!(output_of(&["mate", "4k4/4G4/4P4/9/9/9/9/9/9 w -"]), "already mate\n");
}

#[test]
fn with_both_kings_a_side_in_check_attacks_if_it_can_check_back() {
    let helpless = "8k/8L/7G1/9/9/9/9/9/K8 w G";
    assert_eq!(answer_to(&[helpless])["attacker"], "black");
    let counter = "8k/r7L/7G1/9/9/9/9/9/8K w G";
    assert_eq!(answer_to(&[counter])["attacker"], "white");
    assert_eq!(answer_to(&[counter, "--defender"])["attacker"], "black");
    assert!(error_of(&["mate", "--defender", PROBLEM]).contains("not in check"));
}

#[test]
fn the_problems_after_an_unreadable_one_are_still_solved() {
    let output = run(&["mate", "--json", "-"], format!("sfen 9/9 b -\n{PROBLEM}\n").as_bytes());
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&answer["plies"], &answer["line"]), (&json!(3), &json!(2)));
    assert!(String::from_utf8_lossy(&output.stderr).contains("-:1: the SFEN board has 2 ranks"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn faults_are_named() {
    assert!(error_of(&["mate", "no/such.kif"]).contains("no/such.kif"));
    assert!(error_of(&["mate", "9/9/9 b - 1"]).contains("3 ranks"));
    assert!(error_of(&["mate", "startpos moves 5i5a"]).contains("move 1, 5i5a, is illegal"));
    assert!(error_of(&["mate", "--ply", "2", "startpos"]).contains("only 0 legal moves"));
}
