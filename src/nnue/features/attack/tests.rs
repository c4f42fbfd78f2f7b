//! The features against the same features found square by square.

use proptest::prelude::*;

use super::ATTACK_FEATURES;
use super::group::Group::{self, *};
use super::group::MOST_SQUARES;
use crate::board::Kind::{self, Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
use crate::board::samples::{positions, seeded};
use crate::board::{Color, Piece, Position, Square, Threats, attacks};
use crate::nnue::features::FeatureSet;
use crate::nnue::features::bona_piece::kind_group;

struct Plain<'a> {
    position: &'a Position,
    us: Color,
    king: Square,
    /// The kinds that attack each square: ours, and theirs.
    attackers: [[Vec<Kind>; Square::COUNT]; 2],
}

/// A feature, from its parts and how many values each can have.
fn feature<const N: usize>(group: Group, parts: [(usize, usize); N]) -> usize {
    assert_eq!(parts.iter().map(|part| part.1).product::<usize>(), group.len());
    group.first() + parts.iter().fold(0, |index, &(part, size)| index * size + part.min(size - 1))
}

fn flag(is_so: bool) -> (usize, usize) {
    (is_so.into(), 2)
}

fn squares(test: impl Fn(Square) -> bool) -> usize {
    Square::all().filter(|&it| test(it)).count()
}

fn is_major(kind: Kind) -> bool {
    matches!(kind.unpromoted(), Bishop | Rook)
}

const MANY: usize = MOST_SQUARES + 1;

impl<'a> Plain<'a> {
    fn new(position: &'a Position, us: Color) -> Self {
        let mut attackers = [(); 2].map(|()| [(); Square::COUNT].map(|()| Vec::new()));
        for (from, piece) in position.pieces() {
            for to in attacks::of(piece.color(), piece.kind(), from, position.occupied()) {
                attackers[usize::from(piece.color() != us)][to].push(piece.kind());
            }
        }
        Self { position, us, king: position.king_or_home(us), attackers }
    }

    fn hits(&self, color: Color, kind: Kind, from: Square, to: Square) -> bool {
        attacks::of(color, kind, from, self.position.occupied()).has(to)
    }

    /// Up to two, and without the king.
    fn number(&self, side: usize, square: Square) -> usize {
        self.attackers[side][square].iter().filter(|&&kind| kind != Kind::King).count().min(2)
    }

    fn ours(&self, square: Square) -> usize {
        self.number(0, square)
    }

    fn theirs(&self, square: Square) -> usize {
        self.number(1, square)
    }

    fn guards(&self, square: Square) -> usize {
        self.ours(square) + usize::from(self.is_beside_king(square))
    }

    fn is_hit_by(&self, square: Square, test: impl Fn(Kind) -> bool) -> bool {
        self.attackers[1][square].iter().any(|&kind| test(kind))
    }

    fn is_hit_by_small(&self, square: Square) -> bool {
        self.is_hit_by(square, |kind| kind != Kind::King && !is_major(kind))
    }

    fn is_beside_king(&self, square: Square) -> bool {
        attacks::ring(self.king).has(square)
    }

    /// Empty, ours or theirs.
    fn occupant(&self, square: Square) -> usize {
        self.position.piece_at(square).map_or(0, |piece| 1 + usize::from(piece.color() != self.us))
    }

    fn rank(&self, square: Square) -> u8 {
        square.seen_by(self.us).rank()
    }

    fn step(&self, from: Square, files: i8, ranks: i8) -> Option<Square> {
        Some(from.seen_by(self.us).offset(files, ranks)?.seen_by(self.us))
    }

    fn place_in_zone(&self, square: Square) -> Option<usize> {
        let is_there =
            |&cell: &i8| self.step(self.king, cell / 6 - 2, cell % 6 - 3) == Some(square);
        (0..30).find(is_there).filter(|_| square != self.king).map(|cell| cell as usize)
    }

    fn is_in_zone(&self, square: Square) -> bool {
        self.place_in_zone(square).is_some()
    }

    fn held(&self, kind: Kind) -> usize {
        self.position.hand(!self.us).count(kind) as usize
    }

    fn has_pawn_on(&self, color: Color, file: u8) -> bool {
        self.position
            .pieces()
            .any(|(at, piece)| at.file() == file && piece == Piece::new(color, Pawn))
    }

    /// Whether a piece of theirs could move to `to`, and check from there as `kind`; and safely.
    fn checks(&self, kind: Kind, reaches: impl Fn(Square) -> bool) -> [usize; 2] {
        let checks =
            |to| reaches(to) && self.occupant(to) != 2 && self.hits(!self.us, kind, to, self.king);
        let is_safe = |to| self.ours(to) == 0 && (!self.is_beside_king(to) || self.theirs(to) > 1);
        [squares(checks), squares(|to| checks(to) && is_safe(to))]
    }

    fn king_features(&self, features: &mut Vec<usize>) {
        for (direction, cell) in [0, 1, 2, 3, 5, 6, 7, 8].into_iter().enumerate() {
            let state = self.step(self.king, cell / 3 - 1, cell % 3 - 1).map_or(0, |square| {
                1 + 9 * self.occupant(square) + 3 * self.theirs(square) + self.ours(square)
            });
            features.push(feature(Ring, [(direction, 8), (state, 28)]));
        }
        for (square, place) in
            Square::all().filter_map(|it| Some((it, (self.place_in_zone(it)?, 30))))
        {
            let occupant = self.occupant(square);
            if let Some(piece) = self.position.piece_at(square) {
                features.push(feature(
                    ZonePiece,
                    [(kind_group(piece.kind()), 10), flag(occupant == 2), place],
                ));
            }
            if self.theirs(square) > 0 && !self.is_beside_king(square) {
                features.push(feature(
                    OuterSquare,
                    [place, flag(self.theirs(square) > 1), (self.ours(square), 3), (occupant, 3)],
                ));
            }
        }
        let in_zone = |test: &dyn Fn(Square) -> bool| squares(|it| self.is_in_zone(it) && test(it));
        let in_ring =
            |test: &dyn Fn(Square) -> bool| squares(|it| self.is_beside_king(it) && test(it));
        let held =
            [Lance, Knight, Silver, Gold, Bishop, Rook].map(|kind| self.held(kind)).iter().sum();
        let flights = in_ring(&|it| self.occupant(it) != 1 && !self.is_hit_by(it, |_| true));
        let weak = in_ring(&|it| self.theirs(it) > 0 && self.ours(it) == 0);
        let [as_golds, safely] = self.checks(Gold, |to| self.is_hit_by_small(to));
        let jumps = self.checks(Knight, |to| self.is_hit_by(to, |kind| kind == Knight));
        features.extend([
            feature(ZoneAttacks, [(in_zone(&|it| self.theirs(it) > 0), MANY)]),
            feature(ZoneLost, [(in_zone(&|it| self.theirs(it) > self.ours(it)), MANY)]),
            feature(Flights, [(flights, 8), (held, 5)]),
            feature(Breach, [(weak, 4), (in_zone(&|it| self.occupant(it) == 2), 4), (held, 4)]),
            feature(
                SmallChecks,
                [(as_golds, 3), (safely, 3), (jumps[0].min(1) + jumps[1].min(1), 3)],
            ),
        ]);
    }

    fn pins(&self, features: &mut Vec<usize>) {
        let rays = [
            (0, -1, 0),
            (0, 1, 0),
            (1, 0, -1),
            (2, 0, 1),
            (3, -1, -1),
            (3, 1, -1),
            (4, -1, 1),
            (4, 1, 1),
        ];
        for (direction, files, ranks) in rays {
            let ray = (1..9).filter_map(|far| self.step(self.king, files * far, ranks * far));
            let pieces: Vec<_> =
                ray.filter_map(|at| Some((at, self.position.piece_at(at)?))).collect();
            for (shields, pair) in pieces.windows(2).take(3).enumerate() {
                let [(_, shield), (from, slider)] = [pair[0], pair[1]];
                if slider.color() != self.us
                    && attacks::pseudo(!self.us, slider.kind(), from).has(self.king)
                {
                    features.push(feature(
                        Pin,
                        [
                            (direction, 5),
                            (shields, 3),
                            (kind_group(shield.kind()), 10),
                            flag(shield.color() != self.us),
                        ],
                    ));
                }
            }
        }
    }

    fn piece_features(&self, features: &mut Vec<usize>) {
        let entries = |test: &dyn Fn(Square) -> bool| {
            squares(|it| self.rank(it) > 6 && self.occupant(it) != 2 && test(it))
        };
        let by_pawn = |square| self.is_hit_by(square, |kind| kind == Pawn);
        features.extend([
            feature(
                Space,
                [(squares(|it| self.rank(it) <= 5 && self.ours(it) > self.theirs(it)), MANY)],
            ),
            feature(
                SmallEntries,
                [
                    (entries(&|it| by_pawn(it) && self.guards(it) == 0), 3),
                    (entries(&|it| by_pawn(it) && self.theirs(it) > 1 && self.guards(it) < 2), 3),
                    (
                        entries(&|it| {
                            !by_pawn(it) && self.is_hit_by_small(it) && self.guards(it) == 0
                        }),
                        5,
                    ),
                ],
            ),
        ]);
        for (from, piece) in self.position.pieces().filter(|(_, piece)| is_major(piece.kind())) {
            let (kind, major) = (piece.kind(), (kind_group(piece.kind()) - 5, 4));
            let hits = |to| self.hits(piece.color(), kind, from, to);
            let moves = |test: &dyn Fn(Square) -> bool| {
                squares(|to| hits(to) && self.occupant(to) != 1 && test(to))
            };
            let checks = self.checks(kind.promoted().unwrap_or(kind), hits);
            features.extend(match piece.color() == self.us {
                true => [
                    feature(Mobility, [major, (moves(&|to| !self.is_hit_by_small(to)), MANY)]),
                    feature(
                        MajorRoom,
                        [
                            major,
                            (moves(&|to| !self.is_hit_by(to, |_| true)), 4),
                            (squares(|to| hits(to) && self.rank(to) <= 4), 4),
                        ],
                    ),
                ],
                false => [
                    feature(
                        MajorPressure,
                        [
                            major,
                            (squares(|to| hits(to) && self.is_in_zone(to)), 8),
                            (squares(|to| hits(to) && self.is_beside_king(to)), 2),
                        ],
                    ),
                    feature(
                        MajorEntry,
                        [
                            major,
                            (entries(&|to| hits(to) && self.guards(to) == 0), 4),
                            (checks[0].min(1) + checks[1].min(1), 3),
                        ],
                    ),
                ],
            });
        }
    }

    fn threats(&self, features: &mut Vec<usize>) {
        for square in self.position.pieces_of(self.us).into_iter().filter(|&it| it != self.king) {
            let (kind, enemies, guards) =
                (self.position.kind_on(square), self.theirs(square), self.guards(square));
            let (group, by_small) = ((kind_group(kind), 10), self.is_hit_by_small(square));
            let cheapest = enemies.min(1)
                + usize::from(by_small)
                + usize::from(self.is_hit_by(square, |it| it == Pawn));
            if enemies > 0 || guards == 0 && kind != Pawn {
                features
                    .push(feature(Threat, [group, (cheapest, 4), flag(enemies > 1), (guards, 3)]));
            }
            if enemies > 0 {
                let nearness =
                    usize::from(self.is_in_zone(square)) + usize::from(self.is_beside_king(square));
                features.push(feature(
                    VictimSquare,
                    [group, (square.seen_by(self.us).index(), 81), (guards, 2)],
                ));
                features.push(feature(
                    VictimByKing,
                    [group, (nearness, 3), flag(by_small), (guards, 3)],
                ));
            }
        }
    }

    fn is_safe_drop(&self, to: Square) -> bool {
        self.ours(to) == 0 && self.theirs(to) >= usize::from(self.is_beside_king(to))
    }

    fn may_drop(&self, kind: Kind, to: Square) -> bool {
        self.held(kind) > 0
            && self.occupant(to) == 0
            && !(kind == Pawn && self.has_pawn_on(!self.us, to.file()))
    }

    fn drop_features(&self, features: &mut Vec<usize>) {
        let drops = |kind, test: &dyn Fn(Square) -> bool| {
            flag(Square::all().any(|to| self.may_drop(kind, to) && test(to)))
        };
        let checks = |kind, to| self.hits(!self.us, kind, to, self.king);
        let is_even =
            |kind, to| matches!(kind, Pawn | Knight) || self.theirs(to) > 0 && self.ours(to) < 2;
        let targets = |kind: Kind, to| {
            let is_target = |at: Square| {
                let victim =
                    self.position.piece_at(at).filter(|it| it.color() == self.us).map(Piece::kind);
                let is_worth =
                    |it| is_major(it) || kind != Lance && it != Pawn && self.guards(at) == 0;
                self.position.piece_at(at).is_none_or(|it| it.kind().unpromoted() != kind)
                    && (victim.is_some_and(is_worth) || at == self.king && kind != Lance)
            };
            squares(|at| self.hits(!self.us, kind, to, at) && is_target(at))
        };
        features.extend([
            feature(
                Holes,
                [(
                    squares(|it| self.rank(it) > 6 && self.occupant(it) + self.guards(it) == 0),
                    MANY,
                )],
            ),
            feature(
                SafeDropChecks,
                [Lance, Knight, Silver, Gold, Bishop, Rook]
                    .map(|kind| drops(kind, &|to| checks(kind, to) && self.is_safe_drop(to))),
            ),
            feature(
                DropChecks,
                [Pawn, Knight, Silver, Gold, Bishop, Rook]
                    .map(|kind| drops(kind, &|to| checks(kind, to) && is_even(kind, to))),
            ),
            feature(
                DropForks,
                [(Lance, 1), (Bishop, 2), (Rook, 2)].map(|(kind, least)| {
                    drops(kind, &|to| self.is_safe_drop(to) && targets(kind, to) >= least)
                }),
            ),
        ]);
    }

    fn pawn_features(&self, features: &mut Vec<usize>) {
        let open = |color, test: &dyn Fn(u8) -> bool| {
            (1..=9).filter(|&file| test(file) && !self.has_pawn_on(color, file)).count()
        };
        let by_king = |color, apart| open(color, &|file| file.abs_diff(self.king.file()) == apart);
        let (us, them) = (self.us, !self.us);
        features.extend([
            feature(OpenFiles, [(open(us, &|_| true), 10), flag(self.position.hand(us).has(Pawn))]),
            feature(
                KingFiles,
                [
                    (by_king(us, 0), 2),
                    (by_king(them, 0), 2),
                    (by_king(us, 1), 3),
                    (by_king(them, 1), 3),
                    (self.held(Pawn), 3),
                ],
            ),
            feature(
                DanglingPawns,
                [(
                    squares(|to| {
                        self.may_drop(Pawn, to) && self.rank(to) > 5 && self.guards(to) == 0
                    }),
                    8,
                )],
            ),
        ]);
        for square in self.position.pieces_of(us) {
            let kind = self.position.kind_on(square);
            if let Some(head) =
                self.step(square, 0, -1).filter(|&to| kind != Pawn && self.may_drop(Pawn, to))
            {
                features.push(feature(
                    PawnOnHead,
                    [(kind_group(kind), 10), flag(self.guards(head) > 1), (self.theirs(head), 2)],
                ));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_features_are_those_found_square_by_square(position in positions()) {
        for perspective in Color::ALL {
            let mut features: Vec<usize> = FeatureSet::Kps.active_attacks(&Threats::new(&position), perspective).iter().map(|&it| it.into()).collect();
            let (plain, mut expected) = (Plain::new(&position, perspective), Vec::new());
            for find in [Plain::king_features, Plain::pins, Plain::piece_features, Plain::threats, Plain::drop_features, Plain::pawn_features] {
                find(&plain, &mut expected);
            }
            features.sort_unstable();
            expected.sort_unstable();
            prop_assert!(features.last() < Some(&ATTACK_FEATURES));
            prop_assert_eq!(features, expected);
        }
    }

    #[test]
    fn a_king_past_the_middle_file_sees_the_features_of_the_mirror_image(position in positions()) {
        let image = Position::try_from(&position.to_setup().mirrored()).unwrap();
        for us in Color::ALL {
            let sorted = |features: FeatureSet, position| {
                let mut active = (features.active(position, us), features.active_attacks(&Threats::new(position), us));
                active.0.sort_unstable();
                active.1.sort_unstable();
                active
            };
            let seen = if position.king_or_home(us).seen_by(us).file() > 5 { &image } else { &position };
            prop_assert_eq!(sorted(FeatureSet::KpsHm, &position), sorted(FeatureSet::Kps, seen));
        }
    }
}
