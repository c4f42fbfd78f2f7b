//! `tachiai match` and `tachiai tune`, with mock engines that misbehave on request.

#[path = "../support/mod.rs"]
pub mod support;

mod endings;
mod faults;
mod folders;
mod mock;
mod pondering;
mod scratch;
mod setup;
mod tournaments;
mod tuning;
