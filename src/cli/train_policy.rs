//! `tachiai train-policy`, which only a build with the `tune` feature has.

use std::mem::offset_of;
use std::path::{Path, PathBuf};

use super::destination::ForceFlag;
use super::{output, progress};
use crate::overwrite::Existing;
use crate::search::policy::{BUILT_IN, Weights};
use crate::train::datagen::files_of_data;
use crate::train::policy::{self, Config};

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
    #[command(flatten)]
    force: ForceFlag,
    /// Train the built-in policy further, instead of starting from random weights
    #[arg(long)]
    from_built_in: bool,
    /// The initial learning rate, which decays linearly to zero
    #[arg(long, default_value_t = 0.006, value_parser = super::train::fraction)]
    rate: f32,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let guard = self.force.guard(self.data.iter().flat_map(|data| files_of_data(data)));
        guard.check(&self.out, identify)?;
        let bytes = self.data.iter().flat_map(std::fs::metadata).map(|it| it.len()).sum();
        let bar = progress::bar("training", bytes);
        let warn = |warning: &str| bar.suspend(|| output::note(format_args!("Warning: {warning}")));
        let config = Config { start: self.from_built_in.then_some(&BUILT_IN), rate: self.rate };
        let trained = policy::train(config, &self.data, |bytes| bar.inc(bytes), warn);
        bar.finish_and_clear();
        let (weights, accuracy) = trained?;
        guard.write(&self.out, bytemuck::bytes_of(&*weights), identify)?;
        output::log(format_args!(
            "wrote {}; the best quiet move is its first in {:.1}% of held-out positions, and among its first eight in {:.1}%",
            self.out.display(),
            100.0 * accuracy.first,
            100.0 * accuracy.first_eight,
        ))
    }
}

/// A policy has no header, so only its length tells it from other files. Its description is optional.
fn identify(path: &Path) -> Existing {
    let lengths = [offset_of!(Weights, description), size_of::<Weights>()].map(|len| len as u64);
    let is_policy = path.metadata().is_ok_and(|it| lengths.contains(&it.len()));
    if is_policy { Existing::Irreplaceable } else { Existing::Foreign }
}
