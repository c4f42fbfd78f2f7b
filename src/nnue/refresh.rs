//! Sums for a position that does not follow from the one before it.

use super::features::{Placement, View, king_square};
use super::network::{Network, Row};
use crate::board::{Color, Kind, Position, Square};
use crate::system::cpu::accelerated;

pub(super) fn sum_afresh(network: &Network, position: &Position, viewer: Color) -> Row {
    let features = network.features.active(position, viewer);
    accelerated(
        #[inline(always)]
        || {
            let mut sum = network.biases;
            for feature in features {
                sum.add(&network.rows[feature]);
            }
            sum
        },
    )
}

/// The last position summed with each king on each square. The next one within a search is much
/// the same, so only the difference need be added.
#[derive(Default)]
pub(super) struct KingCache {
    entries: Vec<Option<(Position, Row)>>,
}

impl KingCache {
    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    pub(super) fn sum_into(
        &mut self,
        out: &mut Row,
        network: &Network,
        position: &Position,
        viewer: Color,
    ) {
        accelerated(
            #[inline(always)]
            move || *out = *self.sum(network, position, viewer),
        );
    }

    #[inline(always)]
    fn sum(&mut self, network: &Network, position: &Position, viewer: Color) -> &Row {
        if self.entries.is_empty() {
            self.entries.resize_with(2 * Square::COUNT, || None);
        }
        let slot = &mut self.entries[2 * king_square(position, viewer).index() + viewer as usize];
        let (known, sum) =
            slot.get_or_insert_with(|| (position.clone(), sum_afresh(network, position, viewer)));
        let view = View::new(network.features, position, viewer);
        let row = |placement| view.feature(placement).map(|feature| &network.rows[feature]);
        for_each_surplus(
            position,
            known,
            #[inline(always)]
            |placement| {
                if let Some(row) = row(placement) {
                    sum.add(row);
                }
            },
        );
        for_each_surplus(
            known,
            position,
            #[inline(always)]
            |placement| {
                if let Some(row) = row(placement) {
                    sum.subtract(row);
                }
            },
        );
        known.clone_from(position);
        sum
    }
}

/// Visits the placements that `position` has and `other` lacks.
#[inline(always)]
fn for_each_surplus(position: &Position, other: &Position, mut visit: impl FnMut(Placement)) {
    for square in position.differences_from(other) & position.occupied() {
        if let Some(piece) = position.piece_at(square) {
            visit(Placement::on_board(piece, square));
        }
    }
    for color in Color::ALL {
        if position.hand(color) != other.hand(color) {
            for kind in Kind::IN_HAND {
                for others in other.hand(color).count(kind)..position.hand(color).count(kind) {
                    visit(Placement::in_hand(color, kind, others));
                }
            }
        }
    }
}
