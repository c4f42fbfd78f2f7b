//! The tree that KIF and KI2 list depth first.

use super::{only_entry, only_record};
use crate::record::{Format, MAX_NESTING, Variation};

const KI2: &str = "▲７六歩 △３四歩 ▲２二角成 △同銀
    変化：4手\n△同飛
    変化：2手\n△８四歩 ▲６八銀\nまで3手で中断
    変化：3手\n▲２六歩
    変化：2手\n△４四歩";

/// As in `1: 8c8d 7i6h (2: 2g2f)`.
fn outline(variations: &[Variation]) -> String {
    let outline = |variation: &Variation| {
        let moves = Vec::from_iter(variation.turns.iter().map(|turn| turn.mv.to_string()));
        format!("({}: {}{})", variation.ply, moves.join(" "), outline(&variation.variations))
    };
    variations.iter().map(outline).collect()
}

#[test]
fn a_variation_leaves_the_nearest_line_that_has_its_number() {
    let record = only_record(KI2);
    assert_eq!(outline(&record.variations), "(1: 8c8d 7i6h(2: 2g2f))(1: 4c4d)(3: 8b2b)");
    assert_eq!((record.turns.len(), record.ending), (4, None));
    assert!(record.variations[0].ending.is_some());
}

#[test]
fn kif_marks_each_move_that_has_a_later_alternative() {
    let text = String::from_utf8(only_record(KI2).to_bytes(Format::Kifu)).unwrap();
    let marked = text.lines().filter_map(|line| line.strip_suffix('+')).map(str::trim);
    let expected = ["2 ３四歩(33)", "4 同　銀(31)", "2 ８四歩(83)", "3 ６八銀(79)"];
    assert_eq!(Vec::from_iter(marked), expected);
}

#[test]
fn a_damaged_variation_is_cut_short_with_a_warning_and_takes_its_own_along() {
    let entry = only_entry(KI2.replace("▲６八銀", "▲６八").replace("変化：3手", "変化：4手"));
    assert_eq!(outline(&entry.record.variations), "(1: 8c8d)(1: 4c4d)(3: 8b2b)");
    assert_eq!(Vec::from_iter(entry.warnings.iter().map(|it| it.line())), [5, 7]);
}

#[test]
fn nesting_has_a_limit_that_the_stack_can_bear() {
    let moves = ["▲５八玉", "△５二玉", "▲５九玉", "△５一玉"];
    let pair = |ply: usize| format!("{} {}", moves[ply % 4], moves[(ply + 1) % 4]);
    let nested = (1..=MAX_NESTING + 1).map(|ply| format!("変化：{}手\n{}\n", ply + 1, pair(ply)));
    let entry = only_entry(format!("{}\n{}", pair(0), nested.collect::<String>()));
    assert!(entry.warnings[0].to_string().contains("nested deeper than the limit"));
    assert!(only_record(entry.record.clone().to_bytes(Format::Kif)) == entry.record);
}
