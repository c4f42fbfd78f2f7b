//! A position as the network's inputs.

use crate::board::{Position, Threats};
use crate::nnue::features::attack::{self, AttackFeatures};
use crate::nnue::features::{FeatureSet, PIECES};

/// The active features of one perspective.
pub(super) struct ActiveFeatures {
    pub(super) features: [u16; PIECES],
    pub(super) attacks: AttackFeatures,
}

/// For the side to move, and for its opponent.
pub(super) type Inputs = [ActiveFeatures; 2];

pub(super) fn of(position: &Position, shape: FeatureSet) -> Inputs {
    let attacks = if shape == FeatureSet::Kps {
        attack::active(&Threats::new(position))
    } else {
        Default::default()
    };
    [position.side_to_move(), !position.side_to_move()].map(|perspective| {
        let active = shape.active(position, perspective);
        ActiveFeatures {
            features: std::array::from_fn(|n| active[n] as u16),
            attacks: attacks[perspective].clone(),
        }
    })
}
