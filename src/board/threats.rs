//! Who attacks what in a position.

use super::attacks::{self, between, ray, reach};
use super::{Bitboard, Color, Gait, Kind, Move, Origin, Position, Square};

/// Where each kind of piece would attack a king from.
pub(crate) struct CheckingSquares([Bitboard; Kind::COUNT]);

impl CheckingSquares {
    /// For the side to move.
    #[inline(always)]
    pub(crate) fn new(position: &Position) -> Self {
        let them = !position.side_to_move();
        let Some(king) = position.king(them) else { return Self(Default::default()) };
        Self::of_king(them, king, position.occupied())
    }

    #[inline(always)]
    pub(crate) fn of_king(them: Color, king: Square, occupied: Bitboard) -> Self {
        let (bishop, rook) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let step = |gait| reach(them, gait, king);
        let (gold, ring) = (step(Gait::Gold), step(Gait::King));
        let [pawn, knight, silver] = [step(Gait::Pawn), step(Gait::Knight), step(Gait::Silver)];
        let (lance, none) = (rook & step(Gait::Lance), Bitboard::EMPTY);
        Self([
            pawn,
            lance,
            knight,
            silver,
            bishop,
            rook,
            gold,
            none,
            gold,
            gold,
            gold,
            gold,
            bishop | ring,
            rook | ring,
        ])
    }

    #[inline(always)]
    pub(crate) fn of(&self, kind: Kind) -> Bitboard {
        self.0[kind as usize]
    }
}

impl Position {
    /// The pieces of `by` that attack `square`, were the board occupied as given.
    #[inline(always)]
    pub(crate) fn attackers(&self, by: Color, square: Square, occupied: Bitboard) -> Bitboard {
        (self.steppers_onto(by, square) & self.army(by))
            | (self.sliders_onto(square, occupied) & self.army(by))
    }

    /// Both sides' lances, bishops and rooks, promoted or not, with an open line to `square`.
    #[inline(always)]
    pub(crate) fn sliders_onto(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let rooks = self.with_gait(Gait::Rook);
        let facing = (reach(Color::White, Gait::Lance, square) & self.army(Color::Black))
            | (reach(Color::Black, Gait::Lance, square) & self.army(Color::White));
        let on_file = rooks | (facing & self.with_gait(Gait::Lance));
        (attacks::along_file(square, occupied) & on_file)
            | (attacks::along_rank(square, occupied) & rooks)
            | (attacks::bishop(square, occupied) & self.with_gait(Gait::Bishop))
    }

    /// The pieces that would step or jump onto `square` if they belonged to `by`.
    #[inline(always)]
    pub(crate) fn steppers_onto(&self, by: Color, square: Square) -> Bitboard {
        self.aiming(by, Gait::Pawn, square)
            | self.aiming(by, Gait::Knight, square)
            | self.aiming(by, Gait::Silver, square)
            | self.aiming(by, Gait::Gold, square)
            | self.aiming(by, Gait::King, square)
    }

    /// The sliders of `by` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, by: Color, square: Square) -> Bitboard {
        let sliders = self.aiming(by, Gait::Lance, square)
            | self.aiming(by, Gait::Bishop, square)
            | self.aiming(by, Gait::Rook, square);
        sliders & self.army(by)
    }

    /// An attack is its own mirror image: look outward from the target as the other colour.
    #[inline(always)]
    fn aiming(&self, by: Color, gait: Gait, square: Square) -> Bitboard {
        reach(!by, gait, square) & self.with_gait(gait)
    }

    /// The squares next to the enemy `king` that `by` attacks, seeing through that king.
    #[inline(always)]
    pub(crate) fn guarded_around(&self, king: Square, by: Color) -> Bitboard {
        let (army, ring) = (self.army(by), attacks::ring(king));
        let occupied = self.occupied() - Bitboard::of(king);
        let pawns = self.with_gait(Gait::Pawn) & army;
        let mut guarded = pawns.advanced(by);
        for from in (army - pawns) & attacks::neighbourhood(by, king) {
            guarded |= attacks::steps(by, self.kind_on(from), from);
        }
        for from in self.with_gait(Gait::Lance) & army & attacks::bearing_on_ring(Gait::Lance, king)
        {
            guarded |= attacks::lance(by, from, occupied);
        }
        for from in
            self.with_gait(Gait::Bishop) & army & attacks::bearing_on_ring(Gait::Bishop, king)
        {
            guarded |= attacks::bishop(from, occupied);
        }
        for from in self.with_gait(Gait::Rook) & army & attacks::bearing_on_ring(Gait::Rook, king) {
            guarded |= attacks::rook(from, occupied);
        }
        guarded & ring
    }

    /// Whether the legal move `mv` checks the opponent.
    #[inline(always)]
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
        let (us, to) = (self.side_to_move(), mv.to());
        let Some(king) = self.king(!us) else { return false };
        let vacated = match mv.origin() {
            Origin::Board(from) if self.uncovers_check(from, to, king) => return true,
            Origin::Board(from) => Bitboard::of(from),
            Origin::Hand(_) => Bitboard::EMPTY,
        };
        attacks::unblocked(!us, self.landing_kind(mv), king).has(to)
            && !between(king, to).intersects(self.occupied() - vacated)
    }

    /// Whether one of the mover's pieces alone stands between its slider and the enemy king.
    #[inline(always)]
    pub(super) fn may_uncover_check(&self) -> bool {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return false };
        self.snipers(us, king).into_iter().any(|sniper| {
            let shields = between(king, sniper) & self.occupied();
            !shields.has_several() && shields.intersects(self.army(us))
        })
    }

    #[inline(always)]
    fn uncovers_check(&self, from: Square, to: Square, king: Square) -> bool {
        let (line, vacated) = (ray(king, from), Bitboard::of(from));
        let behind = (self.snipers(self.side_to_move(), king) & line) - vacated;
        !behind.is_empty()
            && !line.has(to)
            && self.sliders_onto(king, self.occupied() - vacated).intersects(behind)
    }

    #[inline(always)]
    pub(super) fn find_checkers_and_pinned(&self) -> (Bitboard, Bitboard) {
        let us = self.side_to_move();
        let Some(king) = self.king(us) else { return Default::default() };
        let mut checkers = self.steppers_onto(!us, king) & self.army(!us);
        let mut pinned = Bitboard::EMPTY;
        for sniper in self.snipers(!us, king) {
            let shields = between(king, sniper) & self.occupied();
            if shields.is_empty() {
                checkers |= Bitboard::of(sniper);
            } else if !shields.has_several() {
                pinned |= shields;
            }
        }
        (checkers, pinned & self.army(us))
    }
}
