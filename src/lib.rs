//! A shogi engine that is also the referee.
//!
//! Each module uses only those declared before it.

mod cpu;
mod files;
mod memory;
mod resources;
mod shard;
mod statistics;

pub mod board;

pub mod rules;

pub mod nnue;

mod mate;

pub mod search;

mod record;

mod judge;

mod review;
mod usi;

mod report;
mod train;

mod arena;

#[doc(hidden)]
pub mod cli;
