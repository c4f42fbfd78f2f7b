//! Opening, middlegame and endgame.

use crate::board::{Color, Kind, Position};

/// Exchanges of rook pawns and the side pawn put at most four in hand.
const PAWNS_OF_A_FIGHT: u32 = 5;
const LONGEST_OPENING: u32 = 50;
/// A king is under attack with so many enemy pieces within two squares.
const ATTACKERS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// The phase of `position`, when this was that of the one before. A game never goes back.
    pub(super) fn next(self, position: &Position, mate_is_threatened: bool) -> Self {
        let phase = if self == Self::Opening && !has_fight_begun(position) {
            Self::Opening
        } else if mate_is_threatened || Color::ALL.iter().any(|&it| is_under_attack(position, it)) {
            Self::Endgame
        } else {
            Self::Middlegame
        };
        self.max(phase)
    }
}

/// Exchanging bishops or a few pawns is part of many openings.
fn has_fight_begun(position: &Position) -> bool {
    let hands = Color::ALL.map(|color| position.hand(color));
    let mut kinds = hands.iter().flat_map(|hand| hand.kinds());
    kinds.any(|kind| !matches!(kind, Kind::Pawn | Kind::Bishop))
        || hands.iter().map(|hand| hand.count(Kind::Pawn)).sum::<u32>() >= PAWNS_OF_A_FIGHT
        || position.plies() >= LONGEST_OPENING
}

fn is_under_attack(position: &Position, color: Color) -> bool {
    position.king(color).is_some_and(|king| {
        let near = position.pieces_of(!color).into_iter().filter(|square| {
            square.file().abs_diff(king.file()) <= 2 && square.rank().abs_diff(king.rank()) <= 2
        });
        near.count() >= ATTACKERS
    })
}
