//! The evaluation: an efficiently updatable neural network, in an `nn.bin` file of
//! YaneuraOu's K-P or HalfKP shape, or of our own K-P-S.
//!
//! ```
//! use tachiai::board::Handicap;
//! use tachiai::nnue::{Evaluator, Network};
//!
//! let evaluator = Evaluator::new(Network::built_in());
//! // White is to move, without a rook or a bishop.
//! assert!(evaluator.evaluate(&Handicap::TwoPieces.position()) < 0);
//! ```

mod accumulators;
mod evaluator;
pub(crate) mod features;
pub(crate) mod file;
mod kernel;
mod network;
mod neuron_order;
mod refresh;
pub(crate) mod situation;

#[cfg(test)]
mod tests;

/// For the benchmarks only.
#[doc(hidden)]
pub use accumulators::Accumulators;
pub use evaluator::Evaluator;
pub use file::NetworkError;
pub use kernel::{Kernel, UnknownKernel};
pub use network::Network;

/// How many neurons see the position from each side.
pub(crate) const WIDTH: usize = 256;
/// How many neurons each of the two hidden layers has.
pub(crate) const HIDDEN: usize = 32;
/// Activations run from 0 to this, which stands for 1.
pub(crate) const ACTIVATION_ONE: i32 = 127;
/// A hidden layer's weights are scaled by two to this power.
pub(crate) const WEIGHT_SHIFT: i32 = 6;
