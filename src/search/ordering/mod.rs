//! Move ordering: guessing which move is best, so that the others can be cut off.

mod history;
mod history_entry;
mod move_picker;
mod quiets;
mod scored_moves;
mod scoring;
mod threat_class;

pub(super) use history::{HistoryRow, HistoryRows, MoveHistory, OwnHistory, Quiet, RowHistory};
pub(super) use history_entry::HistoryEntry;
pub(super) use move_picker::{MovePicker, Picked, Stage};
pub(super) use quiets::{QuietThreshold, Quiets};
pub(super) use scored_moves::ScoredMoves;
pub(super) use scoring::Guide;
