//! Finding and loading the network, for the engine and for every command that searches.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Arc;

use crate::nnue::{Evaluator, Network, NetworkError};
use crate::system::files::locate;

#[derive(Clone, PartialEq)]
pub(crate) struct NetworkOptions {
    /// A file, or a folder that holds `nn.bin`; `None` for the built-in network.
    pub(crate) path: Option<PathBuf>,
    /// `FV_SCALE`: the divisor of the network's output.
    pub(crate) scale: NonZeroU16,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct LoadError {
    pub(crate) path: PathBuf,
    pub(crate) cause: NetworkError,
}

impl Default for NetworkOptions {
    fn default() -> Self {
        Self { path: None, scale: Evaluator::DEFAULT_SCALE }
    }
}

impl NetworkOptions {
    pub(crate) fn load(&self) -> Result<Evaluator, LoadError> {
        self.load_network().map(|network| self.evaluator(network))
    }

    /// No other network stands in for one that fails.
    pub(super) fn load_network(&self) -> Result<Arc<Network>, LoadError> {
        let Some(path) = &self.path else { return Ok(Network::built_in()) };
        let network = Network::load(locate(path));
        network.map(Arc::new).map_err(|cause| LoadError { path: path.clone(), cause })
    }

    pub(super) fn evaluator(&self, network: Arc<Network>) -> Evaluator {
        Evaluator::new(network).with_scale(self.scale)
    }
}
