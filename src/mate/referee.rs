//! The endings besides mate that a line of checks can run into.

use std::collections::HashMap;

use super::hand::PackedHand;
use super::node::Node;
use super::result::Role;
use crate::board::Position;
use crate::rules::{Game, History, Reason, Rules};

/// The game's rules and history as they bear on a mate.
pub(super) struct Referee {
    rules: Rules,
    history: History,
    /// The hands with which the attacker is to move on each board of a problem's main line.
    main_line: HashMap<u64, Vec<PackedHand>>,
}

impl Referee {
    pub(super) fn new(game: &Game) -> Self {
        let rules = game.rules().for_mate_problem(game.position());
        Self { rules, history: game.history().clone(), main_line: HashMap::new() }
    }

    /// Whether the game ends in `position` by anything but mate. A line visits a position only
    /// once, so the played game alone decides whether that is its fourth occurrence.
    #[inline(always)]
    pub(super) fn ends_game(&mut self, position: &Position) -> bool {
        let ending = self.rules.rule_ending_after(position, &mut self.history);
        ending.is_some_and(|(_, reason)| reason != Reason::Checkmate)
    }

    pub(super) fn set_main_line(&mut self, nodes: &[Node]) {
        for node in nodes.iter().filter(|node| node.role == Role::Attacker) {
            self.main_line.entry(node.position.board_key()).or_default().push(node.key.hand);
        }
    }

    /// Whether `node` has a board of the main line, and no more in hand.
    pub(super) fn is_in_main_line(&self, node: &Node) -> bool {
        let hands = self.main_line.get(&node.position.board_key());
        hands.is_some_and(|hands| hands.iter().any(|hand| hand.covers(node.key.hand)))
    }

    pub(super) fn has_board_in_main_line(&self, node: &Node) -> bool {
        self.main_line.contains_key(&node.position.board_key())
    }

    /// Whether it could stop the game with one hand and not with another.
    pub(super) fn depends_on_hands(&self) -> bool {
        self.rules.automatic_win || self.history.threefold_key() != 0
    }
}
