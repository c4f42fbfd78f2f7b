//! Rulings on records: what the board proves, what the record claims, and the evidence.

mod claim;
mod evidence;
mod explain;
mod json;
mod judgement;

pub(crate) use explain::{Language, foul_in_japanese, reason_in_japanese};
pub(crate) use judgement::Judgement;
