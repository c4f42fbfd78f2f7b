//! Start positions: by the name of a handicap, or as a board diagram.

use crate::board::{Color, Handicap, Position};
use crate::record::japanese::symbols::{numeral, piece_letter, piece_name};

const EVEN: &str = "平手";

/// The handicaps that every program knows by name.
const HANDICAPS: [(&str, Handicap); 10] = [
    ("香落ち", Handicap::Lance),
    ("右香落ち", Handicap::RightLance),
    ("角落ち", Handicap::Bishop),
    ("飛車落ち", Handicap::Rook),
    ("飛香落ち", Handicap::RookLance),
    ("二枚落ち", Handicap::TwoPieces),
    ("四枚落ち", Handicap::FourPieces),
    ("六枚落ち", Handicap::SixPieces),
    ("八枚落ち", Handicap::EightPieces),
    ("十枚落ち", Handicap::TenPieces),
];

/// What the players are called, indexed by [`Color`].
pub(super) const EVEN_SIDES: [&str; 2] = ["先手", "後手"];
pub(super) const HANDICAP_SIDES: [&str; 2] = ["下手", "上手"];

/// The lines that give `start`, and what they call the players.
pub(super) fn write(start: &Position) -> (Vec<String>, [&'static str; 2]) {
    let named = |name| vec![format!("手合割：{name}")];
    if start.key() == Position::start().key() {
        return (named(EVEN), EVEN_SIDES);
    }
    match HANDICAPS.iter().find(|(_, handicap)| handicap.position().key() == start.key()) {
        Some(&(name, _)) => (named(name), HANDICAP_SIDES),
        None => (draw(start), EVEN_SIDES),
    }
}

fn draw(position: &Position) -> Vec<String> {
    let border = "+---------------------------+";
    let mut lines = vec![draw_hand(position, Color::White)];
    lines.extend(["  ９ ８ ７ ６ ５ ４ ３ ２ １".to_owned(), border.to_owned()]);
    for rank in 1..=9 {
        let cells = position.row(rank).map(|cell| match cell {
            Some(piece) => format!("{}{}", [' ', 'v'][piece.color()], piece_letter(piece.kind())),
            None => " ・".to_owned(),
        });
        lines.push(format!("|{}|{}", cells.concat(), numeral(rank.into())));
    }
    lines.extend([border.to_owned(), draw_hand(position, Color::Black)]);
    lines.push(format!("{}番", EVEN_SIDES[position.side_to_move()]));
    lines
}

fn draw_hand(position: &Position, color: Color) -> String {
    let entry = |(kind, count)| {
        format!("{}{}　", piece_name(kind), if count > 1 { numeral(count) } else { String::new() })
    };
    let pieces: String = position.hand(color).iter().map(entry).collect();
    format!("{}の持駒：{}", EVEN_SIDES[color], if pieces.is_empty() { "なし" } else { &pieces })
}
