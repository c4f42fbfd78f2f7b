//! The two players.

use std::ops::{Index, IndexMut, Not};

/// A player. Black (sente) starts an even game; White (gote) gives a handicap and then starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Color {
    /// Sente, who moves toward rank a.
    Black,
    /// Gote, who moves toward rank i.
    White,
}

impl Color {
    /// Black, then White.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The side to move `plies` plies after this one was.
    pub(crate) fn after_plies(self, plies: usize) -> Self {
        if plies.is_multiple_of(2) { self } else { !self }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}
