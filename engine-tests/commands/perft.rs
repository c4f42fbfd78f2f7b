use crate::{nodes_in, output_of};

#[test]
fn every_known_count_is_reproduced() {
    let rows: Vec<_> = include_str!("../../positions/perft.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 141);
    for row in rows {
        let [sfen, depth, nodes] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let output = output_of(&["perft", depth, "--sfen", sfen, "--threads", "2"]);
        assert_eq!(nodes_in(&output).to_string(), nodes, "{row}");
    }
}

#[test]
fn dividing_lists_each_first_move() {
    let output = output_of(&["perft", "2", "--divide"]);
    assert_eq!(output.lines().filter(|line| line.ends_with(": 30")).count(), 30);
    assert!(output.contains("7g7f: 30\n"));
    assert_eq!(nodes_in(&output_of(&["perft", "0"])), 1);
}

#[test]
fn a_position_is_read_as_frontends_copy_it() {
    let count = |position| nodes_in(&output_of(&["perft", "1", "--sfen", position]));
    assert_eq!(count("sfen 4k4/9/9/9/9/9/9/9/4K4 b - 1"), 5);
    assert_eq!(count("position sfen 4k4/9/9/9/9/9/9/9/4K4 b - 1 moves 5i5h 5a5b"), 8);
    assert_eq!(count("startpos"), 30);
}
