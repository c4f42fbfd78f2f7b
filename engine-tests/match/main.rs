//! `tachiai match`, with mock engines that misbehave to order.

#[path = "../support/mod.rs"]
pub mod support;

mod endings;
mod faults;
mod folders;
mod mock;
mod setting_up;
mod venue;
