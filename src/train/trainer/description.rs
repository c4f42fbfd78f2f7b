//! What a network's file says of how it was made.

use twox_hash::XxHash64;

use super::{Dataset, TargetWeights, TrainConfig};
use crate::nnue::file::NetworkFile;

/// How the description of a network that was trained here begins.
pub(super) const SIGNATURE: &str = "tachiai";

/// It names no file, since a network is passed on and a path may be private.
pub(super) fn of(config: &TrainConfig, data: &Dataset, initial: Option<&NetworkFile>) -> String {
    let TrainConfig { shape, width, epochs, batch, rate, target_weights, seed } = *config;
    let TargetWeights { td_lambda, calm_lambda, result_weight } = target_weights;
    let calm_lambda = calm_lambda.unwrap_or(td_lambda);
    let positions = data.training.len();
    let scorer = match data.teachers {
        0 => "the search".to_owned(),
        1 => "a teacher".to_owned(),
        count => format!("{count} teachers"),
    };
    let start = match initial {
        Some(file) => format!("the file of XXH64 {:016x}", XxHash64::oneshot(0, &file.to_bytes())),
        None => "random weights".to_owned(),
    };
    format!(
        "{SIGNATURE} {shape} {width}x2-32-32, {positions} positions scored by {scorer}, from {start}, \
         with --epochs {epochs} --batch {batch} --rate {rate} --td-lambda {td_lambda} \
         --calm-lambda {calm_lambda} --result-weight {result_weight} --seed {seed}"
    )
}
