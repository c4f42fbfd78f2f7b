use std::fs;

use tachiai::nnue::Kernel;

use crate::{error_of, nodes_in, output_of};

/// A change to the search or the network changes this, and its commit says so. No other does.
const BENCH_NODES: u64 = 2_068_326;

#[test]
fn the_node_count_is_the_stated_one() {
    assert_eq!(nodes_in(&output_of(&["bench"])), BENCH_NODES);
}

#[test]
fn every_kernel_is_named_and_searches_the_same_nodes() {
    let by_default = output_of(&["bench", "--depth", "6"]);
    assert!(by_default.starts_with(&format!("kernel {}\n", Kernel::fastest())));
    for kernel in Kernel::available().map(|kernel| kernel.to_string()) {
        let output = output_of(&["bench", "--depth", "6", "--kernel", &kernel]);
        assert!(output.starts_with(&format!("kernel {kernel}\n")));
        assert_eq!(nodes_in(&output), nodes_in(&by_default), "{kernel}");
    }
}

#[test]
fn positions_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("positions.sfen");
    let arguments = ["bench", "--depth", "4", "--positions", path.to_str().unwrap()];
    let sfen = "4k4/9/9/9/9/9/9/9/4K4 b RBgs 1";
    let counts = [
        format!("startpos moves 7g7f\n{sfen}"),
        format!("\u{feff}# 局面集\r\n\r\nposition startpos moves 7g7f\r\n\r\nsfen {sfen}\r\n"),
    ]
    .map(|text| {
        fs::write(&path, text).unwrap();
        nodes_in(&output_of(&arguments))
    });
    assert_eq!(counts[0], counts[1]);

    fs::write(&path, "startpos\nstartpos moves 7g7e\n").unwrap();
    let error = error_of(&arguments);
    assert!(error.contains("line 2") && error.contains("7g7e"), "{error}");
}

#[test]
fn a_wrong_network_or_an_impossible_hash_size_is_named() {
    let not_a_network = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    assert!(error_of(&["bench", "--eval", not_a_network]).contains("Cargo.toml: not an NNUE"));
    assert!(error_of(&["bench", "--hash", "99999999999"]).contains("memory"));
}
