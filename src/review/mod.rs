//! Game review: what each position was worth, and what each move gave away.

mod json;
mod model;
mod move_review;
mod position_analysis;
mod reviewer;
mod win_rate;

pub(crate) use model::{PlayerStats, Review, ReviewedPly};
pub(crate) use move_review::{Event, Grade};
pub(crate) use reviewer::Reviewer;
pub(crate) use win_rate::Curve;
