//! What makes one self-play game differ from the next.

use rand::RngExt;
use rand::seq::{IndexedRandom, index};

use crate::board::{Color, Handicap, Kind, Move, Origin, Position, Threats};
use crate::opening::{PlannedMove, Style, planned_moves};
use crate::rules::Game;
use crate::search::see_ge;

const HANDICAP_SHARE: f64 = 0.05;
/// Games that begin with any pieces missing, as an edited board may.
const EDITED_SHARE: f64 = 0.03;
/// Of the pieces taken off such a board.
const INTO_HAND_SHARE: f64 = 0.15;
/// A shallow search builds no castle by itself, and the network would never learn what one is worth.
const PLANNED_SHARE: f64 = 0.75;
/// So many random moves among so many first plies, with a plan and without.
const PLANNED_RANDOM_MOVES: (usize, usize) = (3, 54);
const FREE_RANDOM_MOVES: (usize, usize) = (7, 30);
/// The share of a plan's turns that are left to the search, so that its moves come in many orders.
const PAUSE_SHARE: f64 = 0.1;
/// Of the sides that have no plan.
const RANGING_ROOK_SHARE: f64 = 0.3;
/// The share of random moves that may lose material. With more, they would decide most games.
const UNSAFE_SHARE: f64 = 0.1;
/// A side that means to range its rook does so within this many plies, or not at all.
const RANGING_PLIES: u32 = 12;

pub(super) struct Opening {
    pub(super) start: Position,
    pub(super) is_edited: bool,
    /// What picks each side's plan from the repertoire.
    plan_seeds: Option<[u64; 2]>,
    random_plies: Vec<usize>,
    wants_to_range: [bool; 2],
}

impl Opening {
    pub(super) fn random(rng: &mut impl RngExt) -> Self {
        let handicap = Handicap::ALL.choose(rng).filter(|_| rng.random_bool(HANDICAP_SHARE));
        let edited = rng.random_bool(EDITED_SHARE).then(|| thinned_board(rng)).flatten();
        let is_planned = edited.is_none() && rng.random_bool(PLANNED_SHARE);
        let (moves, plies) = if is_planned { PLANNED_RANDOM_MOVES } else { FREE_RANDOM_MOVES };
        Self {
            is_edited: edited.is_some(),
            start: edited.or(handicap.map(|it| it.position())).unwrap_or_else(Position::start),
            plan_seeds: is_planned.then(|| rng.random()),
            random_plies: index::sample(rng, plies, moves).into_vec(),
            wants_to_range: [(); 2].map(|()| !is_planned && rng.random_bool(RANGING_ROOK_SHARE)),
        }
    }

    /// The moves that the mover's plan wants, the most wanted first.
    pub(super) fn planned_moves(&self, game: &Game, rng: &mut impl RngExt) -> Vec<PlannedMove> {
        let Some(seeds) = self.plan_seeds.filter(|_| !rng.random_bool(PAUSE_SHARE)) else {
            return Vec::new();
        };
        planned_moves(Style::Any, seeds[game.position().side_to_move()], &self.start, game.moves())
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

/// The start position, where each side keeps a random share of its pieces.
fn thinned_board(rng: &mut impl RngExt) -> Option<Position> {
    let (mut setup, shares_kept) = (Position::start().to_setup(), rng.random::<[f64; 2]>());
    for square in &mut setup.board {
        let taken = square
            .take_if(|it| it.kind() != Kind::King && !rng.random_bool(shares_kept[it.color()]));
        if let Some(piece) = taken.filter(|_| rng.random_bool(INTO_HAND_SHARE)) {
            setup.hands[*Color::ALL.choose(rng)?].add(piece.kind(), 1);
        }
    }
    setup.side_to_move = *Color::ALL.choose(rng)?;
    Position::try_from(&setup).ok()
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
