//! `--eval`, for subcommands that search.

use std::num::NonZeroU16;
use std::path::PathBuf;

use crate::engine::NetworkOptions;
use crate::nnue::Evaluator;

#[derive(clap::Args)]
pub(super) struct NetworkFlags {
    /// A network file, or a folder that holds nn.bin [default: the built-in network]
    #[arg(long, value_name = "NN.BIN")]
    eval: Option<PathBuf>,
    /// The divisor of the network's output, as its author gives it
    #[arg(long, value_name = "N", default_value_t = Evaluator::DEFAULT_SCALE)]
    fv_scale: NonZeroU16,
}

impl NetworkFlags {
    pub(super) fn evaluator(&self) -> anyhow::Result<Evaluator> {
        Ok(NetworkOptions { path: self.eval.clone(), scale: self.fv_scale }.load()?)
    }
}
