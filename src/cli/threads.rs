//! `--threads`, for subcommands that use every core unless told otherwise.

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?)
    }
}
