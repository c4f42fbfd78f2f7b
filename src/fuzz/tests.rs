use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::Reader;
use crate::board::samples::{rngs, seeded};

/// `sample` with a few characters changed, dropped or doubled.
fn damaged(sample: &[u8], rng: &mut impl RngExt) -> Vec<u8> {
    let mut symbols: Vec<_> = sample.chunk_by(|_, byte| byte & 0xc0 == 0x80).collect();
    for _ in 0..rng.random_range(1..4) {
        let (at, other) = (rng.random_range(0..symbols.len()), *symbols.choose(rng).unwrap());
        symbols.splice(at..=at, [other].repeat(*[0, 1, 1, 1, 2].choose(rng).unwrap()));
    }
    symbols.concat()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damaged_input_is_refused_or_usable(mut rng in rngs()) {
        for reader in Reader::VARIANTS {
            reader.check(&damaged(reader.samples().choose(&mut rng).unwrap(), &mut rng));
        }
    }
}

#[test]
fn the_samples_are_usable() {
    for reader in Reader::VARIANTS {
        reader.samples().iter().for_each(|sample| reader.check(sample));
    }
}
