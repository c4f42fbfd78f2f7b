//! Fits the scale of `analyze`'s win-rate curve to the scores and results of self-play matches:
//! `cargo bench --bench win_rate -- MATCH/games.jsonl...`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde::Deserialize;

/// Past this, a game is as good as decided, and says nothing about the scale.
const LARGEST_SCORE: f64 = 3000.0;
const RESAMPLES: usize = 200;

#[derive(Parser)]
struct Arguments {
    /// The games.jsonl of each match
    #[arg(required = true)]
    journals: Vec<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Game {
    result: String,
    #[serde(rename = "thoughts")]
    evals: Vec<Eval>,
}

#[derive(Deserialize)]
struct Eval {
    score: Option<f64>,
}

/// A score and the game's result, both for Black.
type Sample = (f64, f64);

fn main() -> Result<()> {
    let mut games: Vec<Vec<Sample>> = Vec::new();
    for path in Arguments::parse().journals {
        for line in fs::read_to_string(&path).with_context(|| path.display().to_string())?.lines() {
            let Game { result, evals } = serde_json::from_str(line)?;
            let result = 0.5 + 0.5 * (f64::from(result == "black") - f64::from(result == "white"));
            let scores = evals.iter().filter_map(|eval| eval.score);
            games.push(
                scores.filter(|it| it.abs() < LARGEST_SCORE).map(|it| (it, result)).collect(),
            );
        }
    }
    let samples = games.concat();
    let scale = fit(&samples);

    // A game's positions share one result, so it is games that are resampled.
    let mut rng = StdRng::seed_from_u64(1);
    let mut refit = |_| {
        let drawn = games.iter().filter_map(|_| games.choose(&mut rng));
        fit(&drawn.flatten().copied().collect::<Vec<_>>())
    };
    let mut scales: Vec<f64> = (0..RESAMPLES).map(&mut refit).collect();
    scales.sort_by(f64::total_cmp);
    let (low, high) = (scales[RESAMPLES / 40], scales[RESAMPLES - 1 - RESAMPLES / 40]);
    println!("{} games, {} positions", games.len(), samples.len());
    println!("scale {scale:.0} ({low:.0} to {high:.0})");

    println!("lead\tcurve\tobserved");
    for band in [0.0, 200.0, 500.0, 1000.0, 2000.0, LARGEST_SCORE].windows(2) {
        let in_band = samples.iter().filter(|it| it.0.abs() > band[0] && it.0.abs() <= band[1]);
        let leaders: Vec<Sample> = in_band
            .map(|&(score, won)| if score > 0.0 { (score, won) } else { (-score, 1.0 - won) })
            .collect();
        let mean = |of: &dyn Fn(&Sample) -> f64| {
            leaders.iter().map(of).sum::<f64>() / leaders.len() as f64
        };
        let (expected, observed) = (mean(&|it| logistic(it.0 / scale)), mean(&|it| it.1));
        println!("{}-{}\t{expected:.3}\t{observed:.3}", band[0], band[1]);
    }
    Ok(())
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// The scale of greatest likelihood, by Newton's method on its inverse.
fn fit(samples: &[Sample]) -> f64 {
    let improve = |slope: f64, _| {
        let (gradient, curvature) = samples.iter().fold((0.0, 0.0), |sums, &(score, result)| {
            let chance = logistic(slope * score);
            (sums.0 + (result - chance) * score, sums.1 + chance * (1.0 - chance) * score * score)
        });
        slope + gradient / curvature
    };
    1.0 / (0..10).fold(0.0, improve)
}
