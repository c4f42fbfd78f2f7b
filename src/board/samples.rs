//! Seeded random positions for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Color, Handicap, Kind, Move, Piece, Position, Setup, Square};

/// Settings that make a property test run the same `cases` every time.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(81);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn rngs() -> impl Strategy<Value = Xoshiro256PlusPlus> {
    any::<u64>().no_shrink().prop_map(Xoshiro256PlusPlus::seed_from_u64)
}

/// Positions from random games, handicap games among them, and from pieces thrown on the board.
pub(crate) fn positions() -> impl Strategy<Value = Position> {
    rngs().prop_map(|mut rng| {
        let (start, most_plies) = match rng.random_range(0..6) {
            0 => (Position::start(), 200),
            1 => (Handicap::ALL.choose(&mut rng).unwrap().position(), 200),
            _ => (scattered(&mut rng), 4),
        };
        let plies = rng.random_range(0..most_plies);
        random_line(&start, plies, &mut rng).into_iter().fold(start, |at, mv| at.after(mv))
    })
}

/// Up to `plies` random legal moves; fewer if they lead to mate.
pub(crate) fn random_line(start: &Position, plies: usize, rng: &mut impl RngExt) -> Vec<Move> {
    let mut position = start.clone();
    let next_move = || {
        let mv = *position.legal_moves().choose(rng)?;
        position.play(mv);
        Some(mv)
    };
    std::iter::from_fn(next_move).take(plies).collect()
}

/// Part of a set, crowded around one king so that pins, checks and mates are common.
fn scattered(rng: &mut impl RngExt) -> Position {
    let mut setup = Setup { side_to_move: *Color::ALL.choose(rng).unwrap(), ..Setup::default() };
    let focus = Square::from_index(rng.random_range(0..Square::COUNT));
    setup.board[focus] = Some(Piece::new(*Color::ALL.choose(rng).unwrap(), Kind::King));
    for _ in 0..rng.random_range(10..120) {
        let color = *Color::ALL.choose(rng).unwrap();
        let kind = Kind::from_bits(rng.random_range(0..Kind::COUNT as u8));
        let spread = *[2, 3, 8].choose(rng).unwrap();
        let mut grown = setup.clone();
        match focus.offset(rng.random_range(-spread..=spread), rng.random_range(-spread..=spread)) {
            Some(at) if grown.board[at].is_none() => {
                grown.board[at] = Some(Piece::new(color, kind))
            }
            _ if rng.random_bool(0.2) => grown.hands[color].add(kind, 1),
            _ => {}
        }
        if Position::try_from(&grown).is_ok() {
            setup = grown;
        }
    }
    Position::try_from(&setup).unwrap()
}
