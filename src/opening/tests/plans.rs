//! The repertoire, played without a search.

use std::collections::HashSet;

use strum::VariantArray;

use super::names::moves;
use crate::board::{Color, Handicap, Kind, Move, Position};
use crate::opening::classify::have_ranged;
use crate::opening::planner::Planner;
use crate::opening::repertoire::{Action, PLANS};
use crate::opening::shape::{Shape, piece_and_rest, square};
use crate::opening::{Castle, Style, System, classify, planned_moves};

/// A game in which each side makes its first planned move, or else takes back or waits.
fn play(start: &Position, styles: [Style; 2], seed: u64, plies: usize) -> Vec<Move> {
    let (mut position, mut game) = (start.clone(), Vec::<Move>::new());
    let mut has_taken = false;
    for _ in 0..plies {
        let (us, legal) = (position.side_to_move(), position.legal_moves());
        let takes_back = legal.iter().filter(|mv| game.last().is_some_and(|it| it.to() == mv.to()));
        let is_pawns = |mv: Move| position.kind_after(mv) == Kind::Pawn;
        let takes_back = takes_back.copied().filter(|&mv| has_taken || is_pawns(mv));
        let takes_back = takes_back.min_by_key(|&mv| position.kind_after(mv) != Kind::Silver);
        let planned = planned_moves(styles[us], 2 * seed + us as u64, start, &game);
        let waits = moves("9g9f 1g1f 9i9h 9h9g 9f9e 1f1e").into_iter().map(|mv| mv.seen_by(us));
        let mut wanted = takes_back.into_iter().chain(planned.iter().map(|it| it.mv)).chain(waits);
        let Some(mv) = wanted.find(|mv| legal.contains(mv)) else { break };
        has_taken = position.piece_at(mv.to()).is_some();
        position = position.after(mv);
        game.push(mv);
    }
    game
}

fn first_planned(style: Style, seed: u64, game: &str) -> Option<String> {
    let planned = planned_moves(style, seed, &Position::start(), &moves(game));
    planned.first().map(|it| it.mv.to_string())
}

#[test]
fn every_word_of_the_repertoire_can_be_read_and_every_plan_is_used() {
    // No term holds here, so each is read to its end.
    let bare: Position = "k8/9/9/9/4K4/9/9/9/9 b - 1".parse().unwrap();
    let handicaps = || Handicap::ALL.iter().copied().map(Some).chain([None]);
    let roots =
        Style::VARIANTS.iter().flat_map(|style| handicaps().filter_map(|it| style.plan(it)));
    let mut used: HashSet<&str> = roots.collect();
    for plan in PLANS.values() {
        let conditions = plan.lines.iter().map(|line| line.1).chain([plan.condition]);
        let terms = conditions.flat_map(str::split_whitespace).map(|it| it.trim_start_matches('!'));
        for term in terms.filter(|it| !["or", "ranged", "they_ranged"].contains(it)) {
            assert!(!Shape(term).stands(&bare, Color::Black), "{term}");
        }
        for (action, _) in &plan.lines {
            match action {
                Action::Play(choices) => used.extend(choices.iter().map(|choice| choice.0)),
                Action::Moves(steps) => steps.iter().for_each(|step| {
                    let (piece, path) = piece_and_rest(step.0.trim_end_matches('!'), Color::Black);
                    let names = path.split(['-', 'x', '*', '|']).filter(|it| !it.is_empty());
                    let squares: Vec<_> = names.map(|it| square(it, Color::Black)).collect();
                    assert!(piece.color() == Color::Black && !squares.is_empty(), "{}", step.0);
                }),
            }
        }
    }
    assert_eq!(used, PLANS.keys().copied().collect());
}

#[test]
fn each_castle_plan_builds_its_castle_and_then_ends() {
    // The rook is left out, since it stands in the way of half of them.
    let start: Position = "4k4/9/9/9/9/9/PPPPPPPPP/1B7/LNSGKGSNL b - 1".parse().unwrap();
    for (name, plan) in PLANS.iter().filter(|(_, plan)| plan.castle.is_some()) {
        let mut position = start.clone();
        loop {
            let mut planner = Planner::new(0, &position, &[]);
            planner.follow_one_of(&[(name, 0)]);
            let Some(planned) = planner.wanted.first() else { break };
            position.play(planned.mv);
            position.play_null_move();
        }
        assert_eq!(Castle::of(&position, Color::Black), plan.castle, "{name}");
    }
}

#[test]
fn each_named_style_plays_its_system_with_either_colour() {
    let named = Style::VARIANTS.iter().filter_map(|&style| {
        let system = System::VARIANTS.iter().find(|it| format!("{it:?}") == style.to_string())?;
        Some((style, *system))
    });
    assert_eq!(named.clone().count(), 11);
    for (style, system) in named {
        let opponent = if system == System::StaticRook { Style::FourthFileRook } else { style };
        for us in Color::ALL {
            let styles = Color::ALL.map(|color| if color == us { style } else { opponent });
            let game = play(&Position::start(), styles, 1, 40);
            let strategy = classify(&Position::start(), &game)[us];
            assert_eq!(strategy.system, Some(system), "{us}: {game:?}");
            // Its usual set-up, with a gold on each wing, has no name.
            assert!(
                strategy.castle.is_some() || style == Style::BishopExchange,
                "{style} as {us}: {game:?}"
            );
        }
    }
}

#[test]
fn any_style_ranges_the_rook_in_about_three_games_of_ten() {
    let ranges = |&seed: &u64| {
        let game = play(&Position::start(), [Style::Any, Style::None], seed, 10);
        have_ranged(&Position::start(), &game)[Color::Black]
    };
    let count = (0..300).filter(ranges).count();
    assert!((75..=105).contains(&count), "{count}");
}

#[test]
fn a_plan_answers_what_the_opponent_does() {
    for seed in 0..10 {
        let next = |style, game| first_planned(style, seed, game).unwrap();
        assert_eq!(next(Style::FourthFileRook, "7g7f 8c8d 6g6f 3c3d"), "2h6h");
        assert_eq!(next(Style::FourthFileRook, "7g7f 8c8d 6g6f 8d8e"), "8h7g");
        assert_eq!(next(Style::DoubleWing, "2g2f 8c8d 2f2e 8d8e"), "6i7h");
        assert_eq!(next(Style::DoubleWing, "2g2f 8b4b 7g7f 5a6b 3i4h 6b7b"), "5i6h");
    }
}

#[test]
fn a_step_waits_while_it_would_invite_an_exchange_of_bishops() {
    let is_planned = |style, seed, game, mv: &str| {
        let planned = planned_moves(style, seed, &Position::start(), &moves(game));
        planned.iter().any(|it| it.mv.to_string() == mv)
    };
    for seed in 0..10 {
        assert!(!is_planned(Style::CentralRook, seed, "5g5f 3c3d 1g1f 8c8d", "7g7f"));
        assert!(is_planned(Style::CentralRook, seed, "5g5f 3c3d 2h5h 8c8d", "7g7f"));
        assert!(!is_planned(Style::Yagura, seed, "7g7f 3c3d", "7i6h"));
        assert!(is_planned(Style::Yagura, seed, "7g7f 3c3d 6g6f 8c8d", "7i6h"));
    }
}

#[test]
fn a_move_that_was_undone_is_not_planned_again() {
    let next =
        |game| first_planned(Style::CentralRook, 0, &format!("5g5f 1c1d 2h5h 9c9d 7g7f {game}"));
    assert_eq!(next("1d1e").unwrap(), "5i4h");
    assert_eq!(next("1d1e 5i4h 9d9e 4h5i 8c8d").unwrap(), "7i6h");
}

#[test]
fn the_giver_of_each_handicap_has_a_set_up() {
    for &handicap in Handicap::ALL {
        for &style in Style::VARIANTS {
            let planned = planned_moves(style, 0, &handicap.position(), &[]);
            assert_eq!(planned.is_empty(), style == Style::None, "{handicap}, {style}");
        }
    }
    let game = play(&Handicap::TwoPieces.position(), [Style::None, Style::RangingRook], 0, 9);
    let givers: Vec<Move> = game.into_iter().step_by(2).collect();
    assert_eq!(givers, moves("7a6b 5c5d 6b5c 4a3b 5a5b"));
}

#[test]
fn a_position_that_is_no_opening_has_no_plan() {
    let start = Position::start().after("1g1f".parse().unwrap());
    assert_eq!(planned_moves(Style::RangingRook, 0, &start, &[]), []);
}
