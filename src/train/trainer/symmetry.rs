//! How K-P features are related: seen from the other side, in a mirror, and by what they share.

use once_cell::sync::Lazy;

use crate::board::Square;
use crate::nnue::features::{FIRST_IN_HAND, FIRST_ON_BOARD, FeatureSet, PIECES};

pub(super) const FEATURES: usize = FeatureSet::Kp.len();

/// Each kind and owner shares a factor, as does each of its ranks and each of its files.
const FACTORS_PER_PLANE: usize = 1 + 9 + 9;
const PLANES: usize = (FEATURES - FIRST_ON_BOARD) / Square::COUNT;
pub(super) const FACTORS: usize = PLANES * FACTORS_PER_PLANE + 2 * FIRST_IN_HAND.len();

/// For a piece on the board: the number of its kind and owner, and its square.
fn on_board(feature: usize) -> Option<(usize, usize)> {
    feature.checked_sub(FIRST_ON_BOARD).map(|index| (index / Square::COUNT, index % Square::COUNT))
}

fn board_feature(plane: usize, square: usize) -> usize {
    FIRST_ON_BOARD + plane * Square::COUNT + square
}

/// For a piece in a hand: the number of its kind and owner, and how many others lie under it.
fn in_hand(feature: usize) -> Option<(usize, usize)> {
    let firsts = FIRST_IN_HAND.as_flattened().iter().map(|&first| usize::from(first)).enumerate();
    let (pile, first) =
        firsts.filter(|&(_, first)| first <= feature).max_by_key(|&(_, first)| first)?;
    Some((pile, feature - first))
}

fn table(map: impl Fn(usize) -> usize) -> [u16; FEATURES] {
    std::array::from_fn(|feature| map(feature) as u16)
}

pub(super) fn for_opponent(features: [u16; PIECES]) -> [u16; PIECES] {
    static TABLE: Lazy<[u16; FEATURES]> = Lazy::new(|| {
        table(|feature| match (on_board(feature), in_hand(feature)) {
            (Some((plane, square)), _) => board_feature(plane ^ 1, 80 - square),
            (_, Some((pile, others))) => {
                usize::from(FIRST_IN_HAND.as_flattened()[pile ^ 1]) + others
            }
            _ => feature,
        })
    });
    let table = &*TABLE;
    features.map(|feature| table[usize::from(feature)])
}

/// The features with files 1 to 9 reversed, which changes nothing in shogi.
pub(super) fn mirrored(features: [u16; PIECES]) -> [u16; PIECES] {
    static TABLE: Lazy<[u16; FEATURES]> = Lazy::new(|| {
        let reflect = |(plane, square)| board_feature(plane, (8 - square / 9) * 9 + square % 9);
        table(|feature| on_board(feature).map_or(feature, reflect))
    });
    let table = &*TABLE;
    features.map(|feature| table[usize::from(feature)])
}

/// The virtual features that count along with `feature` in training, so that a rare placement
/// learns from the common ones that are like it.
pub(super) fn factors(feature: usize) -> arrayvec::ArrayVec<usize, 3> {
    match on_board(feature) {
        Some((plane, square)) => {
            [0, 1 + square % 9, 10 + square / 9].map(|n| plane * FACTORS_PER_PLANE + n).into()
        }
        None => in_hand(feature)
            .map(|(pile, _)| PLANES * FACTORS_PER_PLANE + pile)
            .into_iter()
            .collect(),
    }
}
