//! Entering kings: points, declarations, agreed counts, the automatic win and the try.

use super::{AgreedCount, Declaration, EnteringKing, Outcome, Rules, Tie};
use crate::board::{Bitboard, Color, Kind, Position, Square};

const POINTS_IN_FULL_SET: u32 = 54;
/// The 27-point rule: Black, who moved first, needs the larger half.
const WINNING_27: [u32; 2] = [28, 27];
/// The 24-point rule: a side with fewer loses, so 31 leaves the other side short.
const DRAWING_24: u32 = 24;
const WINNING_24: u32 = POINTS_IN_FULL_SET - DRAWING_24 + 1;

/// What a piece counts in an impasse.
pub(crate) const fn points(kind: Kind) -> u32 {
    match kind.unpromoted() {
        Kind::King => 0,
        Kind::Bishop | Kind::Rook => 5,
        _ => 1,
    }
}

/// Whether the king of `color` stands in the enemy camp.
#[inline(always)]
pub(crate) fn has_entered(position: &Position, color: Color) -> bool {
    position.king(color).is_some_and(|king| Bitboard::zone(color).has(king))
}

/// The pieces of `color` inside `area`, its king aside.
pub(crate) fn pieces_in(position: &Position, color: Color, area: Bitboard) -> Bitboard {
    (position.pieces_of(color) & area) - position.king(color).map_or(Bitboard::EMPTY, Bitboard::of)
}

/// The points that `color` has in hand and inside `area`.
fn points_in(position: &Position, color: Color, area: Bitboard) -> u32 {
    let pieces = pieces_in(position, color, area);
    let majors = pieces & position.majors();
    let held = Kind::IN_HAND.map(|kind| points(kind) * position.hand(color).count(kind));
    points(Kind::Rook) * majors.len() + (pieces - majors).len() + held.iter().sum::<u32>()
}

impl Rules {
    /// Where `color` would stand if it were to declare in `position`.
    ///
    /// ```
    /// use tachiai::board::Color;
    /// use tachiai::rules::{Outcome, Preset};
    ///
    /// let position = "RB2K2BR/PPPPGPPPP/9/9/9/9/9/9/4k4 b -".parse()?;
    /// let outcome = |preset: Preset| preset.rules().declaration(&position, Color::Black).outcome();
    /// assert_eq!(outcome(Preset::Csa), Some(Outcome::Win(Color::Black)));
    /// assert_eq!(outcome(Preset::Jsa), Some(Outcome::Draw), "29 points are short of 31");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn declaration(&self, position: &Position, color: Color) -> Declaration {
        let (points_to_win, points_to_draw) = match self.entering_king {
            EnteringKing::Declare27 => (Some(WINNING_27[color]), None),
            EnteringKing::Declare24 => (Some(WINNING_24), Some(DRAWING_24)),
            EnteringKing::None | EnteringKing::Try => (None, None),
        };
        let credit = self.credit(position, color);
        Declaration {
            king_entered: has_entered(position, color),
            in_check: position.side_to_move() == color && position.in_check(),
            before_limit: self.plies_left(position) != Some(0),
            pieces: pieces_in(position, color, Bitboard::zone(color)).len(),
            points: points_in(position, color, Bitboard::zone(color)) + credit,
            credit,
            points_to_win,
            points_to_draw,
            color,
        }
    }

    /// The points of `color` in an agreed count, which takes its pieces wherever they stand.
    pub fn total_points(&self, position: &Position, color: Color) -> u32 {
        points_in(position, color, Bitboard::ALL) + self.credit(position, color)
    }

    /// The points with which `color` wins unasked once both kings have entered, if any do.
    pub(crate) fn points_to_win_automatically(&self, color: Color) -> Option<u32> {
        self.automatic_win.then_some(WINNING_27[color])
    }

    /// What a declaration by the side to move brings; `None` if it fails.
    #[inline(always)]
    pub(crate) fn declare(&self, position: &Position) -> Option<Outcome> {
        let us = position.side_to_move();
        if !has_entered(position, us) {
            return None;
        }
        self.declaration(position, us).outcome()
    }

    /// What an agreed count brings; `None` where the rules have none.
    pub fn agreed_outcome(&self, position: &Position) -> Option<Outcome> {
        let totals = Color::ALL.map(|color| self.total_points(position, color));
        let [black, white] = totals;
        let leader = Outcome::Win(if black > white { Color::Black } else { Color::White });
        let is_drawn = match self.agreed_count? {
            AgreedCount::Points24 => (black < DRAWING_24) == (white < DRAWING_24),
            AgreedCount::Points27 => black == white && self.tie == Tie::Draw,
        };
        Some(if is_drawn { Outcome::Draw } else { leader })
    }

    #[inline(always)]
    pub(super) fn automatic_winner(&self, position: &Position) -> Option<Color> {
        let applies = self.automatic_win
            && !position.in_check()
            && Color::ALL.iter().all(|&color| has_entered(position, color));
        let wins = |&color: &Color| self.declaration(position, color).points >= WINNING_27[color];
        if applies { Color::ALL.into_iter().find(wins) } else { None }
    }

    #[inline(always)]
    pub(super) fn try_winner(&self, position: &Position) -> Option<Color> {
        if self.entering_king != EnteringKing::Try {
            return None;
        }
        let us = position.side_to_move();
        [!us, us]
            .into_iter()
            .find(|&color| position.king(color) == Some(Square::king_start(!color)))
    }

    fn credit(&self, position: &Position, color: Color) -> u32 {
        if !self.handicap_credit || color == Color::Black {
            return 0;
        }
        let [black, white] = Color::ALL.map(|color| points_in(position, color, Bitboard::ALL));
        POINTS_IN_FULL_SET - black - white
    }
}
