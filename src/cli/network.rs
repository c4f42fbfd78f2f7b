//! `--eval`, for subcommands that search.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Context;

use crate::nnue::{Evaluator, Network};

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
        let network = match &self.eval {
            Some(path) => Network::load(path).with_context(|| path.display().to_string())?.into(),
            None => Network::built_in(),
        };
        Ok(Evaluator::new(network).with_scale(self.fv_scale))
    }
}
