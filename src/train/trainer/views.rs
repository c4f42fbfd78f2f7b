//! A position as the network's inputs.

use crate::board::{Position, Threats};
use crate::nnue::features::attack::{self, AttackFeatures};
use crate::nnue::features::{FeatureSet, PIECES};

/// The active features of one perspective.
pub(super) struct View {
    pub(super) features: [u16; PIECES],
    pub(super) attacks: AttackFeatures,
}

/// The view of the side to move, and its opponent's.
pub(super) type Views = [View; 2];

pub(super) fn of(position: &Position, shape: FeatureSet) -> Views {
    let attacks = if shape == FeatureSet::Kps {
        attack::active(&Threats::new(position))
    } else {
        Default::default()
    };
    [position.side_to_move(), !position.side_to_move()].map(|perspective| {
        let active = shape.active(position, perspective);
        View {
            features: std::array::from_fn(|n| active[n] as u16),
            attacks: attacks[perspective].clone(),
        }
    })
}
