//! What the network is told about a position.

use arrayvec::ArrayVec;

use crate::board::{Color, Kind, Move, Origin, Piece, Position, Square};

/// The inputs of a network.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum FeatureSet {
    /// Every piece by itself, kings included.
    #[strum(serialize = "K-P")]
    Kp,
    /// K-P, and the facts of the [situation](super::situation).
    #[strum(serialize = "K-P-S")]
    Kps,
    /// Every other piece, paired with the square of the viewer's king.
    #[strum(serialize = "HalfKP")]
    HalfKp,
}

/// The pieces in a full set, each of which is one feature.
pub(crate) const PIECES: usize = 40;
/// Where the features of pieces on the board begin; each kind and owner has 81 in a row.
pub(crate) const FIRST_ON_BOARD: usize = 90;
/// Where the features of each kind in hand begin, in the order of `Kind`: the viewer's own, and
/// its opponent's. Holding n pieces lights the first n.
pub(crate) const FIRST_IN_HAND: [[u16; 2]; 7] =
    [[1, 20], [39, 44], [49, 54], [59, 64], [79, 82], [85, 88], [69, 74]];
const FIRST_KING: usize = 1548;

/// How many kinds the network tells apart.
pub(super) const KIND_GROUPS: usize = 10;

/// The small promoted pieces count as golds. Bishop, horse, rook and dragon follow one another.
#[inline(always)]
pub(super) const fn kind_group(kind: Kind) -> usize {
    const GROUPS: [u8; Kind::COUNT] = [0, 1, 2, 3, 5, 7, 4, 9, 4, 4, 4, 4, 6, 8];
    GROUPS[kind as usize] as usize
}

impl FeatureSet {
    /// How many features there are that place a piece.
    pub(crate) const fn len(self) -> usize {
        match self {
            Self::Kp | Self::Kps => FIRST_KING + 2 * Square::COUNT,
            Self::HalfKp => FIRST_KING * Square::COUNT,
        }
    }

    /// The features of `position` as `viewer` sees it.
    pub(crate) fn active(self, position: &Position, viewer: Color) -> ArrayVec<usize, PIECES> {
        let view = View::new(self, position, viewer);
        placements(position).into_iter().filter_map(|placement| view.feature(placement)).collect()
    }
}

/// One piece in one place (a "BonaPiece"), numbered as Black and as White see it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement([u16; 2]);

impl Placement {
    /// Stands in for each piece that is missing from the set.
    const ABSENT: Self = Self([0; 2]);

    #[inline(always)]
    pub(super) fn on_board(piece: Piece, square: Square) -> Self {
        let first = (FIRST_ON_BOARD + 162 * kind_group(piece.kind())) as u16;
        let for_black = 81 * piece.color() as u16 + square.index() as u16;
        Self([first + for_black, first + 161 - for_black])
    }

    /// The piece of `kind` that `color` holds on top of `others` more.
    #[inline(always)]
    pub(super) fn in_hand(color: Color, kind: Kind, others: u32) -> Self {
        let first = FIRST_IN_HAND[kind.unpromoted() as usize];
        Self([first[color] + others as u16, first[!color] + others as u16])
    }
}

/// Where `color`'s king stands. The network knows no missing king, so one is imagined at home.
#[inline(always)]
pub(super) fn king_square(position: &Position, color: Color) -> Square {
    position.king(color).unwrap_or(Square::king_start(color))
}

fn placements(position: &Position) -> ArrayVec<Placement, PIECES> {
    let mut placements = ArrayVec::new();
    for color in Color::ALL {
        let king = Piece::new(color, Kind::King);
        placements.push(Placement::on_board(king, king_square(position, color)));
        for (kind, count) in position.hand(color).iter() {
            placements.extend((0..count).map(|others| Placement::in_hand(color, kind, others)));
        }
    }
    let others = position.pieces().filter(|(_, piece)| piece.kind() != Kind::King);
    placements.extend(others.map(|(square, piece)| Placement::on_board(piece, square)));
    placements.extend(std::iter::repeat_n(Placement::ABSENT, placements.remaining_capacity()));
    placements
}

/// Turns placements into one viewer's features, for as long as its king stays put.
#[derive(Clone, Copy)]
pub(super) struct View {
    viewer: Color,
    first: usize,
    /// Placements from this one on are not features.
    end: usize,
}

impl View {
    #[inline(always)]
    pub(super) fn new(features: FeatureSet, position: &Position, viewer: Color) -> Self {
        match features {
            FeatureSet::Kp | FeatureSet::Kps => Self { viewer, first: 0, end: features.len() },
            FeatureSet::HalfKp => {
                let king = king_square(position, viewer).seen_by(viewer);
                Self { viewer, first: FIRST_KING * king.index(), end: FIRST_KING }
            }
        }
    }

    #[inline(always)]
    pub(super) fn feature(self, placement: Placement) -> Option<usize> {
        let number = usize::from(placement.0[self.viewer]);
        (number < self.end).then_some(self.first + number)
    }
}

/// A piece going from one place to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift {
    pub(super) from: Placement,
    pub(super) to: Placement,
}

/// What a move does to the placements.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub(super) moved: Shift,
    pub(super) captured: Option<Shift>,
    pub(super) king_moved: Option<Color>,
}

impl Change {
    #[inline(always)]
    pub(super) fn new(before: &Position, mv: Move) -> Self {
        let us = before.side_to_move();
        let held = |kind| before.hand(us).count(kind);
        let kind = before.kind_after(mv);
        let from = match mv.origin() {
            Origin::Hand(kind) => Placement::in_hand(us, kind, held(kind) - 1),
            Origin::Board(from) => Placement::on_board(Piece::new(us, before.kind_on(from)), from),
        };
        Self {
            moved: Shift { from, to: Placement::on_board(Piece::new(us, kind), mv.to()) },
            captured: before.piece_at(mv.to()).map(|piece| Shift {
                from: Placement::on_board(piece, mv.to()),
                to: Placement::in_hand(us, piece.kind(), held(piece.kind())),
            }),
            king_moved: (kind == Kind::King).then_some(us),
        }
    }
}
