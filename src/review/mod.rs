//! Game review: what each position was worth, and what each move gave away.

mod appraisal;
mod critique;
mod json;
mod model;
mod reviewer;
mod summary;
mod win_rate;
mod words;

pub(crate) use critique::Grade;
pub(crate) use model::Review;
pub(crate) use reviewer::Reviewer;
pub(crate) use win_rate::Curve;
