//! The search stack: what each ply of the current line leaves for the plies around it.

use arrayvec::ArrayVec;

use super::ordering::{HistoryRow, HistoryRows, Quiet, ScoredMoves};
use super::policy::LastMove;
use super::{MAX_PLY, Score};
use crate::board::{Hand, Move};

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// `None` in check.
    pub(super) static_eval: Option<Score>,
    /// The move being searched; `None` for a null move.
    pub(super) played: Option<Move>,
    /// Whether that move captures.
    pub(super) captures: bool,
    /// That move, if it is quiet.
    pub(super) quiet: Option<Quiet>,
    /// The continuation history of that move.
    pub(super) continuation: HistoryRow,
    /// The pawn history of the position that it is played in.
    pub(super) pawns: HistoryRow,
    /// The board key of that position.
    pub(super) board_key: u64,
    /// The mover's hand in it.
    pub(super) hand: Hand,
    /// Whether that position is or ever was on the principal variation.
    pub(super) tt_pv: bool,
    /// How many plies shallower that move is being searched.
    pub(super) reduction: i32,
    /// How many moves were tried before it.
    pub(super) moves_before: u32,
    /// How many nodes at this ply have failed high under the same grandparent.
    pub(super) cutoffs: u32,
}

/// Frames before the root and after the last ply, so that looking around needs no test.
const MARGIN: usize = 12;

pub(super) struct Stack {
    frames: [Frame; MAX_PLY + 2 * MARGIN],
    /// The triangular PV table.
    pvs: Box<[ArrayVec<Move, MAX_PLY>]>,
    /// The moves of each ply, which would fill the thread's own stack.
    pub(super) lists: Box<[ScoredMoves]>,
}

impl Stack {
    pub(super) fn new() -> Self {
        Self {
            frames: [Frame::default(); _],
            pvs: vec![ArrayVec::new(); MAX_PLY + 2].into(),
            lists: vec![ScoredMoves::default(); MAX_PLY + 1].into(),
        }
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

    /// The histories that bear on a move at `ply`.
    #[inline(always)]
    pub(super) fn history_rows(&self, ply: usize) -> HistoryRows {
        let after = |plies| self.before(ply, plies).continuation;
        [after(1), after(2), after(4), self.before(ply, 0).pawns, HistoryRow::of_ply(ply)]
    }

    /// The move that led to `ply`.
    #[inline(always)]
    pub(super) fn last_move(&self, ply: usize) -> Option<LastMove> {
        let last = self.before(ply, 1);
        last.played.map(|mv| LastMove { to: mv.to(), captured: last.captures })
    }

    /// The PV from `ply`.
    pub(super) fn pv(&self, ply: usize) -> &[Move] {
        &self.pvs[ply]
    }

    #[inline(always)]
    pub(super) fn clear_pv(&mut self, ply: usize) {
        self.pvs[ply].clear();
    }

    /// Makes `mv`, and the PV found after it, the PV from `ply`.
    pub(super) fn update_pv(&mut self, ply: usize, mv: Move) {
        let (pv, deeper) = self.pvs[ply..].split_first_mut().expect("the ply is in range");
        pv.clear();
        pv.push(mv);
        pv.extend(deeper[0].iter().copied());
    }
}
