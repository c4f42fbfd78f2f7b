//! Subcommands and flags.

use crate::support::run;

/// `--help` comes last, so all before it is parsed and nothing is run.
fn is_accepted(arguments: &[&str]) -> bool {
    run(&[arguments, &["--help"]].concat(), b"").status.success()
}

/// Each command line that takes one of every word's alternatives.
fn expand(line: &str) -> Vec<Vec<&str>> {
    line.split(' ').fold(vec![Vec::new()], |starts, word| {
        let longer = |start: Vec<_>| word.split('|').map(move |it| [&start[..], &[it]].concat());
        starts.into_iter().flat_map(longer).collect()
    })
}

#[test]
fn every_subcommand_and_flag_is_accepted() {
    let lines = include_str!("release-0.1/flags.txt").lines().filter(|line| !line.starts_with('#'));
    let refused: Vec<_> = lines.flat_map(expand).filter(|it| !is_accepted(it)).collect();
    assert!(refused.is_empty(), "{refused:?}");
    assert!(run(&["--version"], b"").stdout.starts_with(b"tachiai "));
}

#[test]
fn a_lost_subcommand_flag_or_value_would_be_noticed() {
    for arguments in expand("lost").into_iter().chain(expand("judge --lost|--lang|--json=1 lost")) {
        assert!(!is_accepted(&arguments), "{arguments:?}");
    }
}

#[test]
fn every_setting_of_an_engine_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    let line = "match --games 2 --max-moves 2 \
        --engine self name=A dir=. option.USI_Hash=1 time=10s byoyomi=10s nodes=50 depth=1 \
        --engine self name=B option.USI_Hash=1 time=10s inc=1s depth=1 --out";
    let with_limit = |limit| line.replace("time=10s inc=1s depth=1", limit);
    for (number, line) in
        [line.to_owned(), with_limit("movetime=10ms"), with_limit("stop-after=10ms")]
            .iter()
            .enumerate()
    {
        let out = folder.path().join(number.to_string());
        let arguments: Vec<_> = line.split(' ').chain(out.to_str()).collect();
        let output = run(&arguments, b"");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
