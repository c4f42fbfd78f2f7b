use serde_json::{Value, json};

use crate::support::run;
use crate::{error_of, output_of};

const PROBLEM: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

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
    assert_eq!(output_of(&["mate", "--ply", "1", &format!("{PROBLEM} moves 1f5b+")]), "no mate\n");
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
