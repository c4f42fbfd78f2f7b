//! A position as the network's inputs.

use super::model::shape_of;
use super::width::Width;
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
    shape: FeatureSet,
    /// Whether the network that they are for passes on the squares of its first hidden layer.
    pub(super) has_squares: bool,
}

impl Inputs {
    /// Room for those of a network with the feature set `shape`.
    pub(super) fn new(shape: FeatureSet) -> Self {
        let side = || ActiveFeatures { features: [0; PIECES], attacks: AttackFeatures::new() };
        Self {
            sides: [side(), side()],
            shape,
            has_squares: shape_of(shape, Width::DEFAULT).has_squares(),
        }
    }

    /// Makes them those of `position`.
    pub(super) fn set(&mut self, position: &Position) -> &Self {
        let (threats, us) = (Threats::new(position), position.side_to_move());
        let features = self.shape.one_for_each_piece(position);
        for (side, perspective) in self.sides.iter_mut().zip([us, !us]) {
            side.features = features[perspective];
            self.shape.list_attacks(&threats, perspective, &mut side.attacks);
        }
        self
    }
}
