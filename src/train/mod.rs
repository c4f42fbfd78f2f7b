//! Training a network: self-play data generation, and the trainer.

pub(crate) mod datagen;
mod packed;
mod sample;
pub(crate) mod trainer;
