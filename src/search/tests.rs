//! The search against a referee that tries every move, and over whole endings.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::mate_attempt::FIRST_PROBE_NODES;
use super::{Bound, Choice, Control, Line, Report, Request, Score, ScoreValue, Searcher};
use crate::board::samples::{positions, rngs, seeded};
use crate::board::{Color, Move, Position};
use crate::nnue::file::NetworkFile;
use crate::nnue::{Evaluator, Network};
use crate::rules::samples::repetitive_game;
use crate::rules::{Claim, Game, Outcome, Preset, Reason, Rules, Verdict};

fn searcher() -> Searcher {
    Searcher::new(Evaluator::new(Network::built_in()), 1, 2).unwrap()
}

fn search(searcher: &mut Searcher, game: &Game, request: &Request) -> Report {
    searcher.search(game, request, &Control::default(), &mut |_| {})
}

fn nodes(nodes: u64) -> Request {
    Request { nodes: Some(nodes), ..Request::default() }
}

fn replay(start: Position, moves: &[Move], rules: Rules) -> Game {
    let mut game = Game::new(start, rules);
    moves.iter().for_each(|&mv| game.play(mv).unwrap());
    game
}

fn game(sfen: &str, moves: &str, preset: Preset) -> Game {
    let moves: Vec<Move> = moves.split_whitespace().map(|mv| mv.parse().unwrap()).collect();
    replay(sfen.parse().unwrap(), &moves, preset.rules())
}

/// Whether `winner` can force a win within `plies`, by the referee's word on every line.
fn forces_win(game: &Game, winner: Color, plies: u32) -> bool {
    forces(game, winner, plies, &|outcome| outcome == Outcome::Win(winner))
}

fn forces(game: &Game, player: Color, plies: u32, is_wanted: &dyn Fn(Outcome) -> bool) -> bool {
    if let Some(verdict) = game.verdict() {
        return is_wanted(verdict.outcome);
    }
    let succeeds_after = |mv| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        forces(&next, player, plies - 1, is_wanted)
    };
    let mut moves = game.position().legal_moves().into_iter();
    plies > 0
        && if game.position().side_to_move() == player {
            moves.any(succeeds_after)
        } else {
            moves.all(succeeds_after)
        }
}

/// Whether `player` can force at least a draw within `plies`, by the referee's word on every line.
fn forces_draw(game: &Game, player: Color, plies: u32) -> bool {
    forces(game, player, plies, &|outcome| outcome != Outcome::Win(!player))
}

/// Lets one searcher play both sides to the end.
fn play_out(mut game: Game, request: &Request) -> Verdict {
    let mut searcher = searcher();
    while game.verdict().is_none() {
        match search(&mut searcher, &game, request).choice() {
            Choice::Move(mv) => game.play(mv).unwrap(),
            Choice::Declare => game.claim(Claim::Win).unwrap(),
            Choice::Resign => game.claim(Claim::Resign).unwrap(),
        }
    }
    game.verdict().unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The searcher follows the game, so its table is full of results from other paths.
    #[test]
    fn forced_results_near_a_repetition_are_the_referees(mut rng in rngs()) {
        let preset = Preset::ALL.choose(&mut rng).unwrap();
        let rules = Rules { move_limit: Some(rng.random_range(10..200)), ..preset.rules() };
        let (played, _) = repetitive_game(rules, &mut rng);
        let mut searcher = searcher();
        for ply in played.moves().len().saturating_sub(8)..played.moves().len() {
            let game = replay(played.start().clone(), &played.moves()[..ply], rules);
            let us = game.position().side_to_move();
            let request = Request { multi_pv: 100, ..Request::to_depth(3) };
            for line in search(&mut searcher, &game, &request).lines {
                let mut next = game.clone();
                next.play(line.moves[0]).unwrap();
                let value = line.value();
                match (next.verdict().map(|verdict| verdict.outcome), value) {
                    (Some(Outcome::Draw), _) => prop_assert_eq!(value, ScoreValue::Centipawns(0)),
                    (Some(Outcome::Win(winner)), _) if winner == us => prop_assert_eq!(value, ScoreValue::MateIn(1)),
                    (Some(_), _) => prop_assert_eq!(value, ScoreValue::MatedIn(1)),
                    (None, ScoreValue::MateIn(plies @ ..=3)) => prop_assert!(forces_win(&next, us, plies - 1)),
                    (None, ScoreValue::MatedIn(plies @ ..=3)) => prop_assert!(forces_win(&next, !us, plies - 1)),
                    (None, _) => {}
                }
            }
        }
    }

    #[test]
    fn lines_are_legal_and_short_mates_are_found_and_true(position in positions()) {
        let game = Game::new(position, Rules::default());
        let us = game.position().side_to_move();
        let request = Request { depth: Some(6), ..nodes(20_000) };
        let line = search(&mut searcher(), &game, &request).lines.remove(0);
        replay(game.position().clone(), &line.moves, Rules::default());
        match line.value() {
            ScoreValue::MateIn(plies @ ..=3) => prop_assert!(line.declares || forces_win(&game, us, plies)),
            ScoreValue::MatedIn(plies @ ..=2) => prop_assert!(forces_win(&game, !us, plies)),
            _ => prop_assert!(!forces_win(&game, us, 1)),
        }
    }

    /// A new game clears only the histories that were written to.
    #[test]
    fn a_new_game_searches_as_a_new_searcher_does(position in positions()) {
        let (game, mut searcher) = (Game::new(position, Rules::default()), searcher());
        let request = Request { depth: Some(5), ..nodes(5_000) };
        let first = search(&mut searcher, &game, &request);
        searcher.new_game();
        let again = search(&mut searcher, &game, &request);
        prop_assert_eq!((first.nodes, &first.lines[0].moves), (again.nodes, &again.lines[0].moves));
    }
}

#[test]
fn a_side_that_is_behind_takes_a_repetition_that_it_can_force() {
    let (mut rng, mut searcher) = (Xoshiro256PlusPlus::seed_from_u64(1), searcher());
    let rules = Rules { move_limit: None, ..Rules::default() };
    let mut rescues = 0;
    for _ in 0..300 {
        let (played, _) = repetitive_game(rules, &mut rng);
        for ply in played.moves().len().saturating_sub(3)..played.moves().len() {
            let game = replay(played.start().clone(), &played.moves()[..ply], rules);
            let us = game.position().side_to_move();
            let is_behind = searcher.static_eval(game.position()) < Score(-240);
            if is_behind && game.position().legal_moves().len() < 60 && forces_draw(&game, us, 3) {
                let line = search(&mut searcher, &game, &nodes(20_000)).lines.remove(0);
                assert!(line.score >= Score::default(), "{line:?} in {game:?}");
                rescues += u32::from(matches!(line.ending(&game), Some((Outcome::Draw, _))));
            }
        }
    }
    assert!(rescues >= 8, "only {rescues} positions needed the repetition");
}

#[test]
fn a_networks_scale_changes_the_score_and_not_the_search() {
    let start =
        game("lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -", "", Preset::Csa);
    let [usual, halved] = [16, 32].map(|scale| {
        let evaluator = Evaluator::new(Network::built_in()).with_scale(scale.try_into().unwrap());
        search(&mut Searcher::new(evaluator, 1, 1).unwrap(), &start, &Request::to_depth(7))
    });
    assert_eq!((usual.nodes, &usual.lines[0].moves), (halved.nodes, &halved.lines[0].moves));
    assert!(usual.lines[0].score < Score(-100));
    assert_eq!(usual.lines[0].score.0 / 2, halved.lines[0].score.0);
}

#[test]
fn scores_are_normalised_unless_a_scale_is_given() {
    let start =
        game("lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -", "", Preset::Csa);
    let score = |evaluator: Evaluator| {
        let mut searcher = Searcher::new(evaluator, 1, 1).unwrap();
        search(&mut searcher, &start, &Request::to_depth(1)).lines[0].score.0
    };
    let [quiet, loud] = [1, 2].map(|factor| {
        let mut file = NetworkFile::built_in();
        let output = &mut file.stacks[0][2];
        output.weights.iter_mut().for_each(|weight| *weight = *weight / 2 * factor);
        output.biases[0] = output.biases[0] / 2 * i32::from(factor);
        Evaluator::new(Network::from_bytes(&file.to_bytes()).unwrap())
    });
    let normalised = score(quiet.clone());
    assert!(normalised < -100 && normalised.abs_diff(score(loud.clone())) <= 2);
    let [quiet, loud] = [quiet, loud].map(|it| score(it.with_scale(Evaluator::DEFAULT_SCALE)));
    assert!(quiet < -50 && loud.abs_diff(2 * quiet) <= 4, "{quiet} and {loud}");
}

/// Every stop falls somewhere else: some after a fail-high, and some after a move has turned out lost.
#[test]
fn a_stopped_search_gives_no_bound_as_its_score() {
    let sfen = "3s5/2k1p4/2B2p3/+R1P3lp1/1B+P+p5/3SP2Sg/3g1P2p/2S1N3N/5R1G1 b g2n3l9p 1";
    let (mut searcher, start) = (searcher(), game(sfen, "", Preset::Csa));
    let mut exact_scores = Vec::new();
    searcher.search(&start, &nodes(60_000), &Control::default(), &mut |report| {
        exact_scores.push(report.lines[0].score);
    });
    let highest = exact_scores.into_iter().max().unwrap();
    for limit in (1000..30_000).step_by(500) {
        searcher.new_game();
        let line = search(&mut searcher, &start, &nodes(limit)).lines.remove(0);
        assert!(line.bound == Bound::Exact && line.score <= highest, "{limit}: {line:?}");
    }
}

#[test]
fn no_line_declines_a_promotion_for_nothing() {
    let start = game(
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -",
        "2g2f 3c3d 6i7h 4a3b 2f2e 2b3c 7g7f 1c1d",
        Preset::Csa,
    );
    let exchanges = ["8h3c", "8h3c+"].map(|text| text.parse().unwrap()).to_vec();
    for depth in 1..=10 {
        let request = Request { root_moves: exchanges.clone(), ..Request::to_depth(depth) };
        let line = search(&mut searcher(), &start, &request).lines.remove(0);
        assert_eq!(line.moves[0], exchanges[1]);
    }
}

#[test]
fn a_mate_without_promotion_fills_no_line_where_promoting_mates_too() {
    let start = game("8k/9/6G1P/9/9/9/9/9/K6R1 b -", "", Preset::Csa);
    let request = Request { multi_pv: 600, ..Request::to_depth(3) };
    let lines = search(&mut searcher(), &start, &request).lines;
    let has = |text: &str| lines.iter().any(|line| line.moves[0].to_string() == text);
    assert_eq!((lines[0].value(), has("2i2b+"), has("2i2b")), (ScoreValue::MateIn(1), true, false));
}

#[test]
fn a_new_game_makes_a_search_repeat_itself() {
    let (mut searcher, start) = (searcher(), Game::new(Position::start(), Rules::default()));
    let first = search(&mut searcher, &start, &nodes(30_000));
    search(&mut searcher, &game("4k4/9/9/9/9/9/9/9/4K4 b RBgs", "", Preset::Jsa), &nodes(30_000));
    searcher.new_game();
    let again = search(&mut searcher, &start, &nodes(30_000));
    assert_eq!((first.nodes, &first.lines[0].moves), (again.nodes, &again.lines[0].moves));
    assert_eq!(first.nodes, 30_000);
}

#[test]
fn a_new_game_forgets_what_helpers_taught_the_shared_histories() {
    let start = Game::new(Position::start(), Rules::default());
    let fresh = search(&mut searcher(), &start, &Request::to_depth(9));
    let mut used = searcher();
    used.set_threads(4).unwrap();
    assert_eq!(search(&mut used, &start, &Request::to_depth(10)).depth, 10);
    used.set_threads(1).unwrap();
    used.new_game();
    let again = search(&mut used, &start, &Request::to_depth(9));
    assert_eq!((fresh.nodes, &fresh.lines[0].moves), (again.nodes, &again.lines[0].moves));
}

#[test]
fn one_earlier_occurrence_does_not_drag_the_score_to_zero() {
    let odds = "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";
    let request = Request { root_moves: vec!["4i4h".parse().unwrap()], ..Request::to_depth(6) };
    let report = search(&mut searcher(), &game(odds, "4i4h 5a5b 4h4i 5b5a", Preset::Csa), &request);
    assert!(matches!(report.lines[0].value(), ScoreValue::Centipawns(500..)), "{report:?}");
}

#[test]
fn an_entered_king_gathers_its_pieces_and_declares() {
    // Both kings are too well guarded to mate, and Black has the points but three pieces in camp.
    let entered = "K+P7/+P+P7/9/9/9/9/5+p+p+p+p/5+pggg/5+psgk b 2R2B3S2N2L6P2n2l3p 201";
    let verdict = play_out(game(entered, "", Preset::Csa), &nodes(5000));
    assert_eq!(verdict.outcome, Outcome::Win(Color::Black), "{verdict:?}");
    assert!(verdict.reason == Reason::Declaration && verdict.ply < 60, "{verdict:?}");
}

#[test]
fn a_shallow_search_sees_the_drop_that_allows_a_declaration() {
    let sfen = "RB+L5K/BR+N1pss1P/PP5g1/5s3/9/3PPPPP1/9/1+l+p+p+n+p+l+p+l/gg+p+n+sk+n+pg b 3P 201";
    for depth in 2..=6 {
        let report =
            search(&mut searcher(), &game(sfen, "", Preset::Csa), &Request::to_depth(depth));
        assert_eq!(report.choice(), Choice::Move("P*7c".parse().unwrap()), "depth {depth}");
    }
}

#[test]
fn a_draw_at_the_limit_is_reached_without_giving_material_away() {
    let rook_in_danger = "lnsgkgsnl/1r5b1/ppppppp1p/9/7p1/7R1/PPPPPPP1P/1B7/LNSGKGSNL b P 511";
    let start = game(rook_in_danger, "", Preset::Csa);
    let line = search(&mut searcher(), &start, &Request::to_depth(5)).lines.remove(0);
    assert_eq!(line.value(), ScoreValue::Centipawns(0));
    assert!(line.moves[0].to_string().starts_with("2f"), "{line:?}");
}

#[test]
fn a_stopped_search_ranks_the_lines_of_its_last_whole_iteration() {
    let sfen = "lnksr2nl/3g2g2/1p1p1s1pp/p1p1pbp2/8P/P1PP2P1R/1P1GPSNP1/1B1K5/LNS3G1L b Pp 55";
    let (mut searcher, start) = (searcher(), game(sfen, "", Preset::Csa));
    for limit in (2000..8000).step_by(500) {
        searcher.new_game();
        let stopped = search(&mut searcher, &start, &Request { multi_pv: 4, ..nodes(limit) });
        searcher.new_game();
        let whole = search(
            &mut searcher,
            &start,
            &Request { multi_pv: 4, ..Request::to_depth(stopped.depth) },
        );
        let scores =
            |report: Report| report.lines.iter().map(|line| line.score).collect::<Vec<_>>();
        assert!(stopped.lines.is_sorted_by_key(|line| -line.score));
        assert_eq!(scores(stopped), scores(whole));
    }
}

#[test]
fn a_winning_declaration_heads_other_lines_and_yields_to_chosen_moves() {
    let start = game("RB2K2BR/PPPPGPPPP/9/9/9/9/9/9/4k4 b 3G", "", Preset::Csa);
    let report = search(&mut searcher(), &start, &Request { multi_pv: 3, ..Request::to_depth(2) });
    assert_eq!((report.choice(), report.lines.len()), (Choice::Declare, 3));
    let drop: Move = "G*5e".parse().unwrap();
    let request = Request { root_moves: vec![drop], ..Request::to_depth(2) };
    assert_eq!(search(&mut searcher(), &start, &request).choice(), Choice::Move(drop));
}

#[test]
#[should_panic(expected = "the caller's own")]
fn a_panic_in_the_callback_ends_the_helpers_too() {
    let mut searcher = Searcher::new(Evaluator::new(Network::built_in()), 2, 2).unwrap();
    let game = Game::new(Position::start(), Rules::default());
    let on_report = &mut |_: &Report| panic!("the caller's own");
    searcher.search(&game, &Request::default(), &Control::default(), on_report);
}

/// Alpha-beta alone finds neither of these mates in millions of nodes.
const HIDDEN_MATES: [&str; 2] = [
    "9/+B8/9/6G2/9/7S1/6S+L1/5S+BN+p/5RN+lk b r3gs2n2l17p 1",
    "5R1nl/4pSgk1/4sP1p1/5L+Bgp/3P5/r1Pl1pP1P/2NLP2P1/gPGKS4/9 b B2N6Ps 125",
];

#[test]
fn a_mate_that_the_solver_proves_quickly_is_reported_and_then_played_out_in_short_searches() {
    for sfen in HIDDEN_MATES {
        let mut game = game(sfen, "", Preset::Csa);
        let mut attacker = searcher();
        let mut request = nodes(100_000);
        while game.verdict().is_none() {
            let report = search(&mut attacker, &game, &request);
            assert!(matches!(report.lines[0].value(), ScoreValue::MateIn(_)), "{report:?}");
            game.play(report.lines[0].moves[0]).unwrap();
            if let Choice::Move(mv) = search(&mut searcher(), &game, &nodes(5000)).choice() {
                game.play(mv).unwrap();
            }
            request = nodes(1000);
        }
        assert_eq!(game.verdict().unwrap().reason, Reason::Checkmate);
    }
}

#[test]
fn the_solver_s_mate_takes_its_rank_among_several_lines_and_keeps_to_the_root_moves() {
    let game = game(HIDDEN_MATES[1], "", Preset::Csa);
    let report = search(&mut searcher(), &game, &Request { multi_pv: 3, ..nodes(100_000) });
    assert!(report.lines.len() == 3 && report.lines[0].score.is_win(), "{report:?}");
    let root_moves = vec!["1f1e".parse().unwrap()];
    let report = search(&mut searcher(), &game, &Request { root_moves, ..nodes(100_000) });
    assert_eq!(report.choice(), Choice::Move("1f1e".parse().unwrap()));
}

/// The game in which `9e9f` leads to the second hidden mate.
fn before_hidden_mate() -> Game {
    let sfen = HIDDEN_MATES[1].replace("r1Pl", "2Pl").replace("3P5", "r2P5").replace(" b ", " w ");
    game(&sfen, "", Preset::Csa)
}

/// Limits that stop the search just as the solver is first asked, soon after, and inside a later iteration.
const SOON_AFTER_THE_PROBE: [u64; 3] = [FIRST_PROBE_NODES, FIRST_PROBE_NODES + 300, 100_000];

fn best_of(moves: &[&str], most_nodes: u64) -> Line {
    let root_moves = moves.iter().map(|mv| mv.parse().unwrap()).collect();
    let request = Request { root_moves, ..nodes(most_nodes) };
    search(&mut searcher(), &before_hidden_mate(), &request).lines.remove(0)
}

#[test]
fn a_move_that_allows_such_a_mate_is_scored_as_a_loss_however_soon_the_search_stops() {
    for most_nodes in SOON_AFTER_THE_PROBE {
        let line = best_of(&["9e9f"], most_nodes);
        assert!(matches!(line.value(), ScoreValue::MatedIn(_)), "{most_nodes}: {line:?}");
    }
}

#[test]
fn such_a_move_gives_way_to_another_unless_that_loses_too() {
    for most_nodes in SOON_AFTER_THE_PROBE {
        let line = best_of(&["9e9f", "3b4c"], most_nodes);
        let gave_way = line.moves[0].to_string() == "3b4c";
        assert!(gave_way || line.score.is_loss(), "{most_nodes}: {line:?}");
    }
    assert!(best_of(&["9e9f", "3b4c"], 400_000).score.is_loss());
}
