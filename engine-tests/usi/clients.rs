//! The command sequences of real clients, replayed.

use crate::support::Engine;
use crate::{ENDLESS_CHECKS, LAP, MATE_IN_ONE, MATED, assert_plays, board, count_answers};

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
    // The move comes without a PV of its own, as the game is over.
    assert!(board(guess).try_play(engine.answer().best.parse().unwrap()).is_ok());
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

#[test]
fn shogihome_sends_back_every_default_and_searches_for_mates() {
    let mut engine = Engine::start();
    engine.send("usi");
    for line in engine.read_through("usiok") {
        if let ["option", _, name, _, _, "default", value, ..] =
            line.split(' ').collect::<Vec<_>>()[..]
        {
            engine.set(name, value.trim_start_matches("<empty>"));
        }
    }
    assert!(engine.ready().is_empty());
    engine.send(format!("usinewgame\nposition {MATE_IN_ONE}\ngo mate infinite"));
    assert_eq!(engine.read_through("checkmate").pop().unwrap(), "checkmate G*5b");
    // Its stop button quits.
    engine.send(format!("position {ENDLESS_CHECKS}\ngo mate infinite"));
    assert_eq!(count_answers(&engine.quit()), 1);
}

#[test]
fn shogihome_stops_a_missed_ponder_an_overrun_and_a_game_that_is_over() {
    let mut engine = launch(&[("USI_Ponder", "true")]);
    let clocks = "btime 600000 wtime 600000 byoyomi 30000";
    for (position, go) in
        [("startpos moves 7g7f 3c3d", "go ponder"), ("startpos moves 7g7f 8c8d", "go")]
    {
        engine.send(format!("position {position}\n{go} {clocks}\nstop"));
        assert_plays(position, &engine.answer());
    }
    engine.send(format!("go {clocks}\nstop\ngameover lose"));
    assert_eq!(count_answers(&engine.ready()), 1);

    // A server sends the last move before its verdict.
    engine.send(format!(
        "usinewgame\nposition startpos moves{}\ngo {clocks}\ngameover draw",
        LAP.repeat(3)
    ));
    assert_eq!(count_answers(&engine.ready()), 1);
    engine.send(format!("position {MATED}\ngo infinite"));
    assert_eq!(count_answers(&engine.ready()), 0);
    assert_eq!(engine.quit().last().unwrap(), "bestmove resign");
}

#[test]
fn shogidokoro_plays_game_after_game_with_a_book_named_in_shift_jis() {
    let folder = tempfile::TempDir::new().unwrap();
    let book = folder.path().join("定跡 表.db");
    std::fs::write(&book, format!("sfen {}\r\n9i9h 1a1b 0 1 1\r\n", board("startpos"))).unwrap();
    let mut engine = launch(&[("USI_Ponder", "true"), ("DepthLimit", "4")]);
    let option = format!("setoption name BookFile value {}\r", book.display());
    engine.send(encoding_rs::SHIFT_JIS.encode(&option).0);
    for clocks in ["btime 9000 wtime 9000 byoyomi 1000", "btime 0 wtime 0 binc 2000 winc 2000"] {
        assert!(engine.ready().is_empty());
        engine.send("usinewgame\r");
        assert_eq!(engine.search("startpos\r", clocks).best, "9i9h");
        engine.send(format!(
            "position startpos moves 9i9h 1a1b\r\ngo ponder {clocks}\r\nponderhit\r"
        ));
        assert_plays("startpos moves 9i9h 1a1b", &engine.answer());
        engine.send("gameover lose\r");
    }
    engine.send(format!("position {MATE_IN_ONE}\r\ngo infinite\r\nstop\r"));
    assert_eq!(engine.answer().best, "G*5b");
    engine.send("go mate 60000\r");
    assert_eq!(engine.read_through("checkmate").pop().unwrap(), "checkmate G*5b");
    assert!(engine.quit().is_empty());
}

#[test]
fn the_lishogi_bot_ponders_without_setting_the_option() {
    let mut engine = launch(&[("DepthLimit", "5")]);
    engine.set("USI_Variant", "shogi");
    let clocks = "btime 58000 wtime 58000 byoyomi 1000";
    let mut game = "startpos moves".to_owned();
    engine.send(format!("position sfen {} moves \ngo movetime 1000", board("startpos")));
    let guess = play(&mut engine, &mut game).expect("a move to ponder on");
    game += &format!(" {guess}");
    engine.send(format!("position {game}\ngo ponder {clocks}\nponderhit"));
    let guess = play(&mut engine, &mut game).expect("a move to ponder on");

    engine.send(format!("position {game} {guess}\ngo ponder {clocks}\nstop"));
    engine.answer();
    let replies = board(&game).legal_moves();
    game += &format!(" {}", replies.iter().find(|mv| mv.to_string() != guess).unwrap());
    engine.send(format!("position {game}\ngo movetime 1000.0 {clocks}"));
    play(&mut engine, &mut game);
    engine.send(format!("position {game}\ngo ponder {clocks}\nposition {game}\nstop"));
    assert_eq!(count_answers(&engine.quit()), 1);
}

#[test]
fn uci2wb_ticks_boxes_with_digits() {
    let mut engine = launch(&[]);
    for (digit, ponders) in [("0", false), ("1", true)] {
        engine.set("USI_Ponder", digit);
        assert_eq!(engine.search("startpos", "depth 4").ponder.is_some(), ponders);
    }
}

/// Its match tool hangs if a ponder that outlives the game is answered with several lines.
#[test]
fn cshogi_is_left_with_no_ponder_or_a_bare_answer_when_a_game_ends() {
    let mut engine = Engine::start();
    let mated_in_two = engine.search("sfen 4k4/9/9/9/9/9/6ggg/9/P7K b g 1", "depth 6");
    assert_eq!((mated_in_two.after("mate")[0], &mated_in_two.ponder), ("-2", &None));

    engine.send("position startpos\ngo ponder depth 1");
    engine.read_through("info depth 1");
    engine.send("gameover");
    assert_eq!(engine.answer().lines, [""; 0]);
}
