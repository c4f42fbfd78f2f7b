//! Start positions: by the name of a handicap, or as a board diagram.

use crate::board::{Color, Hand, Handicap, Piece, Position, with_back_ranks};
use crate::record::error::Problem;
use crate::record::japanese::symbols::{
    numeral, piece_letter, piece_name, take_number, take_piece,
};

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

/// The rarer ones, by White's back rank; rook and bishop are gone too.
const RARE_HANDICAPS: [(&str, &str); 5] = [
    ("三枚落ち", "lnsgkgsn1"),
    ("五枚落ち", "2sgkgsn1"),
    ("左五枚落ち", "1nsgkgs2"),
    ("左七枚落ち", "2sgkg3"),
    ("右七枚落ち", "3gkgs2"),
];

/// What the players are called, indexed by [`Color`].
const EVEN_SIDES: [&str; 2] = ["先手", "後手"];
const HANDICAP_SIDES: [&str; 2] = ["下手", "上手"];

/// What the players of a game from `start` are called.
pub(crate) fn side_names(start: &Position) -> [&'static str; 2] {
    if handicap_name(start).is_some() { HANDICAP_SIDES } else { EVEN_SIDES }
}

/// The side that `text` begins by naming, and the rest.
pub(super) fn split_side(text: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| {
        let rest =
            text.strip_prefix(EVEN_SIDES[color]).or(text.strip_prefix(HANDICAP_SIDES[color]));
        Some((color, rest?))
    })
}

/// The position that a 手合割 header names.
pub(super) fn read_name(name: &str) -> Option<Position> {
    let is_meant = |known: &str| known.strip_suffix('ち') == Some(name.trim_end_matches('ち'));
    if let Some((_, handicap)) = HANDICAPS.iter().find(|(known, _)| is_meant(known)) {
        return Some(handicap.position());
    }
    match RARE_HANDICAPS.iter().find(|(known, _)| is_meant(known)) {
        Some((_, rank)) => Some(with_back_ranks(&format!("{rank}/9"), 'w')),
        None => (name.is_empty() || name == EVEN).then(Position::start),
    }
}

/// Reads a line such as `| ・v歩 ・ ・ ・ ・ ・ 飛 ・|二`.
pub(super) fn read_rank(line: &str) -> Result<[Option<Piece>; 9], Problem> {
    let problem = || Problem::expected("a rank of nine squares", line);
    let mut rest = line.split(['|', '｜']).nth(1).ok_or_else(problem)?.trim();
    let mut cells = Vec::new();
    while !rest.is_empty() {
        let color = if rest.starts_with(['v', 'V', 'ｖ']) { Color::White } else { Color::Black };
        rest = rest.trim_start_matches(['v', 'V', 'ｖ', '^']);
        if let Some(after) = rest.strip_prefix(['・', '･']) {
            rest = after;
            cells.push(None);
        } else {
            cells.push(Some(Piece::new(color, take_piece(&mut rest).ok_or_else(problem)?)));
        }
        rest = rest.trim_start();
    }
    cells.try_into().map_err(|_| problem())
}

/// Reads pieces such as `飛　金四　歩十五`.
pub(super) fn read_hand(text: &str) -> Result<Hand, Problem> {
    let mut hand = Hand::default();
    let mut rest = if matches!(text, "なし" | "無し") { "" } else { text };
    while !rest.is_empty() {
        let kind =
            take_piece(&mut rest).ok_or_else(|| Problem::expected("pieces in hand", rest))?;
        hand.add(kind, take_number(&mut rest).unwrap_or(1));
        rest = rest
            .trim_start_matches(|symbol: char| symbol.is_whitespace() || "、,".contains(symbol));
    }
    Ok(hand)
}

/// The lines that give `start`.
pub(super) fn write(start: &Position) -> Vec<String> {
    let name = handicap_name(start).or(start.is_even_start().then_some(EVEN));
    name.map_or_else(|| draw(start), |name| vec![format!("手合割：{name}")])
}

fn handicap_name(start: &Position) -> Option<&'static str> {
    let given = Handicap::of(start)?;
    HANDICAPS.iter().find(|&&(_, handicap)| handicap == given).map(|&(name, _)| name)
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
