//! `tachiai perft`.

use std::time::Instant;

use rayon::prelude::*;

use super::speed::speed;
use super::unused_flags::GivenFlags;
use super::{output, threads};
use crate::board::{Move, Position};
use crate::record::GameLine;
use crate::rules::Rules;

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example: tachiai perft 5 --divide")]
pub(super) struct Arguments {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=32))]
    depth: u32,
    /// The position to count from, as an SFEN or a USI game [default: the start of an even game]
    #[arg(long, value_parser = read_position)]
    sfen: Option<Position>,
    /// Also print the count below each first move
    #[arg(long)]
    divide: bool,
    /// How many threads share the first moves
    #[arg(long, default_value_t = 1, value_parser = threads::count())]
    threads: u16,
}

impl Arguments {
    pub(super) fn warn_of_unused(&self, flags: &GivenFlags) {
        flags.warn_unless(self.depth > 0, &["divide", "threads"], "at depth 0");
    }

    pub(super) fn run(self) -> anyhow::Result<()> {
        let position = self.sfen.unwrap_or_else(Position::start);
        let pool = threads::pool(self.threads)?;
        let started = Instant::now();
        let Some(depth) = self.depth.checked_sub(1) else {
            return output::print([speed(position.perft(0), started.elapsed())]);
        };
        let count_below = |&mv: &Move| (mv, position.after(mv).perft(depth));
        let counts: Vec<_> =
            pool.install(|| position.legal_moves().par_iter().map(count_below).collect());
        let total = speed(counts.iter().map(|(_, count)| count).sum(), started.elapsed());
        let shown = counts.iter().filter(|_| self.divide);
        output::print(shown.map(|(mv, count)| format!("{mv}: {count}")).chain([total]))
    }
}

/// Frontends copy a position with `sfen` or `position` before it, and often moves after it.
fn read_position(text: &str) -> anyhow::Result<Position> {
    Ok(text.parse::<GameLine>()?.replay(Rules::default())?.position().clone())
}
