//! Time management.

use std::time::Duration;

use super::{Score, params};
use crate::board::Move;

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
pub(super) struct TimeLimits {
    /// Time that cannot be saved for later, so there is no gain in answering sooner.
    pub(super) minimum: Duration,
    /// No new iteration starts after this, in a position of ordinary difficulty.
    soft: Duration,
    /// The search is cut off here.
    pub(super) hard: Duration,
}

impl TimeLimits {
    fn fixed(time: Duration) -> Self {
        Self { minimum: time, soft: time, hard: time }
    }

    pub(super) fn halved(self) -> Self {
        Self { minimum: self.minimum / 2, soft: self.soft / 2, hard: self.hard / 2 }
    }

    /// The soft limit for a position that deserves `factor` times the usual thought.
    pub(super) fn scaled_soft(self, factor: f64) -> Duration {
        self.minimum + (self.soft - self.minimum).mul_f64(factor)
    }
}

/// How the best move and its score have gone from one iteration to the next.
#[derive(Default)]
pub(super) struct Stability {
    best: Option<(Move, Score)>,
    iterations_unchanged: i32,
    score_drop: i32,
}

impl Stability {
    pub(super) fn update(&mut self, mv: Move, score: Score) {
        if let Some((last_move, last_score)) = self.best.replace((mv, score)) {
            self.iterations_unchanged =
                if mv == last_move { self.iterations_unchanged + 1 } else { 0 };
            self.score_drop = self.score_drop / 2 + (last_score - score);
        }
    }

    /// How much longer than usual the position deserves.
    pub(super) fn time_factor(&self, best_move_effort: f64) -> f64 {
        let instability = params::time_stability_base()
            - params::time_stability_per_iteration() * self.iterations_unchanged.min(8);
        let falling_eval = f64::from(self.score_drop.clamp(-60, 200))
            / f64::from(params::time_falling_eval_divisor());
        let effort = factor(params::time_effort_base())
            - factor(params::time_effort_scale()) * best_move_effort;
        factor(instability) * (1.0 + falling_eval) * effort
    }
}

fn factor(thousandths: i32) -> f64 {
    f64::from(thousandths) / 1000.0
}

/// Longer than any game, and short enough that the sums below cannot overflow.
const LONGEST: Duration = Duration::from_secs(1 << 32);

impl Clock {
    /// The limits for a move after `plies` plies; `None` if the clock sets no limit.
    pub(super) fn time_limits(&self, plies: u32) -> Option<TimeLimits> {
        let has_game_clock =
            self.main.is_some() || self.byoyomi.max(self.increment) > Duration::ZERO;
        let on_clock = has_game_clock.then(|| self.share_of_game_clock(plies));
        let Some(fixed) = self.move_time else { return on_clock };
        let time = on_clock.map_or(fixed, |_| fixed.min(self.less_delay(self.available())));
        Some(TimeLimits::fixed(time))
    }

    fn available(&self) -> Duration {
        self.parts().into_iter().sum()
    }

    fn parts(&self) -> [Duration; 3] {
        [self.main.unwrap_or_default(), self.byoyomi, self.increment].map(|time| time.min(LONGEST))
    }

    fn share_of_game_clock(&self, plies: u32) -> TimeLimits {
        let [main, byoyomi, increment] = self.parts();
        let is_sudden_death = byoyomi.is_zero() && increment.is_zero();
        // Most games are decided by ply 110, and the score swings most just before. But with no
        // income, main time has to last however long the game goes on.
        let fewest_moves = if is_sudden_death {
            params::time_sudden_death_moves_left()
        } else {
            params::time_min_moves_left()
        };
        let expected_moves = (params::time_opening_moves_left() as u32)
            .saturating_sub(plies / 2)
            .max(fewest_moves as u32);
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
        let [soft, hard] = [params::time_soft_share(), params::time_hard_share()]
            .map(|thousandths| share * thousandths as u32 / 1000);
        let hard = self.less_delay(hard.min(most) + byoyomi);
        let soft = self.less_delay(soft + byoyomi).min(hard);
        TimeLimits { minimum: self.less_delay(byoyomi), soft, hard }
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
            let TimeLimits { minimum, soft, hard } = clock.time_limits(plies).unwrap();
            let available = main + byoyomi + increment;
            prop_assert!(minimum <= soft && soft <= hard);
            prop_assert!(hard + delay.min(available / 2) <= available);
        }
    }

    #[test]
    fn byoyomi_is_used_but_for_the_delay() {
        for (byoyomi, spent) in [(10_000, 9950), (100, 50), (10, 5)] {
            let clock = Clock { byoyomi: ms(byoyomi), delay: ms(50), ..Clock::default() };
            let spent = ms(spent);
            assert_eq!(clock.time_limits(0), Some(TimeLimits::fixed(spent)));
        }
    }

    #[test]
    fn a_clock_that_may_already_hold_the_increment_is_not_overspent() {
        let clock = Clock { main: Some(ms(300)), increment: ms(300), ..Clock::default() };
        assert_eq!(clock.time_limits(0).unwrap().hard, ms(300));
    }

    #[test]
    fn a_move_time_takes_no_delay() {
        let clock = Clock { move_time: Some(ms(30)), delay: ms(50), ..Clock::default() };
        assert_eq!(clock.time_limits(0).unwrap().hard, ms(30));
    }

    #[test]
    fn sudden_death_lasts_to_the_move_limit() {
        let mut main = ms(60_000);
        for plies in (0..512).step_by(2) {
            let clock = Clock { main: Some(main), delay: ms(50), ..Clock::default() };
            main = main.saturating_sub(clock.time_limits(plies).unwrap().soft * 3 / 2 + ms(5));
        }
        assert!(main > ms(100), "{main:?}");
    }
}
