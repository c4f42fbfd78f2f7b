//! A position as the network's inputs.

use crate::board::Position;
use crate::cpu::accelerated;
use crate::nnue::features::{FeatureSet, PIECES};
use crate::nnue::situation::{Facts, Situation};

/// The inputs that are lit for one side.
pub(super) struct View {
    pub(super) features: [u16; PIECES],
    pub(super) facts: Facts,
}

/// The view of the side to move, and its opponent's.
pub(super) type Views = [View; 2];

pub(super) fn of(position: &Position, shape: FeatureSet) -> Views {
    let viewers = [position.side_to_move(), !position.side_to_move()];
    let mut views = viewers.map(|viewer| {
        let active = shape.active(position, viewer);
        View { features: std::array::from_fn(|n| active[n] as u16), facts: Facts::new() }
    });
    if shape == FeatureSet::Kps {
        accelerated(
            #[inline(always)]
            || {
                let situation = Situation::new(position);
                for (view, viewer) in views.iter_mut().zip(viewers) {
                    view.facts = situation.facts(viewer);
                }
            },
        );
    }
    views
}
