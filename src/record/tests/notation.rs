//! Japanese notation, and games on one line.

use proptest::prelude::*;

use crate::board::Position;
use crate::board::samples::{positions, seeded};
use crate::record::{EndWord, GameLine, japanese};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn japanese_names_tell_all_legal_moves_apart(position in positions()) {
        for mv in position.legal_moves() {
            let name = japanese::name(&position, mv, None);
            prop_assert_eq!(japanese::parse(&position, &name, None).ok(), Some(mv), "{}", name);
        }
    }
}

#[test]
fn japanese_names_follow_the_printed_rules() {
    let cases = [
        ("4k4/9/9/9/9/9/9/9/3GGG3 b -", "6i5h", "▲５八金左"),
        ("4k4/9/9/9/9/9/9/9/3GGG3 b -", "5i5h", "▲５八金直"),
        ("4k4/9/9/9/9/9/9/3G5/3G1G3 b -", "6h5h", "▲５八金寄"),
        ("4k4/9/9/9/9/9/9/3G5/3G1G3 b -", "6i5h", "▲５八金左上"),
        ("3g1g3/9/9/9/9/9/9/9/4K4 w -", "6a5b", "△５二金右"),
        ("k8/9/9/9/9/9/9/9/4+R+R3 b -", "5i5h", "▲５八龍左"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "5c4d", "▲４四銀不成"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "S*4d", "▲４四銀打"),
        ("k8/9/4S4/9/9/9/9/9/9 b S", "S*4e", "▲４五銀"),
    ];
    for (sfen, mv, name) in cases {
        assert_eq!(japanese::name(&sfen.parse().unwrap(), mv.parse().unwrap(), None), name);
    }
}

#[test]
fn game_lines_have_many_forms() {
    let start = Position::start().to_string();
    let unnumbered = start.trim_end_matches(" 1");
    for head in ["position startpos", "startpos", &format!("sfen {start}"), &start, unnumbered] {
        let line: GameLine = format!("{head}  moves 7g7f timeout").parse().unwrap();
        assert_eq!(line.to_string(), "position startpos moves 7g7f timeout");
        let line: GameLine = format!("{head} win").parse().unwrap();
        assert_eq!(line.end, Some(EndWord::Win));
    }
}
