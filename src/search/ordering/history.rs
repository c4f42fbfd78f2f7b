//! The history heuristics: how well each move has done elsewhere in the tree.

use bytemuck::Zeroable;

use crate::board::{Color, Kind, Move, Origin, Position, Square};

/// A running average of success, which moves less the nearer it is to its bounds (history gravity).
#[derive(Clone, Copy, Zeroable)]
pub(in crate::search) struct HistoryEntry(i16);

impl HistoryEntry {
    const MAX: i32 = 1 << 14;

    #[inline(always)]
    pub(in crate::search) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(in crate::search) fn update(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / Self::MAX) as i16;
    }
}

/// Pieces that move alike share their history; drops of the seven kinds in hand have their own.
const PIECES: usize = 10;
const PIECES_AND_DROPS: usize = PIECES + 7;

#[inline(always)]
fn piece_index(kind: Kind, is_drop: bool) -> usize {
    const INDEX: [u8; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
    usize::from(INDEX[kind as usize]) + if is_drop { PIECES } else { 0 }
}

/// An earlier move's piece and destination, as an index into the continuation history. The default
/// is no move.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::search) struct ContinuationKey(u16);

/// The moves one, two and four plies back.
pub(in crate::search) type ContinuationKeys = [ContinuationKey; 3];

impl ContinuationKey {
    const COUNT: usize = 1 + 2 * PIECES * Square::COUNT;

    #[inline(always)]
    pub(in crate::search) fn of(position: &Position, mv: Move) -> Self {
        let piece =
            2 * piece_index(position.kind_after(mv), false) + position.side_to_move() as usize;
        Self((1 + piece * Square::COUNT + mv.to().index()) as u16)
    }
}

/// A move that captures nothing, with what is needed to update its history away from its position.
#[derive(Clone, Copy)]
pub(in crate::search) struct Quiet {
    mv: Move,
    side: Color,
    piece: u8,
}

impl Quiet {
    #[inline(always)]
    pub(in crate::search) fn new(position: &Position, mv: Move) -> Self {
        let piece = piece_index(position.kind_after(mv), matches!(mv.origin(), Origin::Hand(_)));
        Self { mv, side: position.side_to_move(), piece: piece as u8 }
    }
}

type BySquare = [HistoryEntry; Square::COUNT];

#[derive(Zeroable)]
pub(in crate::search) struct MoveHistory {
    /// Butterfly history: by side, origin and destination.
    butterfly: [[HistoryEntry; Move::INDICES]; 2],
    /// Continuation history: by an earlier move, then side, piece and destination.
    continuation: [[[BySquare; PIECES_AND_DROPS]; 2]; ContinuationKey::COUNT],
    /// Capture history: by side, attacker, victim and square.
    capture: [[[BySquare; PIECES]; PIECES]; 2],
}

/// The histories of one piece's quiet moves, looked up once for all its destinations.
pub(super) struct QuietHistory<'a> {
    butterfly: &'a [HistoryEntry; Move::INDICES],
    continuation: [&'a BySquare; 3],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub(super) fn score(&self, mv: Move, to: Square) -> i32 {
        let [one_ply, two_ply, four_ply] = self.continuation;
        let continuation = one_ply[to].get() + two_ply[to].get() + four_ply[to].get() / 2;
        self.butterfly[mv.index()].get() + continuation
    }
}

impl MoveHistory {
    #[inline(always)]
    pub(super) fn of_piece(
        &self,
        keys: &ContinuationKeys,
        side: Color,
        kind: Kind,
        is_drop: bool,
    ) -> QuietHistory<'_> {
        let piece = piece_index(kind, is_drop);
        let [one, two, four] = keys.map(|key| &self.continuation[usize::from(key.0)]);
        let continuation = [&one[side][piece], &two[side][piece], &four[side][piece]];
        QuietHistory { butterfly: &self.butterfly[side], continuation }
    }

    #[inline(always)]
    pub(in crate::search) fn quiet(
        &self,
        keys: &ContinuationKeys,
        position: &Position,
        mv: Move,
    ) -> i32 {
        let is_drop = matches!(mv.origin(), Origin::Hand(_));
        let (side, kind) = (position.side_to_move(), position.kind_after(mv));
        self.of_piece(keys, side, kind, is_drop).score(mv, mv.to())
    }

    #[inline(always)]
    pub(in crate::search) fn update_quiet(
        &mut self,
        keys: &ContinuationKeys,
        quiet: Quiet,
        bonus: i32,
    ) {
        self.update_butterfly(quiet, bonus);
        for &key in keys {
            if key != ContinuationKey::default() {
                let by_piece = &mut self.continuation[usize::from(key.0)][quiet.side];
                by_piece[usize::from(quiet.piece)][quiet.mv.to()].update(bonus);
            }
        }
    }

    #[inline(always)]
    pub(in crate::search) fn update_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        self.butterfly[quiet.side][quiet.mv.index()].update(bonus);
    }

    #[inline(always)]
    pub(in crate::search) fn capture(&self, position: &Position, mv: Move) -> i32 {
        let (attacker, victim) = attacker_and_victim(position, mv);
        self.capture[position.side_to_move()][attacker][victim][mv.to()].get()
    }

    #[inline(always)]
    pub(in crate::search) fn update_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (attacker, victim) = attacker_and_victim(position, mv);
        self.capture[position.side_to_move()][attacker][victim][mv.to()].update(bonus);
    }
}

#[inline(always)]
fn attacker_and_victim(position: &Position, mv: Move) -> (usize, usize) {
    (piece_index(position.kind_after(mv), false), piece_index(position.kind_on(mv.to()), false))
}
