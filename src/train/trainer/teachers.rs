//! Knowledge distillation: positions scored by networks in place of the search.
//!
//! Networks that were trained apart err apart, so their mean is better than any of them. It is also
//! free of a game's chance, which lets one network learn part of what they know together.

use crate::board::Position;
use crate::nnue::{Accumulators, Evaluator};
use crate::train::sample::Link;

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
    /// Goes to `position`, and gives the teachers' mean value if there are any and it `is_quiet`.
    pub(super) fn visit(
        &mut self,
        position: &Position,
        is_quiet: bool,
        link: Option<Link>,
    ) -> Option<i16> {
        if self.next_key != Some(position.key()) {
            self.lines.iter_mut().for_each(|line| line.restart(position));
        }
        let value = (is_quiet && !self.lines.is_empty()).then(|| self.mean_value(position));
        if let Some(link) = link {
            self.lines.iter_mut().for_each(|line| line.push(position, link.mv));
        }
        self.next_key = link.map(|link| link.key);
        value
    }

    fn mean_value(&mut self, position: &Position) -> i16 {
        let sum: i32 = self.lines.iter_mut().map(|line| line.evaluate(position)).sum();
        (sum / self.lines.len() as i32).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}
