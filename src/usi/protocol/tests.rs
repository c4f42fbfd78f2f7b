use proptest::prelude::*;

use super::*;

#[test]
fn well_formed_commands_print_as_they_were_read() {
    for line in [
        "usi",
        "setoption name EvalDir value C:\\My  Nets\\value 5",
        "setoption name Clear Hash",
        "isready",
        "usinewgame",
        "position startpos moves 7g7f",
        "go",
        "go ponder btime -5000 wtime 0 binc 10000 winc 10000",
        "go btime 1 wtime 2 byoyomi 3 movestogo 4 movetime 5 depth 6 nodes 7",
        "go infinite searchmoves 7g7f P*5e",
        "go mate 3000",
        "go mate infinite",
        "stop",
        "ponderhit",
        "ponderhit btime 1 wtime 2 byoyomi 3",
        "gameover",
        "gameover lose",
        "quit",
        "d",
        "eval",
    ] {
        assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
    }
}

#[test]
fn well_formed_replies_print_as_they_were_read() {
    for line in [
        "id name Some Engine 1.0",
        "id author its developers",
        "option name USI_Hash type spin default 256 min 1 max 1024",
        "option name EvalDir type string default <empty>",
        "option name Analysis Contempt type combo default Both var Off var Both",
        "option name Clear Hash type button",
        "usiok",
        "readyok",
        "info depth 3 seldepth 5 multipv 2 score cp -7 upperbound nodes 9 nps 8 hashfull 1 time 2 pv 7g7f",
        "info score mate -0",
        "info score mate + pv 5a5b 5i5h rep_draw",
        "info score mate 1 pv win",
        "info string depth 3 pv",
        "bestmove 8h2b+ ponder 3a2b",
        "bestmove resign",
        "bestmove win",
        "bestmove (none)",
        "checkmate G*5b",
        "checkmate nomate",
        "checkmate timeout",
        "checkmate notimplemented",
    ] {
        assert_eq!(line.parse::<Reply>().unwrap().to_string(), line);
    }
}

#[test]
fn loose_commands_are_understood() {
    for (loose, strict) in [
        ("  go \t movetime 0.9   depth -1\r", "go movetime 0 depth 0"),
        ("go searchmoves 7g7f btime x wtime 1e3", "go wtime 1000 searchmoves 7g7f"),
        ("setoption name EvalDir value <empty>", "setoption name EvalDir"),
        ("setoption name EvalDir value", "setoption name EvalDir"),
    ] {
        assert_eq!(loose.parse::<Command>().unwrap().to_string(), strict);
    }
}

#[test]
fn loose_replies_are_understood() {
    for (loose, strict) in [
        ("info pv 7g7f  score cp +12 currmove 2g2f tbhits 0", "info score cp 12 pv 7g7f"),
        ("info depth 0 score mate 0", "info depth 0 score mate -0"),
        ("bestmove 7g7f ponder resign", "bestmove 7g7f"),
        ("option name Log type string default ", "option name Log type string default <empty>"),
    ] {
        assert_eq!(loose.parse::<Reply>().unwrap().to_string(), strict);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_line_that_is_read_prints_as_one_that_reads(
        line in "(info|option name|setoption name|bestmove|checkmate|position|ponderhit|gameover|id)\
            ( {0,2}(type|spin|default|min|var|value|name|score|cp|mate|pv|string|ponder|7g7f|P\\*5e\
            |[-+]?[0-9]{0,22}|\\PC{0,3})){0,10}",
    ) {
        if let Ok(command) = line.parse::<Command>() {
            prop_assert!(command.to_string().parse::<Command>().is_ok(), "{}", command);
        }
        if let Ok(reply) = line.parse::<Reply>() {
            prop_assert!(reply.to_string().parse::<Reply>().is_ok(), "{}", reply);
        }
    }

    #[test]
    fn any_go_is_read_and_survives_printing(
        tail in "( (btime|winc|byoyomi|depth|mate|infinite|searchmoves|7g7f|-?[0-9]{1,30}|nan|\\PC{0,4})){0,12}",
    ) {
        let Ok(Command::Go(go)) = format!("go{tail}").parse() else { panic!("go{tail}") };
        prop_assert_eq!(go.to_string().parse(), Ok(Command::Go(Go { unread: vec![], ..go })));
    }
}
