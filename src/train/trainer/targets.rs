//! The training target of each position of a game: TD(λ) over its scores, blended with its result.

use super::SCORE_SCALE;
use crate::board::Threats;
use crate::search::volatility;
use crate::train::floats::sigmoid;
use crate::train::sample::{Link, Sample};

/// The volatility up to which a position counts as calm, and that from which it counts as sharp.
const CALM: f32 = 100.0;
const SHARP: f32 = 320.0;

/// What a position's target is blended from.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct TargetWeights {
    /// The share that is the next position's value and not this one's score. It gives a shallow
    /// search some of a deep one's knowledge.
    #[serde(rename = "hindsight")]
    pub(crate) td_lambda: f32,
    /// That share in a calm position, if it is another. Little chance enters a value on its way
    /// back through those, and what a castle is worth shows only many moves later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) calm_lambda: Option<f32>,
    /// The share that is the game's result: the WDL weight.
    pub(crate) result_weight: f32,
}

/// What a sample says, and how it links to the next.
pub(super) struct Label {
    win_probability: f32,
    result: f32,
    /// From 0 for a calm position to 1 for a sharp one.
    sharpness: f32,
    key: u64,
    key_after_best_move: Option<u64>,
}

impl Label {
    pub(super) fn of(sample: &Sample, link: Option<Link>) -> Self {
        let volatility = volatility::of(&Threats::new(&sample.position)) as f32;
        Self {
            win_probability: sigmoid(f32::from(sample.score) / SCORE_SCALE),
            result: f32::from(sample.result + 1) / 2.0,
            sharpness: ((volatility - CALM) / (SHARP - CALM)).clamp(0.0, 1.0),
            key: sample.position.key(),
            key_after_best_move: link.map(|link| link.key),
        }
    }

    pub(super) fn leads_to(&self, next: &Self) -> bool {
        self.key_after_best_move == Some(next.key)
    }
}

impl TargetWeights {
    pub(super) fn backs_values_up(self) -> bool {
        self.td_lambda > 0.0 || self.calm_lambda > Some(0.0)
    }

    fn lambda(self, label: &Label) -> f32 {
        self.calm_lambda
            .map_or(self.td_lambda, |calm| calm + (self.td_lambda - calm) * label.sharpness)
    }

    /// The win probability to learn for each label. Values are backed up only over best
    /// moves, so a random move or a gap in the record does no harm.
    pub(super) fn targets(self, game: &[Label]) -> Vec<f32> {
        let mut targets = vec![0.0; game.len()];
        let mut next: Option<(&Label, f32)> = None;
        for (label, target) in game.iter().zip(&mut targets).rev() {
            let value = match next {
                Some((next, value)) if label.leads_to(next) => {
                    label.win_probability
                        + self.lambda(label) * (1.0 - value - label.win_probability)
                }
                _ => label.win_probability,
            };
            next = Some((label, value));
            *target = value + self.result_weight * (label.result - value);
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_backed_up_over_best_moves_only() {
        let label = |win_probability, key, next| Label {
            win_probability,
            result: 1.0,
            sharpness: if key == 2 { 0.0 } else { 1.0 },
            key,
            key_after_best_move: Some(next),
        };
        let game = [label(0.5, 1, 9), label(0.5, 2, 3), label(0.5, 3, 4), label(1.0, 4, 5)];
        assert_eq!(
            TargetWeights { td_lambda: 0.5, calm_lambda: None, result_weight: 0.0 }.targets(&game),
            [0.5, 0.625, 0.25, 1.0]
        );
        assert_eq!(
            TargetWeights { td_lambda: 0.0, calm_lambda: None, result_weight: 0.5 }.targets(&game),
            [0.75, 0.75, 0.75, 1.0]
        );
        assert_eq!(
            TargetWeights { td_lambda: 0.5, calm_lambda: Some(1.0), result_weight: 0.0 }
                .targets(&game),
            [0.5, 0.75, 0.25, 1.0]
        );
    }
}
