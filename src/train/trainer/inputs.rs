//! A position as the network's inputs.

use super::quantise::shape_of;
use crate::board::{Position, Threats};
use crate::nnue::features::attack::AttackFeatures;
use crate::nnue::features::{FeatureSet, PIECES};

/// The active features of one perspective.
pub(super) struct ActiveFeatures {
    pub(super) features: [u16; PIECES],
    pub(super) attacks: AttackFeatures,
}

pub(super) struct Inputs {
    /// For the side to move, and for its opponent.
    pub(super) sides: [ActiveFeatures; 2],
    /// Whether the network that they are for passes on the squares of its first hidden layer.
    pub(super) has_squares: bool,
}

pub(super) fn of(position: &Position, shape: FeatureSet) -> Inputs {
    let threats = Threats::new(position);
    let sides = [position.side_to_move(), !position.side_to_move()].map(|perspective| {
        let active = shape.active(position, perspective);
        ActiveFeatures {
            features: std::array::from_fn(|n| active[n] as u16),
            attacks: shape.active_attacks(&threats, perspective),
        }
    });
    Inputs { sides, has_squares: shape_of(shape).has_squares() }
}
