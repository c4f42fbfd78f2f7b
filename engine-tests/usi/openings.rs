//! Opening styles, and promotions that no person declines.

use std::collections::BTreeSet;

use crate::assert_plays;
use crate::support::{Answer, Engine};

/// A clock lets the default style play, and the nodes end the search.
const ON_A_CLOCK: &str = "nodes 3000 byoyomi 600000";
/// Black's bishop can take White's, and is taken back whether it promotes or not.
const BISHOPS_FACE: &str = "startpos moves 2g2f 3c3d 6i7h 4a3b 2f2e 2b3c 7g7f 1c1d";

fn with_style(style: &str) -> Engine {
    let mut engine = Engine::start();
    engine.set("OpeningStyle", style);
    engine
}

/// The first move of each line that was shown.
fn shown_moves(answer: &Answer) -> BTreeSet<&str> {
    answer.lines.iter().filter_map(|line| line.split(" pv ").nth(1)?.split(' ').next()).collect()
}

#[test]
fn a_fourth_file_rook_ranges_and_castles_at_any_level() {
    for level in ["1", "10"] {
        let mut engine = with_style("FourthFileRook");
        engine.set("Level", level);
        let (mut position, mut played) = ("startpos moves".to_owned(), Vec::new());
        for reply in "8c8d 3c3d 7a6b 5a4b 4b3b 6a5b 5c5d 1c1d 9c9d".split(' ') {
            let answer = engine.search(&position, "nodes 6000");
            assert_plays(&position, &answer);
            assert!(answer.number("nodes") <= 6100, "{answer:#?}");
            position += &format!(" {} {reply}", answer.best);
            played.push(answer.best);
        }
        assert!(["2h6h", "3h2h"].iter().all(|mv| played.contains(&mv.to_string())), "{position}");
    }
}

#[test]
fn fv_scale_changes_no_move_of_a_plan_or_a_level() {
    let game = |level: &str, scale: &str| {
        let mut engine = with_style("FourthFileRook");
        engine.set("Level", level);
        engine.set("FV_SCALE", scale);
        let mut position = "startpos moves".to_owned();
        for _ in 0..30 {
            position = format!("{position} {}", engine.search(&position, "nodes 3000").best);
        }
        position
    };
    for level in ["2", "10"] {
        for scale in ["4", "128"] {
            assert_eq!(game(level, scale), game(level, "0"), "level {level}, FV_SCALE {scale}");
        }
    }
}

#[test]
fn a_plan_gives_way_to_tactics() {
    let position = "startpos moves 7g7f 3c3d 2h6h 2b8h+";
    let answer = with_style("FourthFileRook").search(position, ON_A_CLOCK);
    assert_plays(position, &answer);
    assert!(answer.best.ends_with("8h"), "{answer:#?}");
}

#[test]
fn the_default_style_chooses_a_plan_for_each_game() {
    let mut engine = Engine::start();
    let moves: BTreeSet<_> = (0..60).map(|_| engine.search("startpos", ON_A_CLOCK).best).collect();
    assert!(moves.len() > 1 && moves.contains("7g7f"), "{moves:?}");
}

#[test]
fn at_full_strength_the_default_style_drops_its_plan_after_24_moves() {
    // Black has ranged the rook, and has not begun to castle.
    let after_22 = "startpos moves 7g7f 1c1d 6g6f 9c9d 2h6h 5a4b 1g1f 4b3b 9g9f 7a6b 7i7h 6a5b \
                    7h6g 5c5d 8h7g 3a4b 6i5h 7c7d 5g5f 6c6d 4g4f 8c8d";
    let after_24 = format!("{after_22} 3g3f 8d8e");
    let is_steered = |style, position: &str| {
        let answer = |style| {
            let answer = with_style(style).search(position, ON_A_CLOCK);
            (answer.number("nodes"), answer.number("depth"), answer.best)
        };
        answer(style) != answer("None")
    };
    assert!(is_steered("Any", after_22));
    assert!(!is_steered("Any", &after_24));
    assert!(is_steered("FourthFileRook", &after_24));
}

#[test]
fn analysis_and_plain_counts_are_not_steered() {
    let position = "startpos moves 5g5f 3c3d";
    let best = |style, (name, value), limits| {
        let mut engine = with_style(style);
        engine.set(name, value);
        let answer = engine.search(position, limits);
        (answer.number("nodes"), answer.best)
    };
    assert_eq!(best("CentralRook", ("MultiPV", "1"), "depth 5").1, "2h5h");
    for (style, option, limits) in [
        ("Any", ("MultiPV", "1"), "depth 5"),
        ("Any", ("VariedOpeningMoves", "0"), ON_A_CLOCK),
        ("CentralRook", ("MultiPV", "2"), ON_A_CLOCK),
        ("CentralRook", ("ConsiderationMode", "true"), ON_A_CLOCK),
        ("CentralRook", ("MultiPV", "1"), "depth 5 searchmoves 2h5h 7g7f 2g2f"),
    ] {
        assert_eq!(best(style, option, limits), best("None", option, limits), "{option:?}");
    }
}

#[test]
fn no_level_and_no_shown_line_declines_a_free_promotion() {
    let mut engine = with_style("None");
    for level in ["2", "6"] {
        engine.set("Level", level);
        assert!((0..30).all(|_| engine.search(BISHOPS_FACE, "byoyomi 600000").best != "8h3c"));
    }
    engine.set("Level", "10");
    engine.set("MultiPV", "600");
    let answer = engine.search(BISHOPS_FACE, "depth 2");
    let shown = shown_moves(&answer);
    assert!(shown.contains("8h3c+") && !shown.contains("8h3c"), "{shown:?}");
    assert_eq!(engine.search(BISHOPS_FACE, "depth 2 searchmoves 8h3c").best, "8h3c");
}

#[test]
fn a_promotion_is_declined_where_that_is_provably_better() {
    let mut engine = Engine::start();
    engine.set("MultiPV", "3");
    // A horse would make the pawn drop that follows an illegal mate.
    let mates = "sfen k8/2+P6/1G+P6/9/9/bg7/9/K8/1Pg6 w p 508";
    assert_eq!(engine.search(mates, "depth 9").best, "9f8g");
    let repeats = "sfen k4B3/9/9/9/9/9/+r6S1/P1+r6/Ks7 w - 62 moves 9g4g 2g1f 4g9g 1f2g 7h7g 2g3f \
                   7g7h 3f2g 7h1h 4a5b 1h7h";
    assert_eq!(engine.search(repeats, "depth 4").best, "5b4a");
}
