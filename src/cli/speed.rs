//! The closing line of `bench` and `perft`, which scripts read.

use std::io::{self, Write};
use std::time::Duration;

pub(super) fn write_speed(out: &mut impl Write, nodes: u64, elapsed: Duration) -> io::Result<()> {
    let nps = u128::from(nodes) * 1_000_000_000 / elapsed.as_nanos().max(1);
    writeln!(out, "{nodes} nodes {nps} nps")
}
