//! The game clock.

use std::time::Duration;

use super::limits::{Limits, duration};
use crate::board::Color;
use crate::usi::protocol::{Go, Times};

/// One engine's time in a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    limits: Limits,
    /// The main time left, plus what is left of the margin. The margin is thus an overdraft, which
    /// cannot be spent again on every move.
    balance: Duration,
    margin: Duration,
}

impl Clock {
    pub(super) fn new(limits: Limits, margin: Duration) -> Self {
        Self { limits, balance: duration(limits.time) + margin, margin }
    }

    /// The longest that the next move may take, margin included.
    pub(super) fn allowance(&self) -> Option<Duration> {
        let Limits { byoyomi, increment, movetime, stop_after, .. } = self.limits;
        let per_move = byoyomi.or(increment).or(movetime).or(stop_after);
        self.limits.is_timed().then(|| self.balance + duration(per_move))
    }

    pub(super) fn stop_after(&self) -> Option<Duration> {
        self.limits.stop_after.map(duration)
    }

    pub(super) fn charge(&mut self, elapsed: Duration) {
        let Limits { byoyomi, increment, movetime, stop_after, .. } = self.limits;
        self.balance = (self.balance + duration(increment)).saturating_sub(elapsed);
        if byoyomi.or(movetime).or(stop_after).is_some_and(|per_move| per_move > 0) {
            self.balance = self.balance.max(self.margin);
        }
    }

    /// Adds the same time to both clocks, so that the lower one shows at least `minimum`.
    pub(super) fn top_up(clocks: &mut [Self; 2], minimum: Duration) {
        let running = || clocks.iter().filter(|clock| clock.limits.has_clock());
        let lack = running().map(|clock| minimum.saturating_sub(clock.main_time())).max();
        for clock in clocks.iter_mut().filter(|clock| clock.limits.has_clock()) {
            clock.balance = clock.balance.max(clock.margin) + lack.unwrap_or_default();
        }
    }

    /// The command for this clock's owner, who plays `color`.
    pub(super) fn go(&self, color: Color, opponent: &Self) -> Go {
        let Limits { byoyomi, increment, movetime, stop_after, nodes, depth, .. } = self.limits;
        let mut times = Times { move_time: movetime.map(i64::from), ..Times::default() };
        if self.limits.has_clock() {
            // Engines expect two clocks, so one that has no counterpart is shown twice.
            let mut clocks = [if opponent.limits.has_clock() { opponent } else { self }; 2];
            clocks[color] = self;
            times.main = clocks.map(|clock| Some(clock.main_time().as_millis() as i64));
            if increment.is_some() {
                times.increment =
                    clocks.map(|clock| Some(clock.limits.increment.unwrap_or(0).into()));
            } else {
                times.byoyomi = Some(byoyomi.unwrap_or(0).into());
            }
        }
        Go { times, nodes, depth, infinite: stop_after.is_some(), ..Go::default() }
    }

    fn main_time(&self) -> Duration {
        self.balance.saturating_sub(self.margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A clock with a margin of 50 ms, after moves that took `spent`.
    fn after(limits: Limits, spent: &[u32]) -> Clock {
        let mut clock = Clock::new(limits, duration(50));
        spent.iter().for_each(|&ms| clock.charge(duration(ms)));
        clock
    }

    fn main_time(ms: u32) -> Limits {
        Limits { time: Some(ms), ..Limits::default() }
    }

    #[test]
    fn byoyomi_starts_when_main_time_is_gone_and_does_not_carry_over() {
        let limits = Limits { byoyomi: Some(200), ..main_time(1000) };
        assert_eq!(after(limits, &[300]).allowance(), Some(duration(950)));
        assert_eq!(after(limits, &[1240, 10]).allowance(), Some(duration(250)));
        let go = after(limits, &[300]).go(Color::White, &after(limits, &[1100]));
        assert_eq!(go.to_string(), "go btime 0 wtime 700 byoyomi 200");
    }

    #[test]
    fn an_increment_may_be_spent_on_the_move_that_earns_it() {
        let limits = Limits { increment: Some(100), ..main_time(1000) };
        assert_eq!(after(limits, &[]).allowance(), Some(duration(1150)));
        let go = after(limits, &[30]).go(Color::Black, &after(limits, &[1120]));
        assert_eq!(go.to_string(), "go btime 1070 wtime 0 binc 100 winc 100");
    }

    #[test]
    fn sudden_death_grants_the_margin_only_once() {
        assert_eq!(after(main_time(1000), &[1020, 20]).allowance(), Some(duration(10)));
    }

    #[test]
    fn a_top_up_keeps_the_difference_between_the_clocks() {
        let mut clocks = [900, 300].map(|spent| after(main_time(1000), &[spent]));
        Clock::top_up(&mut clocks, duration(400));
        assert_eq!(clocks.map(|clock| clock.main_time()), [400, 1000].map(duration));
    }
}
