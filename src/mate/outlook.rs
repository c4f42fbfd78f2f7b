//! A node's numbers from those of its open branches, and which branch to search next.

use super::leaf::ONE_LINE;
use super::node::{Identity, Step};
use super::status::{Numbers, Role};

/// The most that any branch but the largest adds to a sum. Lines that part and meet again are
/// counted twice, and twice over at each such fork; past this, the count stops doubling.
const CAP: u32 = 1 << 16;

/// A step whose node is not settled yet.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) step: Step,
    pub(super) identity: Identity,
    pub(super) numbers: Numbers,
    /// Whether its numbers are only a guess.
    pub(super) is_new: bool,
}

/// The open branches of a node, summed up. The mover needs to win one, and the opponent all.
pub(super) struct Outlook {
    mover: Role,
    /// Which branch looks easiest for the mover.
    pub(super) best: usize,
    best_numbers: Numbers,
    /// The mover's number in the next easiest.
    runner_up: u32,
    /// The opponent's numbers in all but the best.
    rest: Burden,
}

/// The work of winning several branches.
#[derive(Clone, Copy, Default)]
struct Burden {
    capped_sum: u32,
    largest: u32,
}

impl Branch {
    #[inline(always)]
    pub(super) fn new(step: Step, identity: Identity) -> Self {
        Self { step, identity, numbers: Numbers::default(), is_new: true }
    }
}

impl Outlook {
    /// `branches` must not be empty.
    #[inline(always)]
    pub(super) fn of(branches: &[Branch], mover: Role) -> Self {
        let (mut best, mut runner_up, mut rest) = (0, u32::MAX, Burden::default());
        let rank = |branch: &Branch| (branch.numbers[mover], !branch.numbers[!mover]);
        for (place, branch) in branches.iter().enumerate().skip(1) {
            let is_better = rank(branch) < rank(&branches[best]);
            let other = if is_better { std::mem::replace(&mut best, place) } else { place };
            runner_up = runner_up.min(branches[other].numbers[mover]);
            rest = rest.with(branches[other].numbers[!mover]);
        }
        Self { mover, best, best_numbers: branches[best].numbers, runner_up, rest }
    }

    #[inline(always)]
    pub(super) fn numbers(&self) -> Numbers {
        let mut numbers = self.best_numbers;
        numbers[!self.mover] = self.rest.with(numbers[!self.mover]).total();
        numbers
    }

    /// The numbers at which the best branch has lost its lead, or takes the node to its own
    /// `thresholds`, which it must be below.
    #[inline(always)]
    pub(super) fn thresholds_of_best(&self, mut thresholds: Numbers) -> Numbers {
        // Overshooting the runner-up saves going back and forth between the two.
        let overtaken = self.runner_up.saturating_add(self.runner_up / 3 + ONE_LINE - 1);
        thresholds[self.mover] = thresholds[self.mover].min(overtaken);
        thresholds[!self.mover] = self.rest.room_below(thresholds[!self.mover]);
        thresholds
    }
}

impl Burden {
    #[inline(always)]
    fn with(self, number: u32) -> Self {
        Self { capped_sum: self.capped_sum + number.min(CAP), largest: self.largest.max(number) }
    }

    #[inline(always)]
    fn total(self) -> u32 {
        self.capped_sum.saturating_add(self.largest.saturating_sub(CAP)).min(u32::MAX - 1)
    }

    /// The least number for one more branch that brings the total to `threshold`.
    #[inline(always)]
    fn room_below(self, threshold: u32) -> u32 {
        let room = threshold - self.total();
        if room <= CAP { room } else { threshold.saturating_sub(self.capped_sum).max(room) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_branch_reaches_its_threshold_just_as_the_total_does(
            others in prop::collection::vec(1..3 * CAP, 0..6),
            slack in 1..3 * CAP,
        ) {
            let rest = others.into_iter().fold(Burden::default(), Burden::with);
            let threshold = rest.total() + slack;
            let room = rest.room_below(threshold);
            prop_assert!(rest.with(room - 1).total() < threshold);
            prop_assert!(rest.with(room).total() >= threshold);
        }
    }
}
