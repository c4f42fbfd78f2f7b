//! What the pieces in hand threaten.

use super::group::{Group, MOST_SQUARES};
use super::{Side, any, count, times_in};
use crate::board::{Bitboard, Kind, Movement, attacks};
use crate::nnue::features::bona_piece::kind_group;

impl<V: FnMut(usize)> Side<'_, V> {
    #[inline(always)]
    pub(super) fn drop_features(&mut self) {
        let empty = Bitboard::ALL - self.position.occupied();
        let safe = empty - self.ours.once - (self.ring - self.theirs.once);
        let pawns = self.position.with_movement(Movement::Pawn);
        let pawn_files =
            [(pawns & self.our_pieces()).files(), (pawns & self.their_pieces()).files()];
        self.add(
            Group::Holes,
            count((Bitboard::zone(!self.us) & empty) - self.guarded(), MOST_SQUARES),
        );
        self.drop_checks(empty, safe, empty - pawn_files[1]);
        self.open_files(pawn_files);
        self.pawn_drops(empty - pawn_files[1]);
        self.forks(safe);
    }

    /// A bit for each kind that they could drop with check where we cannot take it; and one for each
    /// check that is worth a sacrifice, by a pawn or knight or with as much support as we have.
    #[inline(always)]
    fn drop_checks(&mut self, empty: Bitboard, safe: Bitboard, for_pawns: Bitboard) {
        use Kind::{Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
        let even = (empty & self.theirs.once) - self.ours.twice;
        let drops = [
            (Lance, safe),
            (Knight, safe),
            (Silver, safe),
            (Gold, safe),
            (Bishop, safe),
            (Rook, safe),
        ];
        self.add(Group::SafeDropChecks, self.checks_among(drops));
        let drops = [
            (Pawn, for_pawns),
            (Knight, empty),
            (Silver, even),
            (Gold, even),
            (Bishop, even),
            (Rook, even),
        ];
        self.add(Group::DropChecks, self.checks_among(drops));
    }

    #[inline(always)]
    fn checks_among(&self, drops: [(Kind, Bitboard); 6]) -> usize {
        let (hand, mut bits) = (self.position.hand(!self.us), 0);
        for (kind, squares) in drops {
            bits = 2 * bits + (any(self.checking.of(kind) & squares) & usize::from(hand.has(kind)));
        }
        bits
    }

    /// The files that we could drop a pawn on. Then those without a pawn, ours and theirs, at the
    /// king and on either side of it, with the pawns that they hold.
    #[inline(always)]
    fn open_files(&mut self, [ours, theirs]: [Bitboard; 2]) {
        let [we_hold, they_hold] =
            [self.us, !self.us].map(|it| self.position.hand(it).count(Kind::Pawn) as usize);
        self.add(Group::OpenFiles, (9 - ours.len() as usize / 9) * 2 + we_hold.min(1));
        let king = Bitboard::of(self.king);
        let [left, right] = king.sideways();
        let at_king = any(king - ours) * 2 + any(king - theirs);
        let beside = count((left | right) - ours, 2) * 3 + count((left | right) - theirs, 2);
        self.add(Group::KingFiles, (at_king * 9 + beside) * 3 + they_hold.min(2));
    }

    /// The unguarded squares of our half where a pawn could dangle (tarefu), and each piece above a
    /// pawn that one could strike (tataki), by whether that square is guarded twice, and supported.
    #[inline(always)]
    fn pawn_drops(&mut self, squares: Bitboard) {
        let them = !self.us;
        let squares = squares.only_if(self.position.hand(them).has(Kind::Pawn));
        self.add(
            Group::DanglingPawns,
            count((squares & Bitboard::far_ranks(them, 4)) - self.guarded(), 7),
        );
        let (guarded, supported) =
            (self.guarded_twice().advanced(them), self.theirs.once.advanced(them));
        for square in (squares.advanced(them) & self.our_pieces())
            - self.position.with_movement(Movement::Pawn)
        {
            let kind = kind_group(self.position.kind_on(square));
            self.add(
                Group::PawnOnHead,
                (kind * 2 + times_in(square, [guarded])) * 2 + times_in(square, [supported]),
            );
        }
    }

    /// A bit each for a safe drop of a bishop or rook that forks, and of a lance that hits a major.
    #[inline(always)]
    fn forks(&mut self, safe: Bitboard) {
        let (position, occupied, hand) =
            (self.position, self.position.occupied(), self.position.hand(!self.us));
        let (bishops, rooks) =
            (position.with_movement(Movement::Bishop), position.with_movement(Movement::Rook));
        let majors = (bishops | rooks) & self.our_pieces();
        let loose = self.our_pieces() - position.with_movement(Movement::Pawn) - self.guarded();
        let targets = majors | loose | Bitboard::of(self.king);
        let mut bits =
            any(majors.lance_attacks(self.us, occupied).only_if(hand.has(Kind::Lance)) & safe);
        for (kind, alike) in [(Kind::Bishop, bishops), (Kind::Rook, rooks)] {
            let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
            for target in (targets - alike).only_if(hand.has(kind)) {
                let squares = attacks::of(self.us, kind, target, occupied);
                (once, twice) = (once | squares, twice | (once & squares));
            }
            bits = 2 * bits + any(twice & safe);
        }
        self.add(Group::DropForks, bits);
    }
}
