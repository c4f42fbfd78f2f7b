//! King safety: who stands near the king, who bears on it, and what checks are coming.

use super::group::{Group, MOST_SQUARES, ZONE_SQUARES};
use super::{Side, any, count, times_in};
use crate::board::{Bitboard, Color, Kind, Movement, Piece, Square, attacks};
use crate::nnue::features::bona_piece::kind_group;

/// How far the first square of the king zone lies before the king.
const ZONE_CORNER: usize = 2 * 9 + 3;

/// By distance from that corner: a square's number in the zone.
static ZONE_PLACES: [u8; 64] = {
    let (mut places, mut place) = ([0; 64], 0);
    while place < ZONE_SQUARES {
        places[place / 6 * 9 + place % 6] = place as u8;
        place += 1;
    }
    places
};

/// By perspective and piece: its kind and whether it is the opponent's, as one number.
static PLANES: [[u8; Piece::SLOTS]; 2] = {
    let (mut planes, mut index) = ([[0; Piece::SLOTS]; 2], 0);
    while index < 2 * Kind::COUNT {
        let (kind, owner) = (Kind::ALL[index / 2], index % 2);
        let slot = Piece::new(Color::ALL[owner], kind).index();
        planes[owner][slot] = 2 * kind_group(kind) as u8;
        planes[1 - owner][slot] = 2 * kind_group(kind) as u8 + 1;
        index += 1;
    }
    planes
};

impl<V: FnMut(usize)> Side<'_, V> {
    #[inline(always)]
    pub(super) fn king_features(&mut self) {
        self.ring_squares();
        self.pressure();
        self.small_checks();
        self.zone_pieces();
        self.outer_squares();
        self.pins();
    }

    #[inline(always)]
    fn place_in_zone(&self, square: Square) -> usize {
        ZONE_PLACES[(self.number_of(square) + ZONE_CORNER - self.number_of(self.king)) % 64].into()
    }

    #[inline(always)]
    fn plane_of(&self, square: Square) -> usize {
        self.position.piece_at(square).map_or(0, |piece| PLANES[self.us][piece.index()].into())
    }

    /// Who stands on each square beside the king, and how many attack and defend it.
    #[inline(always)]
    fn ring_squares(&mut self) {
        let terms = [
            (self.ring, 1),
            (self.our_pieces(), 9),
            (self.their_pieces(), 18),
            (self.theirs.once, 3),
            (self.theirs.twice, 3),
            (self.ours.once, 1),
            (self.ours.twice, 1),
        ];
        // The eight states are summed at once, a byte each.
        let mut states = 0u64;
        for (squares, worth) in terms {
            states += worth * (squares & self.ring).ring_as_bytes(self.king);
        }
        let states = if self.us == Color::Black { states } else { states.swap_bytes() };
        // A mirror swaps the three squares on one side with the three on the other.
        let mirrored = states << 40 | states & 0xffff << 24 | states >> 40;
        let states = if self.is_mirrored { mirrored } else { states };
        for (direction, state) in states.to_le_bytes().into_iter().enumerate() {
            self.add(Group::Ring, direction * (Group::Ring.len() / 8) + usize::from(state));
        }
    }

    /// How much of the zone they attack and outnumber us on. The king's flights, and the squares
    /// that it alone defends, matter more with each piece above a pawn that they hold.
    #[inline(always)]
    fn pressure(&mut self) {
        let (ours, theirs, hand) = (self.ours, self.theirs, self.position.hand(!self.us));
        let lost = (theirs.once - ours.once) | (theirs.twice - ours.twice);
        self.add(Group::ZoneAttacks, count(theirs.once & self.zone, MOST_SQUARES));
        self.add(Group::ZoneLost, count(lost & self.zone, MOST_SQUARES));

        let held = hand.above_pawns() as usize;
        let flights = count(self.ring - self.our_pieces() - theirs.all(), 7);
        self.add(Group::Flights, flights * 5 + held.min(4));
        let invaders = count(self.zone & self.their_pieces(), 3);
        self.add(
            Group::Breach,
            (count((self.ring & theirs.once) - ours.once, 3) * 4 + invaders) * 4 + held.min(3),
        );
    }

    /// Where a piece of theirs could move and not be taken.
    #[inline(always)]
    pub(super) fn safe_to_enter(&self) -> Bitboard {
        Bitboard::ALL - self.ours.once - (self.ring - self.theirs.twice)
    }

    /// The squares where their small pieces could check as golds, those of them that are safe, and
    /// whether a knight has no check, a check or a safe one.
    #[inline(always)]
    fn small_checks(&mut self) {
        let (them, safe) = (!self.us, self.safe_to_enter());
        let as_golds = (self.theirs.by_minors & self.checking.of(Kind::Gold)) - self.their_pieces();
        let knights = self.position.with_movement(Movement::Knight) & self.their_pieces();
        let [left, right] = knights.advanced(them).advanced(them).sideways();
        let jumps = ((left | right) & self.checking.of(Kind::Knight)) - self.their_pieces();
        let by_golds = count(as_golds, 2) * 3 + count(as_golds & safe, 2);
        self.add(Group::SmallChecks, by_golds * 3 + any(jumps) + any(jumps & safe));
    }

    /// Castles and attacks look the same wherever the king stands.
    #[inline(always)]
    fn zone_pieces(&mut self) {
        for square in self.zone & self.position.occupied() {
            self.add(
                Group::ZonePiece,
                self.plane_of(square) * ZONE_SQUARES + self.place_in_zone(square),
            );
        }
    }

    /// Like the ring's, for those other squares of the zone that they attack.
    #[inline(always)]
    fn outer_squares(&mut self) {
        for square in (self.zone - self.ring) & self.theirs.once {
            let attackers = self.place_in_zone(square) * 2 + times_in(square, [self.theirs.twice]);
            let defenders = times_in(square, [self.ours.once, self.ours.twice]);
            let occupant = times_in(square, [self.position.occupied(), self.their_pieces()]);
            self.add(Group::OuterSquare, (attackers * 3 + defenders) * 3 + occupant);
        }
    }

    /// Each slider in line with the king behind one to three pieces: its direction, their number,
    /// and the one nearest to it.
    #[inline(always)]
    fn pins(&mut self) {
        for sniper in self.position.snipers(!self.us, self.king) {
            let blockers = attacks::between(self.king, sniper) & self.position.occupied();
            let number @ 1..=3 = blockers.len() as usize else { continue };
            let nearest = blockers.ends()[usize::from(sniper > self.king)];
            let (from, king) = (sniper.seen_by(self.us), self.king.seen_by(self.us));
            let direction = match from.rank() == king.rank() {
                true => 0,
                false => {
                    1 + usize::from(from.rank() > king.rank())
                        + 2 * usize::from(from.file() != king.file())
                }
            };
            self.add(
                Group::Pin,
                (direction * 3 + number - 1) * (Group::Pin.len() / 15) + self.plane_of(nearest),
            );
        }
    }
}
