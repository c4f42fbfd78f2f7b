//! What each ply of the current line leaves for the plies around it.

use arrayvec::ArrayVec;

use super::ordering::{Context, Contexts, Quiet};
use super::{MAX_PLY, Score};
use crate::board::Move;

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The static evaluation; `None` in check.
    pub(super) eval: Option<Score>,
    /// The move being searched; `None` for a pass.
    pub(super) played: Option<Move>,
    /// That move, if it is quiet.
    pub(super) quiet: Option<Quiet>,
    /// That move, as a key to the history of its replies.
    pub(super) context: Context,
    /// How many plies shallower that move is being searched.
    pub(super) reduction: i32,
    /// How many moves were tried before it.
    pub(super) moves_before: u32,
    /// How many nodes at this ply have failed high under the same grandparent.
    pub(super) cutoffs: u32,
}

/// Frames before the root and after the last ply, so that looking around needs no test.
const MARGIN: usize = 8;

pub(super) struct Stack {
    frames: [Frame; MAX_PLY + 2 * MARGIN],
    lines: [ArrayVec<Move, MAX_PLY>; MAX_PLY + 2],
}

impl Stack {
    pub(super) fn new() -> Self {
        Self { frames: [Frame::default(); _], lines: std::array::from_fn(|_| ArrayVec::new()) }
    }

    pub(super) fn reset(&mut self) {
        self.frames.fill(Frame::default());
    }

    #[inline(always)]
    pub(super) fn at(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[MARGIN + ply]
    }

    #[inline(always)]
    pub(super) fn before(&self, ply: usize, plies: usize) -> &Frame {
        &self.frames[MARGIN + ply - plies]
    }

    /// The earlier moves that a move at `ply` is rated as a sequel to; `back` shifts it up the line.
    #[inline(always)]
    pub(super) fn contexts(&self, ply: usize, back: usize) -> Contexts {
        [1, 2, 4].map(|plies| self.before(ply, back + plies).context)
    }

    /// The best line found from `ply`.
    pub(super) fn line(&self, ply: usize) -> &[Move] {
        &self.lines[ply]
    }

    #[inline(always)]
    pub(super) fn clear_line(&mut self, ply: usize) {
        self.lines[ply].clear();
    }

    /// Makes `mv`, and the line found after it, the best line from `ply`.
    pub(super) fn adopt_line(&mut self, ply: usize, mv: Move) {
        let (line, deeper) = self.lines[ply..].split_first_mut().expect("the ply is in range");
        line.clear();
        line.push(mv);
        line.extend(deeper[0].iter().copied());
    }
}
