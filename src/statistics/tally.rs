//! A score in games.

/// Wins, draws and losses (W/D/L).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Tally {
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points won, in percent of those played for; 50 before any game.
    pub(crate) fn percent(&self) -> f64 {
        50.0 + 50.0 * self.lead() / self.games().max(1) as f64
    }

    pub(crate) fn lead(&self) -> f64 {
        self.wins as f64 - self.losses as f64
    }
}
