//! A network with the settings that it runs under.

use std::num::NonZeroU16;
use std::sync::Arc;

use super::{Kernel, Network};

/// A network, its output scale and the kernel that runs it. Clones share the network, and only
/// evaluators that share one can be equal.
#[derive(Clone, Debug)]
pub struct Evaluator {
    pub(super) network: Arc<Network>,
    pub(super) kernel: Kernel,
    pub(super) scale: NonZeroU16,
}

impl Evaluator {
    /// The divisor (`FV_SCALE`) of most networks, the built-in one among them.
    pub const DEFAULT_SCALE: NonZeroU16 = NonZeroU16::new(16).unwrap();

    /// Runs `network` on the fastest kernel, at the default scale.
    pub fn new(network: impl Into<Arc<Network>>) -> Self {
        Self { network: network.into(), kernel: Kernel::fastest(), scale: Self::DEFAULT_SCALE }
    }

    /// Divides the network's output by `scale` instead.
    pub fn with_scale(self, scale: NonZeroU16) -> Self {
        Self { scale, ..self }
    }

    /// Runs on `kernel` instead. Every kernel gives the same values.
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }
}

impl PartialEq for Evaluator {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.network, &other.network)
            && (self.kernel, self.scale) == (other.kernel, other.scale)
    }
}
