//! Openings and castles: what they are called, and how they are played.
//!
//! Every square and move in this module is written as Black would play it.

mod castle;
mod classify;
mod shape;
mod system;

#[cfg(test)]
mod tests;

pub(crate) use castle::Castle;
pub(crate) use classify::{Strategy, classify};
pub(crate) use system::System;
