//! The 81 squares.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::Color;

/// A square, numbered file by file: 1a is 0, 1i is 8 and 9i is 80.
///
/// It reads and displays as in USI.
///
/// ```
/// use tachiai::board::Square;
///
/// assert_eq!("7g".parse().ok(), Square::new(7, 7));
/// assert!("7j".parse::<Square>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The number of squares.
    pub const COUNT: usize = 81;

    /// The square on `file` and `rank`, both counted from 1, if it is on the board.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Self(9 * (file - 1) + rank - 1)),
            _ => None,
        }
    }

    /// Every square, from 1a to 9i.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The file, from 1 (on Black's right) to 9.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The rank, from 1 (rank a, White's back rank) to 9.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Its number, from 0 to 80.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // SAFETY: the field is private and every constructor keeps it below 81. Saying so
        // removes the bounds check from each table look-up.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < Self::COUNT) };
        self.0 as usize
    }

    /// Where the king of `color` starts.
    pub(crate) const fn king_start(color: Color) -> Self {
        Self(44).seen_by(color)
    }

    /// The square as `color` would number it if it were Black.
    #[inline(always)]
    pub(crate) const fn seen_by(self, color: Color) -> Self {
        match color {
            Color::Black => self,
            Color::White => Self(80 - self.0),
        }
    }

    /// The square so many files and ranks away, if it is on the board.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// Reads the two bytes of a name such as `7g`.
    pub(super) fn from_usi(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'a' - 1))
    }
}

/// Text that is not a USI square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0:.20}' is not a square from 1a to 9i")]
pub struct ParseSquareError(String);

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let square = match *text.as_bytes() {
            [file, rank] => Self::from_usi(file, rank),
            _ => None,
        };
        square.ok_or_else(|| ParseSquareError(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), char::from(b'a' - 1 + self.rank()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> Index<Square> for [T; Square::COUNT] {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self[square.index()]
    }
}

impl<T> IndexMut<Square> for [T; Square::COUNT] {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self[square.index()]
    }
}
