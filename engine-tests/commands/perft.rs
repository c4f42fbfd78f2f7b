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
