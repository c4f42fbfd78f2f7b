//! The fast board against its naive twin, and its borders against bad text.

use std::collections::HashSet;

use proptest::prelude::*;

use super::samples::{positions, seeded};
use super::{Color, Kind, Move, Position, Scope, Square, naive};

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn generator_and_validator_agree_with_the_naive_rules(position in positions()) {
        let expected: HashSet<Move> = naive::legal_moves(&position.to_setup()).into_iter().collect();
        let validated = naive::every_move().filter(|&mv| position.is_legal(mv));
        prop_assert_eq!(&position.legal_moves().into_iter().collect::<HashSet<_>>(), &expected);
        prop_assert_eq!(&validated.collect::<HashSet<_>>(), &expected);
        prop_assert_eq!(position.count_legal_moves() as usize, expected.len());
    }

    #[test]
    fn stages_yield_each_legal_move_once(position in positions()) {
        let mut captures = Vec::new();
        position.generate_captures(position.pieces_of(!position.side_to_move()), |mv| captures.push(mv));
        let stages = [Scope::Quiets, Scope::DeclinedPromotions];
        let [quiets, declined] = stages.map(|scope| position.moves_in(scope).to_vec());
        prop_assert!(captures.iter().all(|mv| position.piece_at(mv.to()).is_some()));
        prop_assert!(quiets.iter().all(|mv| position.piece_at(mv.to()).is_none()));

        let (mut staged, mut all) = ([captures, quiets, declined].concat(), position.legal_moves());
        staged.sort_by_key(|mv| mv.bits());
        all.sort_by_key(|mv| mv.bits());
        prop_assert_eq!(&staged[..], &all[..]);
    }

    #[test]
    fn hands_are_summed_and_compared_as_kind_by_kind(one in positions(), other in positions()) {
        let hands = [one, other].map(|position| Color::ALL.map(|color| *position.hand(color)));
        for (a, b) in hands[0].into_iter().flat_map(|a| hands.as_flattened().iter().map(move |&b| (a, b))) {
            prop_assert_eq!(a.len(), a.iter().map(|(_, count)| count).sum::<u32>());
            prop_assert_eq!(a.covers(b), Kind::IN_HAND.iter().all(|&kind| a.count(kind) >= b.count(kind)));
        }
    }

    #[test]
    fn checks_and_declined_promotions_are_those_among_all_moves(position in positions()) {
        let usual = position.moves_in(Scope::Usual);
        let mut checks = Vec::new();
        position.generate_checks(|mv| checks.push(mv));
        prop_assert!(usual.iter().filter(|&&mv| position.after(mv).in_check()).eq(&checks));

        let declined = usual.iter().filter_map(|&mv| position.declining(mv));
        let all: HashSet<Move> = usual.iter().copied().chain(declined).collect();
        prop_assert_eq!(all, position.legal_moves().into_iter().collect::<HashSet<_>>());
        for mv in usual {
            prop_assert_eq!(position.board_key_after(mv), position.after(mv).board_key());
        }
    }

    #[test]
    fn a_move_is_taken_back(position in positions()) {
        for mv in position.legal_moves() {
            prop_assert_eq!(&position.after(mv).before(mv, position.piece_at(mv.to())), &position);
        }
    }

    #[test]
    fn a_mirror_reverses_the_files(position in positions()) {
        let mirrored = Position::try_from(&position.to_setup().mirrored()).unwrap();
        for square in Square::all() {
            let opposite = Square::new(10 - square.file(), square.rank()).unwrap();
            prop_assert_eq!(mirrored.piece_at(opposite), position.piece_at(square));
        }
        prop_assert_eq!(mirrored.count_legal_moves(), position.count_legal_moves());
    }

    #[test]
    fn a_move_leaves_what_recomputing_would(position in positions()) {
        for mv in position.legal_moves() {
            let setup = naive::play(&position.to_setup(), mv).unwrap();
            let recomputed = Position::try_from(&setup).unwrap();
            prop_assert_eq!(&position.after(mv), &recomputed);
            prop_assert_eq!(recomputed.in_check(), naive::in_check(&setup, setup.side_to_move));
            prop_assert_eq!(position.gives_check(mv), recomputed.in_check(), "{}", mv);
        }
    }

    #[test]
    fn text_reads_back(position in positions()) {
        prop_assert_eq!(&position.to_string().parse::<Position>().unwrap(), &position);
        for mv in position.legal_moves() {
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn damaged_sfen_is_refused_or_playable(
        position in positions(),
        place: prop::sample::Index,
        damage in "[-+/ 0-9PLNSGBRKplnsgbrkw歩]{0,3}",
    ) {
        let mut text = position.to_string();
        let place = place.index(text.len());
        text.replace_range(place..=place, &damage);
        if let Ok(read) = text.parse::<Position>() {
            prop_assert_eq!(read.legal_moves().len(), naive::legal_moves(&read.to_setup()).len());
        }
    }
}

#[test]
fn hands_may_come_in_any_order_and_the_number_may_be_missing() {
    let position: Position = "4k4/9/9/9/9/9/9/9/4K4  w pPr2pP".parse().unwrap();
    assert_eq!(position.to_string(), "4k4/9/9/9/9/9/9/9/4K4 w 2Pr3p 1");
}

#[test]
fn bad_sfen_is_refused_with_its_cause() {
    for (sfen, cause) in [
        ("", "found 0 field"),
        ("9/9/9 b -", "3 ranks"),
        ("4k4/9/9/9/9/9/9/8/4K4 b -", "rank 8"),
        ("4k4/9/9/9/9/9/9/9P/4K4 b -", "rank 8"),
        ("4k4/9/4+G4/9/9/9/9/9/4K4 b -", "'+G' on rank 3"),
        ("4k4/9/9/9/9/9/9/9/4K4 x -", "side to move"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P2", "hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - -3", "move number"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 4000000000", "move number"),
        ("4k4/9/9/9/9/9/9/4+R4/4K4 w Rr", "too many rooks: 3"),
        ("4k4/9/9/9/9/9/9/9/3KK4 b -", "second king"),
        ("4k4/9/9/9/9/9/9/9/9 b K", "king in hand"),
        ("4k4/9/4R4/9/9/9/9/9/4K4 b -", "could be captured"),
    ] {
        let message = sfen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{sfen}: {message}");
    }
}

#[test]
fn an_edited_board_has_more_moves_than_any_game() {
    let position: Position = "R8/2K1S1SS1/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP".parse().unwrap();
    assert_eq!(position.legal_moves().len(), 599);
}

#[test]
fn the_move_number_stops_at_the_largest_that_reads() {
    let last: Position = "4k4/9/9/9/9/9/9/9/4K4 b - 1000000000".parse().unwrap();
    assert!(last.after("5i5h".parse().unwrap()).to_string().ends_with(" w - 1000000000"));
}

#[test]
fn a_square_reads_back_and_nothing_else_reads_as_one() {
    for square in Square::all() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    for text in ["", "7", "0a", "7j", "7G", "77", "g7", "7g ", "7g7f", "é", "７六"] {
        assert!(text.parse::<Square>().unwrap_err().to_string().contains(text));
    }
}
