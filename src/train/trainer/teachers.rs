//! Knowledge distillation: positions scored by networks in place of the search.
//!
//! Networks that were trained apart err apart, so their mean is better than any of them. It is also
//! free of a game's chance, which lets one network learn part of what they know together.

use crate::board::Position;
use crate::nnue::{Accumulators, Evaluator};
use crate::train::sample::Sample;

#[derive(Default)]
pub(crate) struct Teachers(pub(crate) Vec<Evaluator>);

impl Teachers {
    pub(super) fn ensemble(&self) -> Ensemble {
        let line = |teacher: &Evaluator| Accumulators::new(teacher.clone(), &Position::start());
        Ensemble { lines: self.0.iter().map(line).collect(), next_key: None }
    }

    /// Tells one set of teachers from another, in any order. It is 0 for none, as stored checkpoints need.
    pub(super) fn hash(&self) -> u64 {
        self.0.iter().map(Evaluator::fingerprint).fold(0, u64::wrapping_add)
    }
}

/// The teachers, following one thread's samples move by move.
pub(super) struct Ensemble {
    lines: Vec<Accumulators>,
    /// Where the last sample's best move led. Most often the next sample is there.
    next_key: Option<u64>,
}

impl Ensemble {
    /// With the teachers' mean value for its score, if there are any and they can judge it.
    pub(super) fn rescore(&mut self, mut sample: Sample) -> Sample {
        if self.lines.is_empty() {
            return sample;
        }
        let position = &sample.position;
        if self.next_key.take() != Some(position.key()) {
            self.lines.iter_mut().for_each(|line| line.restart(position));
        }
        if sample.is_quiet() {
            let sum: i32 = self.lines.iter_mut().map(|line| line.evaluate(position)).sum();
            let mean = sum / self.lines.len() as i32;
            sample.score = mean.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        if let Some(best) = sample.best_move.filter(|&mv| position.is_legal(mv)) {
            self.lines.iter_mut().for_each(|line| line.push(position, best));
            self.next_key = Some(position.after(best).key());
        }
        sample
    }
}
