//! What makes one self-play game differ from the next.

use rand::RngExt;
use rand::seq::{IndexedRandom, index};

use crate::board::{Handicap, Kind, Move, Origin, Position, Threats};
use crate::search::see_ge;

const HANDICAP_SHARE: f64 = 0.05;
const RANGING_ROOK_SHARE: f64 = 0.3;
const OPENING_PLIES: usize = 30;
const RANDOM_MOVES: usize = 7;
/// The share of random moves that may lose material. With more, they would decide most games.
const UNSAFE_SHARE: f64 = 0.1;
/// A side that means to range its rook does so within this many plies, or not at all.
const RANGING_PLIES: u32 = 12;

pub(super) struct Opening {
    pub(super) start: Position,
    random_plies: Vec<usize>,
    wants_to_range: [bool; 2],
}

impl Opening {
    pub(super) fn random(rng: &mut impl RngExt) -> Self {
        let handicap = Handicap::ALL.choose(rng).filter(|_| rng.random_bool(HANDICAP_SHARE));
        Self {
            start: handicap.map_or_else(Position::start, |handicap| handicap.position()),
            random_plies: index::sample(rng, OPENING_PLIES, RANDOM_MOVES).into_vec(),
            wants_to_range: [(); 2].map(|()| rng.random_bool(RANGING_ROOK_SHARE)),
        }
    }

    /// The move to play in place of the search's, if any.
    pub(super) fn forced_move(
        &mut self,
        position: &Position,
        rng: &mut impl RngExt,
    ) -> Option<Move> {
        let (us, plies) = (position.side_to_move(), position.plies());
        if self.wants_to_range[us] && plies < RANGING_PLIES && rng.random_bool(0.5) {
            self.wants_to_range[us] = false;
            let mut swings = position.legal_moves();
            swings.retain(|&mv| is_rook_swing(position, mv));
            return swings.choose(rng).copied();
        }
        self.random_plies.contains(&(plies as usize)).then(|| random_move(position, rng))?
    }
}

pub(super) fn random_move(position: &Position, rng: &mut impl RngExt) -> Option<Move> {
    let ignores_see = rng.random_bool(UNSAFE_SHARE);
    let threats = Threats::new(position);
    let weight = |&mv: &Move| if ignores_see || see_ge(&threats, mv, 0) { 1000 } else { 1 };
    position.legal_moves().choose_weighted(rng, weight).ok().copied()
}

/// Whether the rook crosses to the centre file or the left.
fn is_rook_swing(position: &Position, mv: Move) -> bool {
    matches!(mv.origin(), Origin::Board(from) if position.kind_on(from) == Kind::Rook)
        && mv.to().seen_by(position.side_to_move()).file() >= 5
}
