//! The layers after the transformer, once for each instruction set. All give the same results:
//! activations stop at 127, so no product or pair of products saturates.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

use std::fmt;
use std::str::FromStr;

use super::network::{Layers, Row};

/// A kernel's input. Each kernel inlines `prepare`, so that the plain loops which update the
/// accumulators are compiled for its instruction set too.
pub(super) trait Inference<'a> {
    /// The layers, and the sums for the side to move and for its opponent.
    fn prepare(self) -> (&'a Layers, [&'a Row; 2]);
}

/// Vector code that this processor can run. It reads and displays as `portable`, `avx2`,
/// `avx512-vnni` or `neon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Kernel {
    /// Every kernel that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            (InstructionSet::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, avx2::is_supported()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512Vnni, avx512::is_supported()),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        detected.into_iter().filter_map(|(set, is_supported)| is_supported.then_some(Self(set)))
    }

    /// The kernel chosen when none is named.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }

    /// The network's output, before scaling.
    #[inline(always)]
    pub(super) fn run<'a>(self, input: impl Inference<'a>) -> i32 {
        match self.0 {
            InstructionSet::Portable => portable::run(input),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this kernel, having detected its features.
            InstructionSet::Avx2 => unsafe { avx2::run(input) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx512Vnni => unsafe { avx512::run(input) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            InstructionSet::Neon => unsafe { neon::run(input) },
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A name that is not that of a kernel which this processor can run.
#[derive(Clone, Debug, thiserror::Error)]
#[error("this processor runs only: {}", Kernel::available().map(|k| k.to_string()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownKernel;

impl FromStr for Kernel {
    type Err = UnknownKernel;

    fn from_str(name: &str) -> Result<Self, UnknownKernel> {
        let name = name.to_ascii_lowercase();
        let name = if name == "avx512" { "avx512-vnni" } else { &name };
        Self::available().find(|kernel| kernel.to_string() == name).ok_or(UnknownKernel)
    }
}

/// The groups of inputs that are not all zero, from a bit for each.
#[inline(always)]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = std::num::NonZeroU64::new(mask)?.trailing_zeros();
        mask &= mask - 1;
        Some(index as usize)
    })
}
