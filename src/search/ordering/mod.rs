//! Move ordering: guessing which move is best, so that the others can be cut off.

mod history;
mod move_picker;
mod scored_moves;
mod scoring;

pub(super) use history::{ContinuationKey, ContinuationKeys, HistoryEntry, MoveHistory, Quiet};
pub(super) use move_picker::{MovePicker, Picked, Stage};
pub(super) use scoring::Quiets;
