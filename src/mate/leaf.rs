//! What can be said of a node without searching it: a plain ruling, or a guess at its numbers.

use super::node::{Node, Step};
use super::one_ply::mate_in_one_given;
use super::status::{Numbers, Role, Ruling};
use super::stock::Stock;
use crate::board::{Bitboard, attacks};

/// The number for one line of play, in which finer guesses can be fractions.
pub(super) const ONE_LINE: u32 = 4;

impl Node {
    /// The ruling on an attacker's node that has a plain mate in one, or no check at all.
    #[inline(always)]
    pub(super) fn glance(&self) -> Option<Ruling> {
        if let Some(mv) = mate_in_one_given(&self.position, self.guarded()) {
            // It is a contact check, so nothing could be interposed whatever the hands.
            return Some(self.back_up(mv.into(), Ruling::mate(0, Stock::default())));
        }
        let mut has_check = false;
        self.position.generate_checks(|_| has_check = true);
        (!has_check).then(|| self.without_steps())
    }

    /// On the attacker's turn, the squares next to the defender's king that it covers.
    #[inline(always)]
    pub(super) fn guarded(&self) -> Bitboard {
        let us = self.position.side_to_move();
        match self.position.king(!us) {
            Some(king) if self.role == Role::Attacker => self.position.attacked_around(king, us),
            _ => Bitboard::EMPTY,
        }
    }

    /// A first guess at the numbers after `step`, given [`Self::guarded`].
    #[inline(always)]
    pub(super) fn estimate(&self, step: Step, guarded: Bitboard) -> Numbers {
        let (position, us, to) = (&self.position, self.position.side_to_move(), step.mv.to());
        let vacated = step.mv.vacated();
        let (occupied, captures) = (position.occupied() - vacated, position.piece_at(to).is_some());
        let supporters = position.attackers(us, to, occupied) - vacated;
        let takers = position.attackers(!us, to, occupied);
        let Some(king) = position.king(!us).filter(|_| self.role == Role::Attacker) else {
            let is_thrown_away = !captures && takers.len() > supporters.len();
            return Numbers(if is_thrown_away {
                [ONE_LINE / 2, 2 * ONE_LINE]
            } else {
                [ONE_LINE; 2]
            });
        };

        let (ring, king_bit) = (attacks::ring(king), Bitboard::of(king));
        let covered = attacks::of(us, position.kind_after(step.mv), to, occupied - king_bit);
        let flights = ring - position.pieces_of(!us) - guarded - covered - Bitboard::of(to);
        let takers = takers - king_bit.only_if(!supporters.is_empty());
        let is_sacrifice = takers.len() > supporters.len();
        let defences = flights.len() + takers.len() + u32::from(!ring.has(to));
        let staying_power = u32::from(!is_sacrifice) + u32::from(captures);
        Numbers([
            1 + ONE_LINE * defences + u32::from(is_sacrifice && !captures),
            ONE_LINE + ONE_LINE / 2 * staying_power,
        ])
    }
}
