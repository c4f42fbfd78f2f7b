//! The command sequences of real clients, replayed.

use crate::support::Engine;
use crate::{MATED, assert_plays, count_answers};

const TWO_PIECES: &str = "sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";

fn launch(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::start();
    engine.send("usi");
    engine.read_through("usiok");
    options.iter().for_each(|(name, value)| engine.set(name, value));
    engine.ready();
    engine
}

/// Plays a move from `game`, adds it, and returns the reply to ponder on.
fn play(engine: &mut Engine, game: &mut String) -> Option<String> {
    let answer = engine.answer();
    assert_plays(game, &answer);
    *game += &format!(" {}", answer.best);
    answer.ponder
}

#[test]
fn shogihome_ponders_and_abandons_games_without_waiting() {
    let clocks = "btime -5000 wtime -5000 binc 10000 winc 10000";
    let mut engine =
        launch(&[("USI_Ponder", "true"), ("EvalDir", ""), ("DepthLimit", "5"), ("Threads", "2")]);
    let mut game = "startpos moves".to_owned();
    engine.send(format!("usinewgame\nposition startpos\ngo {clocks}"));
    for (go, hit) in [(clocks, ""), ("", clocks)] {
        let guess = play(&mut engine, &mut game).expect("a move to ponder on");
        game += &format!(" {guess}");
        engine.send(format!("position {game}\ngo ponder {go}\nponderhit {hit}"));
    }
    play(&mut engine, &mut game);

    // It discards exactly one answer after a game that ended in mid-search.
    engine.send(format!("position {game}\ngo ponder {clocks}\nstop\ngameover lose"));
    assert_eq!(count_answers(&engine.ready()), 1);
    engine.send("usinewgame");
    assert_plays(TWO_PIECES, &engine.search(TWO_PIECES, "btime 0 wtime 0 byoyomi 1000"));
    assert_eq!(engine.search(MATED, "btime 60000 wtime 60000 byoyomi 0").best, "resign");
    engine.send("gameover lose");
    assert!(engine.quit().is_empty());
}

#[test]
fn shogihome_steps_through_a_game_in_analysis() {
    let mut engine = launch(&[("ConsiderationMode", "true")]);
    engine.send("usinewgame");
    let positions = ["startpos", "startpos moves 7g7f", "startpos moves 7g7f 3c3d"];
    for (ranks, position) in (1..).zip(positions) {
        engine.set("MultiPV", &ranks.to_string());
        engine.send(format!("position {position}\ngo infinite"));
        engine.read_through("info depth 3");
        engine.send("stop");
        let answer = engine.answer();
        assert_plays(position, &answer);
        assert!(answer.lines.iter().any(|line| line.contains(&format!(" multipv {ranks} "))));
    }
    assert!(engine.quit().is_empty());
}

#[test]
fn shogidokoro_ends_a_ponder_with_gameover_alone() {
    let mut engine = Engine::start();
    engine.send("usi\r");
    engine.read_through("usiok");
    engine.send("setoption name USI_Ponder value true\r\nsetoption name USI_Hash value 16\r");
    engine.send("isready\r");
    assert_eq!(engine.read_through("readyok"), ["readyok"]);
    engine.send("usinewgame\r\nposition startpos moves 7g7f\r\ngo btime 0 wtime 0 byoyomi 100\r");
    assert_plays("startpos moves 7g7f", &engine.answer());

    let (guess, played) = ("startpos moves 7g7f 3c3d 2g2f", "startpos moves 7g7f 3c3d 8h2b+");
    let ponder = format!("position {guess}\r\ngo ponder btime 0 wtime 0 byoyomi 100\r");
    engine.send(format!("{ponder}\nstop\r"));
    assert_plays(guess, &engine.answer());
    assert_plays(played, &engine.search(played, "btime 0 wtime 0 byoyomi 100\r"));
    engine.send(format!("{ponder}\ngameover win\r"));
    assert_plays(guess, &engine.answer());
    assert!(engine.quit().is_empty());
}

#[test]
fn the_lishogi_bot_sends_no_usinewgame_or_gameover() {
    let mut engine = launch(&[("USI_Variant", "shogi")]);
    let mut game = "startpos moves".to_owned();
    for limits in ["movetime 0.9", "btime 0 wtime 0 binc 20 winc 20 byoyomi 20"].repeat(3) {
        engine.send(format!("position {game} \ngo {limits}"));
        play(&mut engine, &mut game);
    }
    assert_plays(TWO_PIECES, &engine.search(TWO_PIECES, "movetime 20"));
    assert!(engine.quit().is_empty());
}

#[test]
fn shoginet_asks_isready_before_every_search_and_never_quits() {
    let mut engine = launch(&[
        ("EnteringKingRule", "CSARule27H"),
        ("BookFile", "no_book"),
        ("ConsiderationMode", "true"),
        ("OutputFailLHPV", "true"),
    ]);
    let mut game = "startpos moves".to_owned();
    for _ in 0..4 {
        engine.set("MultiPV", "1");
        assert!(engine.ready().is_empty());
        engine.send(format!(
            "position {game}\ngo movetime 30 depth 8 btime 9000 wtime 9000 byoyomi 0"
        ));
        play(&mut engine, &mut game);
    }
    assert!(engine.finish().is_empty());
}
