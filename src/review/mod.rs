//! Game review: what each position was worth, and what each move gave away.

mod appraisal;
mod critique;
mod json;
mod model;
mod reviewer;
mod win_rate;

pub(crate) use critique::{Event, Grade};
pub(crate) use model::{Moment, Review, Tally};
pub(crate) use reviewer::Reviewer;
pub(crate) use win_rate::Curve;
