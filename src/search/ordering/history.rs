//! The history heuristics: how well each move has done elsewhere in the tree.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Zeroable, write_zeroes};

use super::HistoryEntry;
use super::threat_class::ThreatClass;
use crate::board::{Color, HASH_MULTIPLIER, Kind, Move, Movement, Position, Square, Threats};
use crate::search::params;

/// Pieces that move alike share their history; drops of the seven kinds in hand have their own.
const PIECES: usize = 10;
const PIECES_AND_DROPS: usize = PIECES + 7;

#[inline(always)]
fn piece_index(kind: Kind, is_drop: bool) -> usize {
    const INDEX: [u8; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
    usize::from(INDEX[kind as usize]) + if is_drop { PIECES } else { 0 }
}

/// A circumstance that has a history of its own, by piece and destination. The default is none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::search) struct HistoryRow(u16);

/// The continuation histories of the moves one, two and four plies back, then pawn and low-ply history.
pub(in crate::search) type HistoryRows = [HistoryRow; ROWS];
const ROWS: usize = 5;

impl HistoryRow {
    const PAWN_BITS: u32 = 8;
    const LOW_PLIES: usize = 4;
    const FIRST_PAWN: usize = 1 + 4 * PIECES * Square::COUNT;
    const FIRST_LOW_PLY: usize = Self::FIRST_PAWN + (1 << Self::PAWN_BITS);
    const COUNT: usize = Self::FIRST_LOW_PLY + Self::LOW_PLIES;

    /// Continuation history: for the moves that follow `mv`, apart for captures.
    #[inline(always)]
    pub(in crate::search) fn after(position: &Position, mv: Move) -> Self {
        let piece =
            2 * piece_index(position.kind_after(mv), false) + position.side_to_move() as usize;
        let piece = 2 * piece + usize::from(position.piece_at(mv.to()).is_some());
        Self((1 + piece * Square::COUNT + mv.to().index()) as u16)
    }

    /// Pawn history: for the moves made with the pawns standing so.
    #[inline(always)]
    pub(in crate::search) fn of_pawns(position: &Position) -> Self {
        let pawns = position.with_movement(Movement::Pawn).fold();
        let hash = (pawns ^ pawns >> 32).wrapping_mul(HASH_MULTIPLIER) >> (64 - Self::PAWN_BITS);
        Self(Self::FIRST_PAWN as u16 + hash as u16)
    }

    /// Low-ply history: for the moves made so near the root.
    #[inline(always)]
    pub(in crate::search) fn of_ply(ply: usize) -> Self {
        Self(if ply < Self::LOW_PLIES { (Self::FIRST_LOW_PLY + ply) as u16 } else { 0 })
    }

    #[inline(always)]
    pub(in crate::search) fn index(self) -> usize {
        self.0.into()
    }
}

/// A move that captures nothing, with what is needed to update its history away from its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) struct Quiet {
    mv: Move,
    side: Color,
    /// What lands.
    kind: Kind,
    class: ThreatClass,
}

impl Quiet {
    /// `None` for a capture.
    #[inline(always)]
    pub(in crate::search) fn new(threats: &Threats, mv: Move) -> Option<Self> {
        let position = threats.position;
        if position.piece_at(mv.to()).is_some() {
            return None;
        }
        let kind = position.kind_after(mv);
        Some(Self::of_class(position.side_to_move(), mv, kind, ThreatClass::of(threats, mv, kind)))
    }

    #[inline(always)]
    pub(super) fn of_class(side: Color, mv: Move, kind: Kind, class: ThreatClass) -> Self {
        Self { mv, side, kind, class }
    }

    #[inline(always)]
    fn piece(self) -> usize {
        piece_index(self.kind, self.mv.is_drop())
    }
}

type BySquare = [HistoryEntry; Square::COUNT];

/// The tables that each thread has to itself. They are small, and every node writes to them.
#[derive(Zeroable)]
pub(in crate::search) struct OwnHistory {
    /// Butterfly history: by side, origin and destination.
    butterfly: [[HistoryEntry; Move::INDICES]; 2],
    /// Threat history: by side, piece, threat class and destination.
    threat: [[[BySquare; ThreatClass::COUNT]; PIECES_AND_DROPS]; 2],
    /// The same for all destinations together, which is learnt sooner.
    class: [[[HistoryEntry; ThreatClass::COUNT]; PIECES_AND_DROPS]; 2],
    /// Capture history: by side, whether the victim is defended, attacker, victim and square.
    capture: [[[[BySquare; PIECES]; PIECES]; 2]; 2],
}

/// The tables that all threads share. They are large, so that one thread would be slow to learn them.
#[derive(Zeroable)]
pub(in crate::search) struct RowHistory {
    /// By [`HistoryRow`], then side, piece and destination.
    rows: [[[BySquare; PIECES_AND_DROPS]; 2]; HistoryRow::COUNT],
    /// The rows fill 19 MB, and a fast game writes to few of them.
    is_row_used: [AtomicBool; HistoryRow::COUNT],
}

/// The histories that one thread orders its moves by.
#[derive(Clone, Copy)]
pub(in crate::search) struct MoveHistory<'a> {
    pub(in crate::search) own: &'a OwnHistory,
    pub(in crate::search) shared: &'a RowHistory,
}

/// The histories of one position's quiet moves, looked up once for all of them.
pub(super) struct QuietHistory<'a> {
    butterfly: &'a [HistoryEntry; Move::INDICES],
    threat: &'a [[BySquare; ThreatClass::COUNT]; PIECES_AND_DROPS],
    class: &'a [[HistoryEntry; ThreatClass::COUNT]; PIECES_AND_DROPS],
    rows: [&'a [BySquare; PIECES_AND_DROPS]; ROWS],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub(super) fn score(&self, mv: Move, kind: Kind, class: ThreatClass) -> i32 {
        let [one, two, four, pawn, low_ply] = self.rows;
        let (piece, to) = (piece_index(kind, mv.is_drop()), mv.to());
        let sum = self.butterfly[mv.index()].get() * params::butterfly_weight()
            + self.threat[piece][class.index()][to].get() * params::threat_weight()
            + self.class[piece][class.index()].get() * params::class_weight()
            + one[piece][to].get() * params::continuation_1_weight()
            + two[piece][to].get() * params::continuation_2_weight()
            + four[piece][to].get() * params::continuation_4_weight()
            + pawn[piece][to].get() * params::pawn_history_weight()
            + low_ply[piece][to].get() * params::low_ply_weight();
        sum >> 5
    }
}

impl RowHistory {
    pub(in crate::search) fn clear(&mut self) {
        for (row, is_used) in self.rows.iter_mut().zip(&mut self.is_row_used) {
            if std::mem::take(is_used.get_mut()) {
                write_zeroes(row);
            }
        }
    }

    /// Low-ply history speaks of the last root.
    pub(in crate::search) fn new_search(&mut self) {
        bytemuck::fill_zeroes(&mut self.rows[HistoryRow::FIRST_LOW_PLY..]);
    }

    #[inline(always)]
    fn update(&self, row: HistoryRow, quiet: Quiet, bonus: i32) {
        self.rows[row.index()][quiet.side][quiet.piece()][quiet.mv.to()].update(bonus);
        // A write would take the flags out of every other processor's cache.
        if !self.is_row_used[row.index()].load(Relaxed) {
            self.is_row_used[row.index()].store(true, Relaxed);
        }
    }
}

impl MoveHistory<'_> {
    #[inline(always)]
    pub(super) fn of_quiets(&self, rows: &HistoryRows, side: Color) -> QuietHistory<'_> {
        let mut by_piece = [&self.shared.rows[0][0]; ROWS];
        for (by_piece, row) in by_piece.iter_mut().zip(rows) {
            *by_piece = &self.shared.rows[row.index()][side];
        }
        QuietHistory {
            butterfly: &self.own.butterfly[side],
            threat: &self.own.threat[side],
            class: &self.own.class[side],
            rows: by_piece,
        }
    }

    #[inline(always)]
    pub(in crate::search) fn quiet(&self, rows: &HistoryRows, quiet: Quiet) -> i32 {
        self.of_quiets(rows, quiet.side).score(quiet.mv, quiet.kind, quiet.class)
    }

    #[inline(always)]
    pub(in crate::search) fn update_quiet(&self, rows: &HistoryRows, quiet: Quiet, bonus: i32) {
        let (Quiet { mv, side, class, .. }, piece) = (quiet, quiet.piece());
        self.own.butterfly[side][mv.index()].update(bonus * params::butterfly_rate() / 32);
        self.own.threat[side][piece][class.index()][mv.to()]
            .update(bonus * params::threat_rate() / 32);
        self.own.class[side][piece][class.index()].update(bonus / 4);
        for &row in rows {
            if row != HistoryRow::default() {
                self.shared.update(row, quiet, bonus);
            }
        }
    }

    /// For what is known of a move apart from the moves before it.
    #[inline(always)]
    pub(in crate::search) fn update_main(&self, quiet: Quiet, bonus: i32) {
        let (Quiet { mv, side, class, .. }, piece) = (quiet, quiet.piece());
        self.own.butterfly[side][mv.index()].update(bonus);
        self.own.threat[side][piece][class.index()][mv.to()]
            .update(bonus * params::eval_threat_rate() / 32);
    }

    #[inline(always)]
    pub(in crate::search) fn capture(&self, threats: &Threats, mv: Move) -> i32 {
        let [side, is_defended, attacker, victim] = capture_index(threats, mv);
        self.own.capture[side][is_defended][attacker][victim][mv.to()].get()
    }

    #[inline(always)]
    pub(in crate::search) fn update_capture(&self, threats: &Threats, mv: Move, bonus: i32) {
        let [side, is_defended, attacker, victim] = capture_index(threats, mv);
        self.own.capture[side][is_defended][attacker][victim][mv.to()].update(bonus);
    }
}

#[inline(always)]
fn capture_index(threats: &Threats, mv: Move) -> [usize; 4] {
    let (position, us) = (threats.position, threats.position.side_to_move());
    [
        us as usize,
        threats.of(!us).all().has(mv.to()).into(),
        piece_index(position.kind_after(mv), false),
        piece_index(position.kind_on(mv.to()), false),
    ]
}
