//! The endings besides mate that a line of checks can run into.

use crate::board::{Color, Position};
use crate::rules::{EnteringKing, Game, History, Reason, Rules};

/// The game's rules and history as they bear on a mate. The move limit does not: it is a bound on
/// the length, which the caller may set.
pub(super) struct Referee {
    rules: Rules,
    history: History,
}

impl Referee {
    pub(super) fn new(game: &Game) -> Self {
        let mut rules = Rules { move_limit: None, ..*game.rules() };
        // With one king it is a composed problem, in which nobody wins by entering.
        if Color::ALL.iter().any(|&color| game.position().king(color).is_none()) {
            (rules.entering_king, rules.automatic_win) = (EnteringKing::None, false);
        }
        Self { rules, history: game.history().clone() }
    }

    /// Whether the game ends in `position` by anything but mate. A line visits a position only
    /// once, so the played game alone decides whether that is its fourth occurrence.
    #[inline(always)]
    pub(super) fn stops(&mut self, position: &Position) -> bool {
        let ending = self.rules.stoppage_in(position, &mut self.history);
        ending.is_some_and(|(_, reason)| reason != Reason::Checkmate)
    }

    /// Whether it could stop the game with one hand and not with another.
    pub(super) fn minds_hands(&self) -> bool {
        self.rules.automatic_win || self.history.brink_key() != 0
    }
}
