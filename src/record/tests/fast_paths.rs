//! The short cuts of the readers, against the long way round.

use proptest::prelude::*;
use rand::RngExt;

use super::{only_entry, written};
use crate::board::Position;
use crate::board::samples::{random_line, rngs, seeded};
use crate::record::read::{GameReader, begins_any};
use crate::record::{Format, Record, csa, kif, read};

/// All that is read from `text`, wording and faults included.
fn reading(text: &str) -> String {
    format!("{:?}", Vec::from_iter(read(text.as_bytes()).unwrap()))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_usual_line_of_kif_reads_as_any_does(mut rng in rngs()) {
        let start = Position::start();
        let mut record = Record::new(start.clone(), &random_line(&start, 60, &mut rng));
        for turn in record.turns.iter_mut().step_by(rng.random_range(1..3)) {
            turn.time = Some(std::time::Duration::from_secs(rng.random_range(0..9000)));
        }
        let mut lines = Vec::from_iter(written(&record, Format::Kifu).lines().map(str::to_owned));
        // A line that is lost or out of place makes for errors and illegal moves.
        let (from, to) = (rng.random_range(3..lines.len()), rng.random_range(3..lines.len()));
        match rng.random_range(0..3) {
            0 => _ = lines.remove(from),
            1 => lines[to] = format!("{}{}", &lines[to][..4], &lines[from][4..]),
            _ => {}
        }
        // With a tab after its number, no line is usual.
        let unusual = |line: &String| match line.split_at_checked(4) {
            Some((number, rest)) if rest.starts_with(' ') => format!("{number}\t{}", &rest[1..]),
            _ => line.clone(),
        };
        let slow = Vec::from_iter(lines.iter().map(unusual));
        prop_assert_eq!(reading(&lines.join("\n")), reading(&slow.join("\n")));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_routine_line_begins_no_game(
        line in r"(\*|'\*|12 |▲|\+7|T)(７六歩|同|776FU|1|/|先手|手合割|：|:| |N\+|PI|sfen|9/9/9/9){0,5}"
    ) {
        prop_assert!(!kif::Reader::is_routine(&line) || !begins_any::<kif::Reader>(&line));
        prop_assert!(!csa::Reader::is_routine(&line) || !begins_any::<csa::Reader>(&line));
    }
}

#[test]
fn bytes_that_are_not_in_the_encoding_of_the_rest_get_a_warning() {
    let text = "棋戦：竜王戦\n場所：将棋会館\n手合割：平手\n先手：佐藤\n後手：鈴木\n▲７六歩\n*";
    let entry = only_entry([text.as_bytes(), b"\x90\xe6\x8e\xe8"].concat());
    assert_eq!(entry.record.turns.len(), 1);
    assert!(entry.warnings[0].to_string().starts_with("line 7: some bytes are not UTF-8"));
}

#[test]
fn a_short_file_of_two_encodings_is_refused_for_that_cause() {
    let text = format!("棋戦：{}\n▲７六歩\n*", "竜王戦".repeat(20));
    let bytes = [text.as_bytes(), b"\x90\xe6\x8e\xe8"].concat();
    let error = crate::record::read(&bytes[..]).unwrap().next().unwrap().unwrap_err().to_string();
    assert!(error.contains("found no game") && error.contains("mixes encodings"), "{error}");
}
