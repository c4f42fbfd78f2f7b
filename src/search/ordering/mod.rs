//! Guessing which move is best, so that the others can be cut off.

mod listing;
mod picker;
mod ratings;
mod shortlist;

pub(super) use listing::Quiets;
pub(super) use picker::{Picked, Picker, Stage};
pub(super) use ratings::{Context, Contexts, Quiet, Rating, Ratings};
