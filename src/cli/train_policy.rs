//! `tachiai train-policy`, which only a build with the `tune` feature has.

use std::path::PathBuf;

use anyhow::Context;

use super::{output, progress};
use crate::system::files;
use crate::train::policy;

/// Train the policy that orders the search's moves
#[derive(clap::Args)]
#[command(
    after_help = "Example: tachiai train-policy games.bin --out src/search/policy/built_in.bin"
)]
pub(super) struct Arguments {
    /// Data from `tachiai datagen`, the newest last
    #[arg(value_name = "FILE", required = true)]
    data: Vec<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let bytes = self.data.iter().flat_map(std::fs::metadata).map(|it| it.len()).sum();
        let bar = progress::bar("training", bytes);
        let warn = |warning: &str| bar.suspend(|| output::note(format_args!("Warning: {warning}")));
        let trained = policy::train(&self.data, |bytes| bar.inc(bytes), warn);
        bar.finish_and_clear();
        let (weights, accuracy) = trained?;
        files::replace(&self.out, bytemuck::bytes_of(&*weights))
            .with_context(|| files::cannot_write(&self.out))?;
        output::log(format_args!(
            "wrote {}; the best quiet move is its first in {:.1}% of held-out positions, and among its first eight in {:.1}%",
            self.out.display(),
            100.0 * accuracy.first,
            100.0 * accuracy.first_eight,
        ))
    }
}
