//! A score in games.

/// Wins, draws and losses (W/D/L).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Tally {
    /// Adds a game that gave 0, 1 or 2 half points.
    pub(crate) fn count(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
    }

    /// From the opponent's side.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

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

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, it| Self {
            wins: sum.wins + it.wins,
            draws: sum.draws + it.draws,
            losses: sum.losses + it.losses,
        })
    }
}
