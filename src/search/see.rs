//! Static exchange evaluation (SEE): what a move wins once every recapture on its square is made.

use super::params;
use crate::board::{Bitboard, Color, Kind, Move, Movement, Origin, Position, Square, Threats};
use crate::system::cpu::accelerated;

/// What a piece is worth, roughly, in the search's unit.
#[inline(always)]
pub(crate) fn piece_value(kind: Kind) -> i32 {
    let minor = params::promoted_minor_value();
    let values: [i32; Kind::COUNT] = [
        params::pawn_value(),
        params::lance_value(),
        params::knight_value(),
        params::silver_value(),
        params::bishop_value(),
        params::rook_value(),
        params::gold_value(),
        0,
        minor,
        minor,
        minor,
        params::promoted_silver_value(),
        params::horse_value(),
        params::dragon_value(),
    ];
    values[kind as usize]
}

/// What taking a piece gains: the opponent loses it, and the taker gets its unpromoted side.
#[inline(always)]
pub(super) fn capture_gain(kind: Kind) -> i32 {
    piece_value(kind) + piece_value(kind.unpromoted())
}

/// What `mv` gains before any recapture.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, mv: Move) -> i32 {
    let captured = position.piece_at(mv.to()).map_or(0, |piece| capture_gain(piece.kind()));
    let kind = position.kind_after(mv);
    captured + i32::from(mv.promotes()) * (piece_value(kind) - piece_value(kind.unpromoted()))
}

/// Whether `mv` gains at least `threshold`, when each side recaptures with its cheapest piece for
/// as long as that pays. Pins, and promotions by recapturing pieces, are ignored, and a piece
/// dropped without support is simply lost.
#[inline(always)]
pub(crate) fn see_ge(threats: &Threats, mv: Move, threshold: i32) -> bool {
    let position = threats.position;
    let surplus = immediate_gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    let at_stake = capture_gain(position.kind_after(mv));
    if surplus >= at_stake {
        return true;
    }
    let us = position.side_to_move();
    let (ours, theirs) = (threats.of(us), threats.of(!us));
    let is_contested = match mv.origin() {
        Origin::Hand(_) if !ours.all().has(mv.to()) => return !theirs.all().has(mv.to()),
        Origin::Hand(_) => theirs.once.has(mv.to()),
        // A slider that attacks the piece may follow it.
        Origin::Board(from) => {
            (theirs.once | (theirs.by_king - ours.all_twice())).has(mv.to())
                || theirs.once.has(from)
        }
    };
    !is_contested || survives_recaptures(position, mv, at_stake - surplus)
}

/// Whether the mover can win back `deficit`, what the first recapture would leave it short of.
fn survives_recaptures(position: &Position, mv: Move, deficit: i32) -> bool {
    accelerated(
        #[inline(always)]
        move || {
            let (us, to) = (position.side_to_move(), mv.to());
            let mut exchange = Exchange::new(position, mv);
            let (mut taker, mut balance) = (!us, deficit);
            loop {
                let Some(from) = exchange.cheapest_attacker(taker) else { return taker != us };
                exchange.remove(from, to);
                let kind = position.kind_on(from);
                if kind == Kind::King {
                    let is_guarded = exchange.attackers.intersects(position.pieces_of(!taker));
                    return (taker == us) != is_guarded;
                }
                // What the other side would be ahead by, were it to take this piece in turn.
                balance = capture_gain(kind) - balance;
                if balance < i32::from(taker == us) {
                    return taker == us;
                }
                taker = !taker;
            }
        },
    )
}

struct Exchange<'a> {
    position: &'a Position,
    occupied: Bitboard,
    /// Both sides' pieces that can still take.
    attackers: Bitboard,
}

impl<'a> Exchange<'a> {
    #[inline(always)]
    fn new(position: &'a Position, mv: Move) -> Self {
        let to = mv.to();
        let occupied = position.occupied() - mv.vacated();
        let attackers = (position.step_attackers(Color::Black, to)
            & position.pieces_of(Color::Black))
            | (position.step_attackers(Color::White, to) & position.pieces_of(Color::White))
            | position.slider_attackers(to, occupied);
        Self { position, occupied, attackers: attackers & occupied }
    }

    #[inline(always)]
    fn cheapest_attacker(&self, color: Color) -> Option<Square> {
        let own = self.attackers & self.position.pieces_of(color);
        if !own.has_several() {
            return own.first();
        }
        use Movement::{Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
        for movement in [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook] {
            if let Some(square) = (own & self.position.with_movement(movement)).first() {
                return Some(square);
            }
        }
        None
    }

    #[inline(always)]
    fn remove(&mut self, from: Square, to: Square) {
        self.occupied -= Bitboard::of(from);
        self.attackers |= self.position.slider_attackers(to, self.occupied);
        self.attackers &= self.occupied;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::{positions, seeded};

    /// What `taker` can gain by taking the piece of kind `victim` on `to`, or by declining to.
    fn recapture(at: &Position, to: Square, victim: Kind, taker: Color, occupied: Bitboard) -> i32 {
        use Movement::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
        let order = [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook, King];
        let cost = |&from: &Square| {
            order.iter().position(|&movement| movement == at.kind_on(from).movement())
        };
        let takers = at.attackers(taker, to, occupied) & occupied;
        let Some(from) = takers.into_iter().min_by_key(cost) else { return 0 };
        let gain = if victim == Kind::King { 1_000_000 } else { capture_gain(victim) };
        let rest = occupied - Bitboard::of(from);
        let loss = if victim == Kind::King {
            0
        } else {
            recapture(at, to, at.kind_on(from), !taker, rest)
        };
        (gain - loss).max(0)
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_playing_the_exchange_out(position in positions()) {
            let threats = Threats::new(&position);
            for mv in position.legal_moves() {
                let next = position.after(mv);
                let victim = next.kind_on(mv.to());
                let attackers = |color| next.attackers(color, mv.to(), next.occupied());
                let them = next.side_to_move();
                let loss = match mv.origin() {
                    Origin::Hand(_) if attackers(!them).is_empty() && !attackers(them).is_empty() => capture_gain(victim),
                    _ => recapture(&next, mv.to(), victim, them, next.occupied()),
                };
                let gain = immediate_gain(&position, mv) - loss;
                prop_assert!(see_ge(&threats, mv, gain), "{} gains {}", mv, gain);
                prop_assert!(!see_ge(&threats, mv, gain + 1), "{} gains {}", mv, gain);
            }
        }
    }
}
