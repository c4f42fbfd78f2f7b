//! Training a network: self-play data generation, the trainer, and rounds of both.

pub(crate) mod datagen;
mod packed;
pub(crate) mod rounds;
mod sample;
pub(crate) mod trainer;
