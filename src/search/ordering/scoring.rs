//! What a node's moves are ordered by, and the listing of its captures.

use super::scored_moves::{ListedMove, ScoredMoves};
use super::{HistoryRows, MoveHistory};
use crate::board::{MAX_CAPTURES, Move, Threats};
use crate::nnue::Kernel;
use crate::nnue::kernel::with_simd;
use crate::search::params;
use crate::search::policy::{self, Policy, Situation};
use crate::search::see::{immediate_gain, piece_value, see_ge};

/// What a node's moves are ordered by, beside its position and the histories.
#[derive(Clone, Copy)]
pub(in crate::search) struct Guide {
    pub(in crate::search) rows: HistoryRows,
    pub(in crate::search) situation: Situation,
    /// How much history a unit of a quiet move's prior is worth.
    pub(in crate::search) prior_weight: i32,
    /// The instruction set that the policy runs on.
    pub(in crate::search) kernel: Kernel,
}

/// Lists one node's moves with their scores.
pub(super) struct Scorer<'a, 'b> {
    pub(super) threats: &'b Threats<'a>,
    pub(super) history: &'b MoveHistory<'b>,
    pub(super) guide: &'b Guide,
    /// Set up for the first move that needs it, and kept for the later stages.
    pub(super) policy: &'b mut Option<Policy<'a>>,
}

/// MVV-LVA, with capture history.
#[inline(always)]
pub(super) fn score_capture(threats: &Threats, history: &MoveHistory, mv: Move) -> i32 {
    let position = threats.position;
    params::capture_gain_weight() * immediate_gain(position, mv)
        - piece_value(position.kind_after(mv))
        + history.capture(threats, mv)
}

impl<'a> Scorer<'a, '_> {
    #[inline(always)]
    pub(super) fn policy(&mut self) -> &Policy<'a> {
        if self.policy.is_none() {
            self.set_up_policy();
        }
        self.policy.as_ref().expect("it has just been set up")
    }

    fn set_up_policy(&mut self) {
        with_simd!(self.guide.kernel, |_simd| {
            *self.policy = Some(Policy::new(&policy::BUILT_IN, self.threats, self.guide.situation));
        });
    }

    /// Lists the captures, or only those that gain `least_gain`.
    #[inline(always)]
    pub(super) fn list_captures(&mut self, list: &mut ScoredMoves, least_gain: Option<i32>) {
        let (threats, position) = (self.threats, self.threats.position);
        let us = position.side_to_move();
        let mut captures = arrayvec::ArrayVec::<Move, MAX_CAPTURES>::new();
        position.generate_captures(
            threats.of(us).all() & position.pieces_of(!us),
            #[inline(always)]
            |mv| {
                if least_gain.is_none_or(|gain| see_ge(threats, mv, gain)) {
                    captures.push(mv);
                }
            },
        );
        if !captures.is_empty() {
            self.score_captures(list, &captures);
        }
    }

    fn score_captures(&mut self, list: &mut ScoredMoves, captures: &[Move]) {
        let (threats, history, kernel) = (self.threats, self.history, self.guide.kernel);
        let policy = self.policy();
        with_simd!(kernel, |simd| {
            for &mv in captures {
                let prior = policy.prior_of_capture(simd, mv);
                let score = score_capture(threats, history, mv)
                    + params::capture_prior_weight() * i32::from(prior.0);
                list.add(ListedMove { prior, ..mv.into() }, score);
            }
            list.close();
        });
    }
}
