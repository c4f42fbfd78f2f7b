//! `--threads`.

use clap::builder::RangedI64ValueParser;

use crate::system::resources::{MAX_THREADS, ResourceError};

// For subcommands that use every core unless told otherwise.
#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_parser = count())]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        pool(self.threads.unwrap_or(0))
    }
}

/// Reads a number of threads.
pub(super) fn count() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=MAX_THREADS.into())
}

/// A pool of so many threads, or for 0 of one for each core.
pub(super) fn pool(threads: u16) -> anyhow::Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build();
    Ok(pool.map_err(|error| ResourceError::Threads(error.to_string()))?)
}
