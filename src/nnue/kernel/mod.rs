//! The choice of an instruction set at run time. All give the same results.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub(super) mod simd;

use std::fmt;
use std::str::FromStr;

use self::simd::Simd;

/// Work that is compiled once for each instruction set.
pub(super) trait Vectorised {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

/// Vector code that this processor can run. It reads and displays as `portable`, `avx2`,
/// `avx512-bw`, `avx512-vnni` or `neon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(avx512::Avx512<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Kernel {
    /// Every kernel that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(InstructionSet::Avx512Bw),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(InstructionSet::Avx512Vnni),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(InstructionSet::Neon),
        ];
        detected.into_iter().flatten().map(Self)
    }

    /// The kernel chosen when none is named.
    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }

    #[inline(always)]
    pub(super) fn run<W: Vectorised>(self, work: W) -> W::Output {
        match self.0 {
            InstructionSet::Portable => run_on(portable::Portable, work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(simd) => run_on(simd, work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Bw(simd) => run_on(simd, work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512Vnni(simd) => run_on(simd, work),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(simd) => run_on(simd, work),
        }
    }
}

#[inline(always)]
fn run_on<W: Vectorised>(simd: impl Simd, work: W) -> W::Output {
    simd.call(
        #[inline(always)]
        move || work.run(simd),
    )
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

    /// `avx512` means the faster of the two that this processor can run.
    fn from_str(name: &str) -> Result<Self, UnknownKernel> {
        let name = name.to_ascii_lowercase();
        let is_named = |full: String| full == name || full.split('-').next() == Some(&name);
        Self::available().filter(|kernel| is_named(kernel.to_string())).last().ok_or(UnknownKernel)
    }
}
