//! A position drawn in ASCII.

use super::{Color, Piece, Position, Square};

impl Position {
    /// One rank as Black sees it, from file 9 to file 1.
    pub(crate) fn row(&self, rank: u8) -> [Option<Piece>; 9] {
        std::array::from_fn(|column| self.piece_at(Square::new(9 - column as u8, rank)?))
    }

    /// The board and both hands on several lines, with Black at the bottom.
    pub(crate) fn diagram(&self) -> String {
        let mut lines = vec![self.hand_line(Color::White), "  9  8  7  6  5  4  3  2  1".into()];
        for (rank, name) in (1..).zip('a'..='i') {
            let cells = self.row(rank).map(|cell| cell.map_or(".".into(), |p| p.to_string()));
            lines.push(format!("{}  {name}", cells.map(|cell| format!("{cell:>3}")).concat()));
        }
        lines.push(self.hand_line(Color::Black));
        lines.join("\n")
    }

    fn hand_line(&self, color: Color) -> String {
        let held: Vec<_> = self.hand(color).iter().map(|(kind, n)| format!("{n} {kind}")).collect();
        let held = if held.is_empty() { "nothing".into() } else { held.join(", ") };
        let turn = if color == self.side_to_move() { " (to move)" } else { "" };
        format!("{color}{turn} holds {held}")
    }
}
