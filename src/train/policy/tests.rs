//! Training on a few games.

use super::*;
use crate::search::policy::BUILT_IN;
use crate::train::datagen::{self, SearchLimit};

const AFRESH: Config = Config { start: None, rate: 0.006 };

fn train_on(games: u64, config: Config) -> anyhow::Result<(Box<Weights>, Accuracy)> {
    let folder = tempfile::tempdir().unwrap();
    let path = datagen::generate_in(folder.path(), games, SearchLimit::Depth(1));
    train(config, &[path], |_| {}, |warning| panic!("{warning}"))
}

#[test]
fn the_rounded_policy_finds_best_moves_that_it_has_not_seen() {
    let (_, Accuracy { first, first_eight }) = train_on(500, AFRESH).unwrap();
    // By chance it would be about one in thirty, and one in four.
    assert!(first > 0.15 && first_eight > 0.5, "{first} {first_eight}");
}

#[test]
fn too_few_games_are_refused() {
    assert!(train_on(2, AFRESH).is_err_and(|error| error.to_string().contains("too few games")));
}

#[test]
fn further_training_starts_from_the_same_weights_and_says_so() {
    let (weights, _) = train_on(150, Config { start: Some(&BUILT_IN), rate: 0.0 }).unwrap();
    let unnamed = Box::new(Weights { description: BUILT_IN.description, ..*weights });
    assert!(bytes_of(&*unnamed) == bytes_of(&BUILT_IN));
    let start =
        format!("from the file of XXH64 {:016x}", XxHash64::oneshot(0, bytes_of(&BUILT_IN)));
    let description = str::from_utf8(&weights.description).unwrap();
    assert!(description.contains(&start), "{description}");
}
