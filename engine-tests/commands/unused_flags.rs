//! A flag that has no effect earns a warning, and the command runs all the same.

use tempfile::TempDir;

use crate::support;

#[test]
fn a_flag_that_has_no_effect_earns_a_warning() {
    let folder = TempDir::new().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("game.usi", "startpos moves 7g7f resign");
    write("mate.usi", "sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1");
    write("amateur.csa", "V2.2\n'tachiai:rules amateur27\nPI\n+\n+7776FU\n%TORYO\n");
    for (words, expected) in [
        ("judge game.usi --tie draw", "tie"),
        ("judge game.usi --tie draw --rules jsa", "tie"),
        ("judge game.usi --tie draw --rules amateur27", ""),
        ("judge game.usi amateur.csa --tie draw", ""),
        ("judge game.usi --json --lang ja", "lang"),
        ("judge game.usi --json --lang ja --html page.html", ""),
        ("analyze game.usi --nodes 1 --hash 1 --json --lang en --tie white", "lang tie"),
        ("analyze amateur.csa --nodes 1 --hash 1 --lang ja --tie draw", ""),
        ("mate mate.usi --hash 1 --json --lang ja --rules amateur27 --tie draw", "lang tie"),
        ("mate mate.usi --hash 1 --lang ja", ""),
        ("datagen --random --games 1 --tie draw", "tie"),
        ("perft 0 --divide", "divide"),
        ("perft 1 --divide", ""),
    ] {
        let mut command = support::tachiai();
        let output = command.current_dir(folder.path()).args(words.split(' ')).output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{words}: {notes}");
        let warnings = notes.lines().filter_map(|line| line.strip_prefix("Warning: --"));
        let flags = warnings.filter_map(|line| Some(line.split_once(" has no effect")?.0));
        assert_eq!(flags.collect::<Vec<_>>().join(" "), expected, "{words}");
    }
}
