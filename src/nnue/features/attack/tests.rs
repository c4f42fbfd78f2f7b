//! The features against the same features found square by square.

use proptest::prelude::*;

use super::*;
use crate::board::samples::{positions, seeded};

fn plain_features(position: &Position, us: Color) -> Vec<usize> {
    let king = king_square(position, us);
    let reach = |from: Square| {
        let piece = position.piece_at(from).unwrap();
        attacks::of(piece.color(), piece.kind(), from, position.occupied())
    };
    let attackers = |color: Color, square: Square| -> Vec<Kind> {
        let pieces = position.pieces_of(color).into_iter().filter(|&from| reach(from).has(square));
        pieces.map(|from| position.kind_on(from)).filter(|&kind| kind != Kind::King).collect()
    };
    let number = |color, square| attackers(color, square).len().min(2);
    let beside_king = |square| usize::from(attacks::ring(king).has(square));
    let is_major = |kind: Kind| matches!(kind.unpromoted(), Kind::Bishop | Kind::Rook);
    let is_hit_by_small = |square| attackers(!us, square).into_iter().any(|kind| !is_major(kind));
    let owner = |square| position.piece_at(square).map(Piece::color);
    let rank = |square: Square| square.seen_by(us).rank();
    let from_king = |files, ranks| Some(king.seen_by(us).offset(files, ranks)?.seen_by(us));
    let squares = |test: &dyn Fn(Square) -> bool| {
        Square::all().filter(|&it| test(it)).count().min(MOST_SQUARES)
    };

    let mut features = Vec::new();
    for (direction, cell) in [0, 1, 2, 3, 5, 6, 7, 8].into_iter().enumerate() {
        let state = from_king(cell / 3 - 1, cell % 3 - 1).map_or(0, |square| {
            let occupant = owner(square).map_or(0, |color| 1 + usize::from(color != us));
            1 + 9 * occupant + 3 * number(!us, square) + number(us, square)
        });
        features.push(direction * RING_STATES + state);
    }
    for cell in 0..NEAR_SQUARES {
        let square = from_king(cell as i8 / 6 - 2, cell as i8 % 6 - 3).filter(|&it| it != king);
        if let Some(piece) = square.and_then(|square| position.piece_at(square)) {
            let plane = 2 * kind_group(piece.kind()) + usize::from(piece.color() != us);
            features.push(FIRST_NEAR + plane * NEAR_SQUARES + cell);
        }
    }
    for square in position.pieces_of(us) {
        let (kind, enemies) = (position.kind_on(square), attackers(!us, square));
        let defenders = (number(us, square) + beside_king(square)).min(2);
        if square != king && (!enemies.is_empty() || defenders == 0 && kind != Kind::Pawn) {
            let cheapest = match () {
                () if enemies.contains(&Kind::Pawn) => 3,
                () if is_hit_by_small(square) => 2,
                () => enemies.len().min(1),
            };
            let state = 6 * cheapest + 3 * usize::from(enemies.len() > 1) + defenders;
            features.push(FIRST_THREAT + kind_group(kind) * THREAT_STATES + state);
        }
        let majors = [Kind::Bishop, Kind::Horse, Kind::Rook, Kind::Dragon];
        if let Some(major) = majors.iter().position(|&major| major == kind) {
            let is_open =
                |to| reach(square).has(to) && owner(to) != Some(us) && !is_hit_by_small(to);
            features.push(FIRST_MOBILITY + major * (MOST_SQUARES + 1) + squares(&is_open));
        }
    }
    let is_unguarded = |square| owner(square).is_none() && number(us, square) == 0;
    features.push(
        FIRST_HOLES + squares(&|it| rank(it) > 6 && is_unguarded(it) && beside_king(it) == 0),
    );
    features.push(FIRST_SPACE + squares(&|it| rank(it) <= 5 && number(us, it) > number(!us, it)));
    let can_check = |kind| {
        let checks = |to| attacks::of(!us, kind, to, position.occupied()).has(king);
        let is_safe = |to| is_unguarded(to) && number(!us, to) >= beside_king(to);
        position.hand(!us).has(kind) && Square::all().any(|to| is_safe(to) && checks(to))
    };
    let kinds =
        CHECKING_DROPS.into_iter().fold(0, |bits, it| 2 * bits + usize::from(can_check(it)));
    features.push(FIRST_DROP_CHECKS + kinds);
    features
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_features_are_those_found_square_by_square(position in positions()) {
        for perspective in Color::ALL {
            let mut features: Vec<usize> = active(&Threats::new(&position))[perspective].iter().map(|&it| it.into()).collect();
            let mut expected = plain_features(&position, perspective);
            features.sort_unstable();
            expected.sort_unstable();
            prop_assert!(features.last() < Some(&ATTACK_FEATURES));
            prop_assert_eq!(features, expected);
        }
    }
}
