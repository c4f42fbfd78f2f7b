//! A shogi engine that is also the referee.
//!
//! Each module uses only those declared before it.

mod cpu;

pub mod board;

pub mod rules;

mod record;

mod usi;

#[doc(hidden)]
pub mod cli;
