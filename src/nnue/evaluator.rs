//! A network with the settings that it runs under.

use std::num::NonZeroU16;
use std::sync::Arc;

use super::{Kernel, Network};
use crate::board::Position;

/// Openings in which neither side is far ahead.
const LEVEL_POSITIONS: [&str; 4] = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "lnsgkgsnl/1r5b1/p1ppppppp/1p7/9/2P4P1/PP1PPPP1P/1B5R1/LNSGKGSNL w - 4",
    "lnsgk1snl/1r4g2/p1pppp1pp/6p2/1p7/2P4P1/PPSPPPP1P/7R1/LN1GKGSNL b Bb 13",
    "ln1g1gsnl/1ks2r1b1/ppppp2pp/5pp2/9/2P1P2P1/PP1P1PP1P/1BK1GS1R1/LNSG3NL b - 17",
];
/// A rook ahead and more. A working network stays well below it at any likely scale.
const ABSURD_VALUE: u32 = 2500;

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

    /// Runs `network` on the fastest kernel, at the scale that its file states or else the default.
    pub fn new(network: impl Into<Arc<Network>>) -> Self {
        let network = network.into();
        let scale = network.scale.unwrap_or(Self::DEFAULT_SCALE);
        Self { network, kernel: Kernel::fastest(), scale }
    }

    /// Divides the network's output by `scale` instead.
    pub fn with_scale(self, scale: NonZeroU16) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn scale(&self) -> NonZeroU16 {
        self.scale
    }

    /// Runs on `kernel` instead. Every kernel gives the same values.
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The shape and the scale, and anything that was assumed about the shape, in one line.
    pub fn summary(&self) -> String {
        let Network { shape, scale, assumption, .. } = &*self.network;
        let source = match *scale {
            Some(stated) if stated == self.scale => " as the file states".to_owned(),
            Some(stated) => format!(" although the file states {stated}"),
            None => String::new(),
        };
        let assumption = assumption.as_ref().map_or(String::new(), |it| format!("; {it}"));
        format!("{shape}, FV_SCALE {}{source}{assumption}", self.scale)
    }

    /// Whether it runs under an assumed shape, or at a scale that its file states.
    pub(crate) fn has_unasked_setting(&self) -> bool {
        self.network.assumption.is_some() || self.network.scale == Some(self.scale)
    }

    /// Why the network seems damaged or misread, going by its values in a few level positions.
    pub fn warning(&self) -> Option<String> {
        let values = LEVEL_POSITIONS
            .map(|sfen| self.evaluate(&sfen.parse::<Position>().expect("it is valid")));
        let largest = values.into_iter().max_by_key(|value| value.unsigned_abs())?;
        let finding = if largest.unsigned_abs() > ABSURD_VALUE {
            format!("values a level opening at {largest}")
        } else if values == [largest; 4] {
            format!("values every opening tried at {largest}")
        } else {
            return None;
        };
        Some(format!("the network {finding}: it may be damaged, or its shape or FV_SCALE wrong"))
    }

    /// A number that differs between evaluators which give different values.
    pub(crate) fn fingerprint(&self) -> u64 {
        // At the default scale it is the file's own hash, which users' data files have stored.
        self.network.fingerprint ^ u64::from(self.scale.get() ^ Self::DEFAULT_SCALE.get())
    }
}

impl PartialEq for Evaluator {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.network, &other.network)
            && (self.kernel, self.scale) == (other.kernel, other.scale)
    }
}
