//! What the policy sees of a position, of a piece in it, and of that piece's move.

use super::LastMove;
use super::group::{Group, OFFSETS, PIECES, piece_number};
use crate::board::{
    Bitboard, Color, Kind, Major, Masks, Move, Movement, Origin, Position, Square, Threats, attacks,
};

/// A square's place on a board of 17 by 17, where a difference of places is an offset.
static PLACES: [[u8; Square::COUNT]; 2] = {
    let (mut places, mut index) = ([[0; Square::COUNT]; 2], 0);
    while index < Square::COUNT {
        let place = (index / 9 * 17 + index % 9) as u8;
        (places[0][index], places[1][Square::COUNT - 1 - index]) = (place, place);
        index += 1;
    }
    places
};

/// A position as its side to move sees it. "We" are that side.
pub(crate) struct Features<'a> {
    position: &'a Position,
    us: Color,
    our_king: Square,
    their_king: Square,
    last_square: Option<Square>,
    /// Their pieces above a pawn.
    worth_forking: Bitboard,
    /// What they attack, once and twice.
    defended: [Bitboard; 2],
    control: Masks,
    lines: Masks,
    targets: Masks,
    cover: Masks,
    pub(crate) of_position: [usize; 6],
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub(crate) fn new(threats: &Threats<'a>, last_move: Option<LastMove>) -> Self {
        let view = View::new(threats);
        Self {
            position: view.position,
            us: view.us,
            our_king: view.position.king_or_home(view.us),
            their_king: view.position.king_or_home(!view.us),
            last_square: last_move.map(|it| it.to),
            worth_forking: view.position.pieces_of(!view.us) - view.pawns,
            defended: [threats.of(!view.us).all(), threats.of(!view.us).all_twice()],
            control: view.control(),
            lines: view.lines(),
            targets: view.targets(),
            cover: view.cover(),
            of_position: view.position_features(last_move),
        }
    }

    /// Those that all moves share which have the origin of `mv` and land a `kind`.
    #[inline(always)]
    pub(crate) fn of_piece(&self, kind: Kind, mv: Move) -> [usize; 4] {
        let (origin, control, attacked) = match mv.origin() {
            Origin::Board(from) => (
                from.seen_by(self.us).index(),
                self.control.holding(from),
                attacks::of(self.us, self.position.kind_on(from), from, self.position.occupied()),
            ),
            Origin::Hand(_) => (Square::COUNT, 0, Bitboard::EMPTY),
        };
        [
            Group::Origin.at(piece_number(kind, mv) * (Square::COUNT + 1) + origin),
            Group::OriginControl.at(control),
            Group::OriginTargets.at(self.targets.meeting(attacked)),
            Group::OriginCover.at(self.cover.meeting(attacked)),
        ]
    }

    /// Those of the `kind` that `mv` lands on `to`.
    #[inline(always)]
    pub(crate) fn of_move(&self, kind: Kind, mv: Move, to: Square) -> [usize; 8] {
        let attacked = attacks::of(self.us, kind, to, self.position.occupied());
        let forks = (attacked & self.worth_forking).has_several();
        [
            Group::Destination
                .at(piece_number(kind, mv) * Square::COUNT + to.seen_by(self.us).index()),
            Group::ByOurKing.at(self.offset(self.our_king, to)),
            Group::ByTheirKing.at(self.offset(self.their_king, to)),
            Group::ByLastMove.at(self.last_square.map_or(OFFSETS, |last| self.offset(last, to))),
            Group::Control.at(self.control.holding(to)),
            Group::Lines.at(self.lines.holding(to)),
            Group::Targets.at(2 * usize::from(self.targets.meeting(attacked)) + usize::from(forks)),
            Group::Cover.at(self.cover.meeting(attacked)),
        ]
    }

    /// The one more that a capture has: who takes what, and how often that is defended.
    #[inline(always)]
    pub(crate) fn of_capture(&self, kind: Kind, mv: Move) -> [usize; 1] {
        let defenders: usize = self.defended.iter().map(|it| usize::from(it.has(mv.to()))).sum();
        let victim = self.position.kind_on(mv.to()) as usize;
        [Group::Victim.at((victim * PIECES + piece_number(kind, mv)) * 3 + defenders)]
    }

    #[inline(always)]
    fn offset(&self, from: Square, to: Square) -> usize {
        let places = &PLACES[self.us];
        OFFSETS / 2 + usize::from(places[to]) - usize::from(places[from])
    }
}

/// The sets of squares that the features are made from.
struct View<'a, 'b> {
    threats: &'b Threats<'a>,
    position: &'a Position,
    us: Color,
    pawns: Bitboard,
    majors: Bitboard,
    /// Our pieces that they could win.
    hanging: Bitboard,
    /// Their pieces between a pawn and the king.
    prey: Bitboard,
}

#[inline(always)]
fn count(squares: Bitboard, most: usize) -> usize {
    (squares.len() as usize).min(most)
}

impl<'a, 'b> View<'a, 'b> {
    #[inline(always)]
    fn new(threats: &'b Threats<'a>) -> Self {
        let (position, us) = (threats.position, threats.position.side_to_move());
        let (pawns, majors) = (position.with_movement(Movement::Pawn), position.majors());
        let (hanging, prey) =
            (threats.hanging(us), position.pieces_of(!us) - pawns - position.kings());
        Self { threats, position, us, pawns, majors, hanging, prey }
    }

    #[inline(always)]
    fn position_features(&self, last_move: Option<LastMove>) -> [usize; 6] {
        let last_move = last_move.and_then(|last| {
            Some(
                1 + 2 * self.position.piece_at(last.to)?.kind() as usize
                    + usize::from(last.captured),
            )
        });
        [
            Group::OurHand.at(self.position.hand(self.us).kinds_as_bits()),
            Group::TheirHand.at(self.position.hand(!self.us).kinds_as_bits()),
            Group::OurKing.at(self.king_danger(self.us)),
            Group::TheirKing.at(self.king_danger(!self.us)),
            Group::Hanging.at(self.hanging_pieces()),
            Group::LastMove.at(2 * last_move.unwrap_or(0) + usize::from(self.position.in_check())),
        ]
    }

    /// The squares beside a king that are attacked, those that it alone defends, and its flights.
    #[inline(always)]
    fn king_danger(&self, color: Color) -> usize {
        let (own, enemy) = (self.threats.of(color), self.threats.of(!color));
        let attacked = own.by_king & enemy.once;
        let flights = own.by_king - self.position.pieces_of(color) - enemy.all();
        (count(attacked, 3) * 4 + count(attacked - own.once, 3)) * 4 + count(flights, 3)
    }

    /// What we attack that is worth taking, and what hangs of ours: majors, small pieces and pawns.
    #[inline(always)]
    fn hanging_pieces(&self) -> usize {
        let worthwhile = self.majors | (self.prey - self.threats.of(!self.us).all());
        let theirs = count(self.prey & worthwhile & self.threats.of(self.us).once, 2);
        let small = count(self.hanging - self.majors - self.pawns, 2);
        ((theirs * 2 + count(self.hanging & self.majors, 1)) * 3 + small) * 2
            + count(self.hanging & self.pawns, 1)
    }

    #[inline(always)]
    fn attacked_by_majors(&self, color: Color) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for &Major { piece, attacks } in self.threats.majors() {
            attacked |= attacks.only_if(piece.is_some_and(|it| it.color() == color));
        }
        attacked
    }

    /// Who attacks a square.
    #[inline(always)]
    fn control(&self) -> Masks {
        let (ours, theirs) = (self.threats.of(self.us), self.threats.of(!self.us));
        Masks::new([
            ours.once,
            ours.twice,
            ours.by_pawns,
            theirs.once,
            theirs.twice,
            theirs.by_pawns,
            theirs.by_minors,
            self.attacked_by_majors(!self.us),
        ])
    }

    /// The lines and files that a square is on.
    #[inline(always)]
    fn lines(&self) -> Masks {
        let (position, us, occupied) = (self.position, self.us, self.position.occupied());
        let (our_pawns, their_pawns) =
            (self.pawns & position.pieces_of(us), self.pawns & position.pieces_of(!us));
        let on_files =
            position.with_movement(Movement::Lance) | position.with_movement(Movement::Rook);
        Masks::new([
            self.interpositions(),
            self.attacked_by_majors(us),
            (on_files & position.pieces_of(us)).lance_attacks(us, occupied - our_pawns),
            self.in_line_with(self.position.king_or_home(us)),
            self.in_line_with(self.position.king_or_home(!us)),
            our_pawns.files(),
            their_pawns.files(),
            self.threats.of(!us).by_pawns.advanced(!us),
        ])
    }

    #[inline(always)]
    fn in_line_with(&self, square: Square) -> Bitboard {
        let occupied = self.position.occupied();
        attacks::bishop(square, occupied) | attacks::rook(square, occupied)
    }

    /// Where a piece would shield a hanging one, or a square beside our king, from a major.
    #[inline(always)]
    fn interpositions(&self) -> Bitboard {
        let (position, them) = (self.position, !self.us);
        let exposed = self.hanging | self.threats.of(self.us).by_king;
        let mut squares = Bitboard::EMPTY;
        for from in self.majors & position.pieces_of(them) {
            for to in attacks::of(them, position.kind_on(from), from, position.occupied()) & exposed
            {
                squares |= attacks::between(from, to);
            }
        }
        squares
    }

    /// Their pieces, by what there is in attacking them.
    #[inline(always)]
    fn targets(&self) -> Masks {
        let (position, them) = (self.position, !self.us);
        let (ours, theirs) = (self.threats.of(self.us), self.threats.of(them));
        let moving_as = |movement| position.with_movement(movement);
        Masks::new([
            Bitboard::of(self.position.king_or_home(them)),
            self.prey & moving_as(Movement::Rook),
            self.prey & moving_as(Movement::Bishop),
            self.prey & (moving_as(Movement::Gold) | moving_as(Movement::Silver)),
            self.prey & (moving_as(Movement::Knight) | moving_as(Movement::Lance)),
            self.prey - theirs.all(),
            (self.pawns & position.pieces_of(them)) - theirs.all(),
            (position.pieces_of(them) & ours.once) - theirs.all_twice(),
        ])
    }

    /// The other squares that are worth attacking or defending.
    #[inline(always)]
    fn cover(&self) -> Masks {
        let (ours, theirs) = (self.threats.of(self.us), self.threats.of(!self.us));
        let pieces = self.position.pieces_of(self.us);
        Masks::new([
            theirs.by_king,
            theirs.by_king & ours.once,
            theirs.by_king - theirs.once,
            Bitboard::zone(self.us) - theirs.all() - pieces,
            ours.by_king,
            ours.by_king & theirs.once,
            pieces & theirs.all(),
            self.hanging,
        ])
    }
}
