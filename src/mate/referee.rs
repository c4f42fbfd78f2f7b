//! The endings besides mate that a line of checks can run into.

use crate::board::Position;
use crate::rules::{Game, History, Reason, Rules};

/// The game's rules and history as they bear on a mate.
pub(super) struct Referee {
    rules: Rules,
    history: History,
}

impl Referee {
    pub(super) fn new(game: &Game) -> Self {
        let rules = game.rules().for_mate_problem(game.position());
        Self { rules, history: game.history().clone() }
    }

    /// Whether the game ends in `position` by anything but mate. A line visits a position only
    /// once, so the played game alone decides whether that is its fourth occurrence.
    #[inline(always)]
    pub(super) fn ends_game(&mut self, position: &Position) -> bool {
        let ending = self.rules.rule_ending_after(position, &mut self.history);
        ending.is_some_and(|(_, reason)| reason != Reason::Checkmate)
    }

    /// Whether it could stop the game with one hand and not with another.
    pub(super) fn depends_on_hands(&self) -> bool {
        self.rules.automatic_win || self.history.threefold_key() != 0
    }
}
