//! Knowledge distillation: positions scored by networks in place of the search.
//!
//! Networks that were trained apart err apart, so their mean is better than any of them. It is also
//! free of a game's chance, which lets one network learn part of what they know together.

use crate::nnue::Evaluator;
use crate::train::sample::Sample;

#[derive(Default)]
pub(crate) struct Teachers(pub(crate) Vec<Evaluator>);

impl Teachers {
    /// With the teachers' mean value for its score, if there are any and they can judge it.
    pub(super) fn rescore(&self, sample: Sample) -> Sample {
        if self.0.is_empty() || !sample.is_quiet() {
            return sample;
        }
        let sum: i32 = self.0.iter().map(|teacher| teacher.evaluate(&sample.position)).sum();
        let mean = (sum / self.0.len() as i32).clamp(i16::MIN.into(), i16::MAX.into());
        Sample { score: mean as i16, ..sample }
    }

    /// Tells one set of teachers from another, in any order. It is 0 for none, as stored checkpoints need.
    pub(super) fn hash(&self) -> u64 {
        self.0.iter().map(Evaluator::fingerprint).fold(0, u64::wrapping_add)
    }
}
