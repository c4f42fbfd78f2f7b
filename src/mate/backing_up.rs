//! How the rulings on a node's children give its own, with its length and its proof or disproof hand.

use super::node::{Node, Step};
use super::status::{FOREVER, Role, Ruling};
use super::stock::Stock;
use crate::board::{Bitboard, CheckSquares, Kind};

impl Node {
    /// What the ruling on the node after `step` says of this one, were that its only step.
    #[inline(always)]
    pub(super) fn back_up(&self, step: Step, ruling: Ruling) -> Ruling {
        let stock = match (self.role, step.dropped(), self.won_by(step)) {
            (Role::Attacker, Some(kind), _) => ruling.stock.with(kind),
            (Role::Attacker, _, Some(kind)) => ruling.stock.without(kind),
            // The attacker cannot also hold the piece that saves the defender.
            (Role::Defender, Some(kind), _) if ruling.winner == Role::Defender => {
                let held = self.position.hand(self.position.side_to_move()).count(kind);
                let others = self.identity.stock.count(kind) + held - 1;
                ruling.stock.with_count(kind, ruling.stock.count(kind).min(others))
            }
            _ => ruling.stock,
        };
        let plies = if ruling.plies == FOREVER { FOREVER } else { ruling.plies + step.plies() };
        Ruling { plies, stock, ..ruling }
    }

    /// The ruling if the mover had no step. Each step that loses is added with [`Ruling::and`].
    ///
    /// A kind that the mover lacks was never tried as a drop. Where it could have been, the ruling
    /// holds only for hands in which the mover still lacks it.
    #[inline(always)]
    pub(super) fn without_steps(&self) -> Ruling {
        let (position, us) = (&self.position, self.position.side_to_move());
        let free = position.evasion_targets() - position.occupied();
        let lacked = Kind::IN_HAND.into_iter().filter(|&kind| !position.hand(us).has(kind));
        let could_drop = |kind, squares: Bitboard| {
            !squares.is_empty() && !position.drop_squares(us, kind, squares).is_empty()
        };
        match self.role {
            Role::Attacker => {
                let checking = CheckSquares::new(position);
                let untried = lacked.filter(|&kind| could_drop(kind, free & checking.of(kind)));
                Ruling::escape(
                    FOREVER,
                    untried.fold(Stock::FULL, |it, kind| it.with_count(kind, 0)),
                )
            }
            Role::Defender => {
                let untried = lacked.filter(|&kind| could_drop(kind, free));
                let keep = |it: Stock, kind| it.with_count(kind, self.identity.stock.count(kind));
                Ruling::mate(0, untried.fold(Stock::default(), keep))
            }
        }
    }
}
