//! Growing a network: self-play games into data, and data into weights.

pub(crate) mod datagen;
mod packed;
mod sample;
pub(crate) mod trainer;
