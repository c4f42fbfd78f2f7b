//! What cannot be read is named, and the rest is still judged.

use std::fs;

use super::{sample, support};

/// How many games were judged, and the errors, in a run that must fail.
fn refuse(arguments: &[&str], input: impl AsRef<[u8]>) -> (usize, String) {
    let output = support::run(&[&["judge", "--json"], arguments].concat(), input.as_ref());
    assert_eq!(output.status.code(), Some(1));
    let judged = String::from_utf8(output.stdout).unwrap().lines().count();
    (judged, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn each_error_has_its_line_and_cause() {
    let cases = [
        ("", "-:1: found no game", 0),
        ("a shopping list", "-:1: found no game", 0),
        ("startpos\n\nstartpos moves 7g7f 3c3x\nstartpos", "-:3: move 2: '3c3x' is not a move", 2),
        ("nonsense\nstartpos", "-:1: expected startpos or an SFEN", 1),
        ("sfen 9/9 b - 1", "-:1: the SFEN board has 2 ranks", 0),
        ("startpos moves resign 7g7f", "-:1: '7g7f' follows 'resign'", 0),
        ("startpos moves impasse", "-:1: these rules have no agreed impasse count", 0),
        ("手合割：平手\n▲５八金", "-:2: more than one gold can go to 5h", 0),
        ("▲７六\n△３四歩", "-:1: expected a move", 0),
        ("手合割：平手\n相手の持駒：金", "-:2: expected a side's hand", 0),
        ("▲７六歩\n△５五角", "-:2: no bishop can go to 5e", 0),
        ("1 ７六歩(77)\n3 ２六歩(27)", "-:2: expected move 2, but found move 3", 0),
        ("1 ７六歩(77)\n2 パス\n3 ２六歩(27)", "-:3: a move follows the ending 'パス'", 0),
        ("1 ▲７六歩(77)\n2 △３四", "-:2: expected a move", 0),
        ("1 ７六歩(77)\n2 ３四", "-:2: expected a move", 0),
        ("1 ７六歩(77)\n2 ３四歩(3", "-:2: expected a move", 0),
        ("1 ７六金(77)", "-:1: the record names a gold on 7g, but a pawn", 0),
        ("手合割：王手将棋\n△５二玉", "-:2: the handicap '王手将棋' is unknown", 0),
        ("PI\n+\n+7776F\n/\nPI\n+\n+7776FU", "-:3: expected a move such as +7776FU", 1),
        ("PI\n+\n%TORYO\n+7776FU", "-:4: a move follows the ending", 0),
        ("P1 *  *  *  * -OU *  *  *  *\n+", "-:2: the board diagram has 1 ranks", 0),
    ];
    for (input, message, judged) in cases {
        let (count, errors) = refuse(&["-"], input);
        assert!(errors.contains(message) && count == judged, "{input}: {count}, {errors}");
    }
}

#[test]
fn other_files_are_still_judged() {
    let (judged, errors) = refuse(&["missing.kif", "-", &sample("exchange.csa")], [0xff, 0, 0x81]);
    assert_eq!(judged, 1);
    assert!(errors.contains("missing.kif: ") && errors.contains("-:1: "), "{errors}");
}

#[test]
fn input_past_the_limit_is_refused() {
    let (_, errors) = refuse(&["-"], vec![b'x'; 65 << 20]);
    assert!(errors.contains("larger than the limit of 64 MiB"), "{errors}");
}

#[test]
fn html_never_replaces_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("first.kif");
    fs::write(&record, "▲７六歩").unwrap();
    let (_, errors) = refuse(&["--html", record.to_str().unwrap(), "-"], "startpos");
    assert!(errors.contains("would overwrite"), "{errors}");
    assert_eq!(fs::read_to_string(record).unwrap(), "▲７六歩");
}

#[test]
fn a_game_past_the_limit_is_refused() {
    let usi = format!("startpos moves{}", " 4i4h".repeat(1_000_001));
    let csa = format!("PI\n+\n{}", "+4948KI\n-6162KI\n+4849KI\n-6261KI\n".repeat(250_001));
    let comments = format!("▲７六歩\n{}", "*\n".repeat(3_000_000));
    for (input, limit) in
        [(usi, "1000000 moves"), (csa, "1000000 moves"), (comments, "3000000 lines")]
    {
        let (_, errors) = refuse(&["-"], input);
        assert!(errors.contains(&format!("longer than the limit of {limit}")), "{errors}");
    }
}

#[cfg(unix)]
#[test]
fn html_is_written_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [page, link] = ["page.html", "link.html"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&page, &link).unwrap();
    support::run(&["judge", "--html", link.to_str().unwrap(), "-"], b"startpos");
    assert!(link.is_symlink() && fs::read_to_string(page).unwrap().contains("<html"));
}
