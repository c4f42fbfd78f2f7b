//! The hashed history against a referee that rereads the whole game after every move.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::samples::repetitive_game;
use super::{Claim, Game, History, Outcome, Preset, Reason, Rules};
use crate::board::samples::{rngs, seeded};
use crate::board::{Color, Position, Setup};

/// The rule as its text reads.
fn naive_repetition(line: &[Position]) -> Option<(Outcome, Reason)> {
    let diagram = |position: &Position| Setup { plies: 0, ..position.to_setup() };
    let now = diagram(line.last()?);
    let occurrences: Vec<usize> =
        (0..line.len()).filter(|&ply| diagram(&line[ply]) == now).collect();
    if occurrences.len() < 4 {
        return None;
    }
    let always_checked = |color: Color| {
        line[occurrences[0] + 1..]
            .iter()
            .filter(|at| at.side_to_move() == color)
            .all(Position::in_check)
    };
    Some(match Color::ALL.map(always_checked) {
        [true, false] => (Outcome::Win(Color::Black), Reason::PerpetualCheck),
        [false, true] => (Outcome::Win(Color::White), Reason::PerpetualCheck),
        _ => (Outcome::Draw, Reason::Sennichite),
    })
}

/// All that can be seen of a game.
fn state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let board = (game.position().clone(), game.moves().to_vec(), game.occurrences());
    (board, *game.rules(), game.verdict(), game.standing(), game.history().threefold_key())
}

fn unlimited() -> Rules {
    Rules { move_limit: None, ..Rules::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn repetition_is_ruled_as_the_naive_referee_rules_it(mut rng in rngs()) {
        let (game, line) = repetitive_game(unlimited(), &mut rng);
        for ply in 1..line.len() {
            prop_assert_eq!(naive_repetition(&line[..ply]), None);
        }
        let ruled = game.verdict().map(|verdict| (verdict.outcome, verdict.reason));
        let is_repetition = |&(_, reason): &_| matches!(reason, Reason::Sennichite | Reason::PerpetualCheck);
        prop_assert_eq!(ruled.filter(is_repetition), naive_repetition(&line));
    }

    #[test]
    fn a_cycle_in_the_search_ends_as_the_referee_would_end_it(mut rng in rngs()) {
        let preset = Preset::ALL.choose(&mut rng).unwrap();
        let rules = Rules { move_limit: Some(rng.random_range(6..80)), ..preset.rules() };
        let (played, _) = repetitive_game(rules, &mut rng);
        let mut root = 0;
        let mut game = Game::new(played.start().clone(), rules);
        for &mv in played.moves().split_last().unwrap().1 {
            game.play(mv).unwrap();
            let Some((ending, plies_ahead)) = rules.cycle_ending(game.position(), game.history(), root)
            else {
                continue;
            };
            let lap = &game.moves()[game.history().previous_occurrence().unwrap()..];
            let mut repeated = game.clone();
            for &mv in lap.iter().cycle().take(3 * lap.len()) {
                repeated.play(mv).unwrap();
            }
            let verdict = repeated.verdict().unwrap();
            prop_assert_eq!(ending, (verdict.outcome, verdict.reason));
            prop_assert_eq!(game.moves().len() + plies_ahead as usize, verdict.ply);
            // A search stops at the first cycle, so the next one starts after this one did.
            root = game.moves().len() - lap.len() + 1;
        }
    }

    #[test]
    fn undoing_passes_back_through_every_state(mut rng in rngs()) {
        let preset = Preset::ALL.choose(&mut rng).unwrap();
        let rules = Rules { move_limit: Some(rng.random_range(6..80)), ..preset.rules() };
        let (played, _) = repetitive_game(rules, &mut rng);
        let last_lap = played.moves().rchunks(4).next().unwrap();
        let (mut game, mut states) = (Game::new(played.start().clone(), rules), Vec::new());
        for &mv in played.moves().iter().chain(last_lap.iter().cycle().take(30)) {
            if game.standing().is_none() && rng.random_ratio(1, 20) {
                states.push(state(&game));
                game.claim(*[Claim::Resign, Claim::Win].choose(&mut rng).unwrap()).unwrap();
            }
            if rng.random_ratio(1, 5) {
                game.play_on();
            }
            let (before, has_ended) = (state(&game), game.standing().is_some());
            if game.play(mv).is_ok() || !has_ended {
                states.push(before);
            }
        }
        while let Some(before) = states.pop() {
            prop_assert!(game.undo());
            prop_assert_eq!(state(&game), before);
        }
        prop_assert!(!game.undo());
    }

    #[test]
    fn popping_restores_the_counts(mut rng in rngs()) {
        let (_, line) = repetitive_game(unlimited(), &mut rng);
        let mut history = History::new(&line[0]);
        for (ply, position) in line.iter().enumerate().skip(1) {
            let detour = rng.random_range(0..line.len());
            line[..detour].iter().for_each(|position| history.push(position));
            (0..detour).for_each(|_| history.pop());
            history.push(position);
            let plies: Vec<_> = (0..=ply).filter(|&at| line[at].key() == position.key()).collect();
            prop_assert_eq!(history.times_stood() as usize, plies.len());
            prop_assert_eq!(history.plies_stood(), plies);
        }
    }
}

#[test]
fn a_repeat_is_found_thousands_of_plies_back() {
    let start = Position::start();
    let numbered = |plies: u32| {
        let hands =
            format!("{}P{}p{}S{}g", plies % 9, plies / 9 % 9, plies / 81 % 5, plies / 405 % 5);
        format!("4k4/9/9/9/9/9/9/9/4K4 b {hands}").parse::<Position>().unwrap()
    };
    let mut history = History::new(&start);
    (0..2025).for_each(|plies| history.push(&numbered(plies)));
    history.push(&start);
    assert_eq!(history.plies_stood(), [0, 2026]);
}

#[test]
fn playing_on_keeps_the_verdict_and_counts_afresh() {
    let mut game = Game::new(Position::start(), Rules { move_limit: Some(14), ..Rules::default() });
    let mut endings = Vec::new();
    for mv in ["4i4h", "6a6b", "4h4i", "6b6a"].repeat(6) {
        game.play(mv.parse().unwrap()).unwrap();
        endings.extend(game.standing().map(|ending| (ending.reason, ending.ply)));
    }
    let expected = [(Reason::Sennichite, 12), (Reason::MoveLimit, 14), (Reason::Sennichite, 24)];
    assert_eq!(endings, expected);
    assert_eq!(game.verdict().unwrap().ply, 12);
}
