//! Rulings on records: what the board proves, what the record claims, and the evidence.

mod applied_rules;
mod claim;
mod evidence;
mod explain;
mod json;
mod judgement;
mod language;

pub(crate) use explain::{foul_in_japanese, reason_in_japanese};
pub(crate) use judgement::Judgement;
pub(crate) use language::Language;
