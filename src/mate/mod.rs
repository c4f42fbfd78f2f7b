//! Finding mates.

mod one_ply;

pub(crate) use one_ply::mate_in_one;
