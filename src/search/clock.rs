//! How long to think.

use std::time::Duration;

/// The time that the side to move has. With a game clock and a move time, the shorter counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Main time left, before this move's increment; `None` if no game clock runs.
    pub main: Option<Duration>,
    /// The time for each move once main time is gone. It does not carry over.
    pub byoyomi: Duration,
    /// The time added for each move, this one included.
    pub increment: Duration,
    /// How many more moves main time has to last for, if that is known.
    pub moves_to_go: Option<u32>,
    /// A fixed time for this move, to which `delay` does not apply.
    pub move_time: Option<Duration>,
    /// How long an answer may take to arrive. It never takes more than half of a move's time.
    pub delay: Duration,
}

/// The time to spend on one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// Time that cannot be saved for later, so there is no gain in answering sooner.
    pub(super) free: Duration,
    /// No new iteration starts after this, in a position of ordinary difficulty.
    pub(super) target: Duration,
    /// The search is cut off here.
    pub(super) limit: Duration,
}

/// Longer than any game, and short enough that the sums below cannot overflow.
const LONGEST: Duration = Duration::from_secs(1 << 32);

impl Clock {
    /// The budget for a move after `plies` plies; `None` if the clock sets no limit.
    pub(super) fn budget(&self, plies: u32) -> Option<Budget> {
        let has_game_clock =
            self.main.is_some() || self.byoyomi.max(self.increment) > Duration::ZERO;
        let on_clock = has_game_clock.then(|| self.share_of_game_clock(plies));
        let Some(fixed) = self.move_time else { return on_clock };
        let limit = on_clock.map_or(fixed, |_| fixed.min(self.less_delay(self.available())));
        Some(Budget { free: limit, target: limit, limit })
    }

    fn available(&self) -> Duration {
        self.parts().into_iter().sum()
    }

    fn parts(&self) -> [Duration; 3] {
        [self.main.unwrap_or_default(), self.byoyomi, self.increment].map(|time| time.min(LONGEST))
    }

    fn share_of_game_clock(&self, plies: u32) -> Budget {
        let [main, byoyomi, increment] = self.parts();
        let is_sudden_death = byoyomi.is_zero() && increment.is_zero();
        // Games last some 60 moves a side, but one that has gone on may go on much longer.
        let fewest_moves = if is_sudden_death { 40 } else { 16 };
        let expected_moves = 50u32.saturating_sub(plies / 3).max(fewest_moves);
        let moves = self.moves_to_go.map_or(expected_moves, |moves| moves.clamp(1, expected_moves));
        // Spend less than the increment until another one is in reserve.
        let income = if main < increment { increment * 3 / 4 } else { increment };
        let share = main / moves + income;
        let most = match (main / 3 + income).max(share * 9 / 10) {
            _ if !byoyomi.is_zero() => main + income,
            // XBoard's clock already holds this move's increment.
            most if main >= increment => most.min(main),
            most => most,
        };
        let limit = self.less_delay((share * 4).min(most) + byoyomi);
        // The last iteration overruns the target by about half.
        let target = self.less_delay(share * 2 / 3 + byoyomi).min(limit);
        Budget { free: self.less_delay(byoyomi), target, limit }
    }

    fn less_delay(&self, time: Duration) -> Duration {
        time - self.delay.min(time / 2)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::seeded;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn times() -> impl Strategy<Value = Duration> {
        prop_oneof![Just(0), 0..100u64, 0..20_000u64, 0..40_000_000u64].prop_map(ms)
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn the_answer_arrives_before_the_flag_falls(
            (main, byoyomi, increment) in (times(), times(), times()),
            moves_to_go in prop::option::of(0..60u32),
            move_time in prop::option::of(times()),
            plies in 0..600u32,
        ) {
            let delay = ms(50);
            let clock = Clock { main: Some(main), byoyomi, increment, moves_to_go, move_time, delay };
            let Budget { free, target, limit } = clock.budget(plies).unwrap();
            let available = main + byoyomi + increment;
            prop_assert!(free <= target && target <= limit);
            prop_assert!(limit + delay.min(available / 2) <= available);
        }
    }

    #[test]
    fn byoyomi_is_used_but_for_the_delay() {
        for (byoyomi, spent) in [(10_000, 9950), (100, 50), (10, 5)] {
            let clock = Clock { byoyomi: ms(byoyomi), delay: ms(50), ..Clock::default() };
            let spent = ms(spent);
            assert_eq!(clock.budget(0), Some(Budget { free: spent, target: spent, limit: spent }));
        }
    }

    #[test]
    fn a_clock_that_may_already_hold_the_increment_is_not_overspent() {
        let clock = Clock { main: Some(ms(300)), increment: ms(300), ..Clock::default() };
        assert_eq!(clock.budget(0).unwrap().limit, ms(300));
    }

    #[test]
    fn a_move_time_takes_no_delay() {
        let clock = Clock { move_time: Some(ms(30)), delay: ms(50), ..Clock::default() };
        assert_eq!(clock.budget(0).unwrap().limit, ms(30));
    }

    #[test]
    fn sudden_death_lasts_to_the_move_limit() {
        let mut main = ms(60_000);
        for plies in (0..512).step_by(2) {
            let clock = Clock { main: Some(main), delay: ms(50), ..Clock::default() };
            main = main.saturating_sub(clock.budget(plies).unwrap().target * 3 / 2 + ms(5));
        }
        assert!(main > ms(100), "{main:?}");
    }
}
