//! A position as the network's inputs.

use crate::board::{Position, Threats};
use crate::nnue::features::{FeatureSet, PIECES};
use crate::nnue::situation::{self, Facts};

/// The inputs that are lit for one side.
pub(super) struct View {
    pub(super) features: [u16; PIECES],
    pub(super) facts: Facts,
}

/// The view of the side to move, and its opponent's.
pub(super) type Views = [View; 2];

pub(super) fn of(position: &Position, shape: FeatureSet) -> Views {
    let facts = if shape == FeatureSet::Kps {
        situation::facts(&Threats::new(position))
    } else {
        Default::default()
    };
    [position.side_to_move(), !position.side_to_move()].map(|viewer| {
        let active = shape.active(position, viewer);
        View { features: std::array::from_fn(|n| active[n] as u16), facts: facts[viewer].clone() }
    })
}
