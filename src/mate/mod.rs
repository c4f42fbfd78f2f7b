//! Finding mates: in one ply for the search, and of any length for mate problems (tsume).
//!
//! [`Solver`] asks [`prover`] for a mate within ever tighter bounds, and [`line`] reads one out.

mod backing_up;
mod frame;
mod leaf;
mod line;
mod node;
mod one_ply;
mod outlook;
mod path;
mod prover;
mod referee;
mod solver;
mod status;
mod stock;
mod table;

#[cfg(test)]
mod tests;

pub(crate) use one_ply::mate_in_one;
pub(crate) use solver::{Answer, MAX_PLIES, Mate, Progress, Question, Solver};
