//! What the network should say of each position of a game.

use super::SCORE_SCALE;
use super::backprop::sigmoid;
use crate::train::sample::Sample;

/// How a position's target is mixed from what is known about it.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Mix {
    /// The share that is the next position's value and not this one's score: the lambda of
    /// temporal-difference learning. It gives a shallow search some of a deep one's knowledge.
    pub(crate) hindsight: f32,
    /// The share that is the game's result.
    pub(crate) result_weight: f32,
}

/// What a sample says, and how it links to the next.
pub(super) struct Label {
    chance: f32,
    result: f32,
    key: u64,
    key_after_best_move: Option<u64>,
}

impl Label {
    pub(super) fn of(sample: &Sample) -> Self {
        let best_move = sample.best_move.filter(|&mv| sample.position.is_legal(mv));
        Self {
            chance: sigmoid(f32::from(sample.score) / SCORE_SCALE),
            result: f32::from(sample.result + 1) / 2.0,
            key: sample.position.key(),
            key_after_best_move: best_move.map(|mv| sample.position.after(mv).key()),
        }
    }
}

impl Mix {
    /// The chance of winning to learn for each label. Hindsight reaches back only over best
    /// moves, so a random move or a gap in the record misleads nobody.
    pub(super) fn targets(self, game: &[Label]) -> Vec<f32> {
        let mut targets = vec![0.0; game.len()];
        let mut next: Option<(u64, f32)> = None;
        for (label, target) in game.iter().zip(&mut targets).rev() {
            let value = match next {
                Some((key, value)) if Some(key) == label.key_after_best_move => {
                    label.chance + self.hindsight * (1.0 - value - label.chance)
                }
                _ => label.chance,
            };
            next = Some((label.key, value));
            *target = value + self.result_weight * (label.result - value);
        }
        targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hindsight_reaches_back_over_best_moves_only() {
        let label =
            |chance, key, next| Label { chance, result: 1.0, key, key_after_best_move: Some(next) };
        let game = [label(0.5, 1, 9), label(0.5, 2, 3), label(0.5, 3, 4), label(1.0, 4, 5)];
        assert_eq!(
            Mix { hindsight: 0.5, result_weight: 0.0 }.targets(&game),
            [0.5, 0.625, 0.25, 1.0]
        );
        assert_eq!(
            Mix { hindsight: 0.0, result_weight: 0.5 }.targets(&game),
            [0.75, 0.75, 0.75, 1.0]
        );
    }
}
