//! Generating one stage's moves, with the scores that order them.

use super::scored_moves::{ListedMove, ScoredMoves};
use super::threat_class::ThreatSquares;
use super::{HistoryRows, MoveHistory};
use crate::board::{Bitboard, CheckSquares, Move, MoveSet, Scope, Threats};
use crate::search::params;
use crate::search::policy::{self, Policy, Prior, Situation};
use crate::search::see::{immediate_gain, piece_value};
use crate::system::cpu::accelerated;

/// What a node's moves are ordered by, beside its position and the histories.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Guide {
    pub(in crate::search) rows: HistoryRows,
    pub(in crate::search) situation: Situation,
    /// How much history a unit of a quiet move's prior is worth.
    pub(in crate::search) prior_weight: i32,
}

/// What a quiet move must clear to count as likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Bar {
    pub(in crate::search) least_prior: i32,
    /// Whether it must also be a direct check, or not plainly give a piece away.
    pub(in crate::search) wants_safety: bool,
}

/// A choice among the quiet moves. Drops make them many, and each costs a history look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Quiets {
    All,
    Likely(Bar),
    Unlikely(Bar),
    /// The direct checks among the likely moves.
    Checks(Bar),
}

impl Quiets {
    /// Those of a piece's `targets` that may be chosen, and those that are whatever their prior.
    #[inline(always)]
    fn squares(self, targets: Bitboard, checks: Bitboard, losing: Bitboard) -> [Bitboard; 2] {
        let unsafe_for = |bar: Bar| (losing - checks).only_if(bar.wants_safety);
        match self {
            Self::All => [targets, targets],
            Self::Likely(bar) => [targets - unsafe_for(bar), Bitboard::EMPTY],
            Self::Unlikely(bar) => [targets, unsafe_for(bar)],
            Self::Checks(_) => [checks, Bitboard::EMPTY],
        }
    }

    #[inline(always)]
    fn admits(self, Prior(prior): Prior) -> bool {
        match self {
            Self::All => true,
            Self::Likely(bar) | Self::Checks(bar) => i32::from(prior) >= bar.least_prior,
            Self::Unlikely(bar) => i32::from(prior) < bar.least_prior,
        }
    }
}

/// MVV-LVA, with capture history.
#[inline(always)]
pub(super) fn score_capture(threats: &Threats, history: &MoveHistory, mv: Move) -> i32 {
    let position = threats.position;
    params::capture_gain_weight() * immediate_gain(position, mv)
        - piece_value(position.kind_after(mv))
        + history.capture(threats, mv)
}

impl ScoredMoves {
    pub(super) fn add_captures(&mut self, threats: &Threats, history: &MoveHistory, guide: &Guide) {
        let (position, us) = (threats.position, threats.position.side_to_move());
        let victims = threats.of(us).all() & position.pieces_of(!us);
        if victims.is_empty() {
            return;
        }
        accelerated(
            #[inline(always)]
            move || {
                let policy = Policy::new(&policy::BUILT_IN, threats, guide.situation);
                position.generate_captures(
                    victims,
                    #[inline(always)]
                    |mv| {
                        let prior = policy.prior_of_capture(position.kind_after(mv), mv);
                        let score = score_capture(threats, history, mv)
                            + params::capture_prior_weight() * i32::from(prior.0);
                        self.add(ListedMove { prior, ..mv.into() }, score);
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn add_quiets(
        &mut self,
        threats: &Threats,
        history: &MoveHistory,
        guide: &Guide,
        choice: Quiets,
    ) {
        accelerated(
            #[inline(always)]
            move || {
                let scorer = QuietScorer {
                    threats,
                    history,
                    guide,
                    policy: Policy::new(&policy::BUILT_IN, threats, guide.situation),
                    checking: CheckSquares::new(threats.position),
                    choice,
                };
                threats.position.generate(
                    Scope::Quiets,
                    #[inline(always)]
                    |set| {
                        if !set.targets.is_empty() {
                            scorer.add_set(set, self);
                        }
                    },
                );
                self.close();
            },
        );
    }

    pub(super) fn add_in_order(&mut self, moves: impl IntoIterator<Item = ListedMove>) {
        (0..).zip(moves).for_each(|(place, listed)| self.add(listed, -place));
        self.close();
    }
}

struct QuietScorer<'a> {
    threats: &'a Threats<'a>,
    history: &'a MoveHistory,
    guide: &'a Guide,
    policy: Policy<'a>,
    checking: CheckSquares,
    choice: Quiets,
}

impl QuietScorer<'_> {
    #[inline(always)]
    fn add_set(&self, set: MoveSet, list: &mut ScoredMoves) {
        let (us, kind, is_drop) = (self.threats.position.side_to_move(), set.kind, set.is_drop());
        let checks = set.targets & self.checking.of(kind);
        if matches!(self.choice, Quiets::Checks(_)) && checks.is_empty() {
            return;
        }
        let squares = ThreatSquares::new(self.threats, kind, is_drop);
        let [targets, certain] = self.choice.squares(set.targets, checks, squares.losing);
        let Some(first) = targets.first() else { return };
        let history = self.history.of_piece(&self.guide.rows, us, kind, is_drop);
        let mut piece = self.policy.of_piece(kind, set.move_to(first));
        for to in targets {
            let mv = set.move_to(to);
            if set.is_of_pawns() && to != first {
                piece = self.policy.of_piece(kind, mv);
            }
            let prior = self.policy.prior(&piece, mv, to);
            if self.choice.admits(prior) || certain.has(to) {
                let class = squares.class(mv, to);
                let score =
                    history.score(mv, to, class) + self.guide.prior_weight * i32::from(prior.0);
                list.add(ListedMove { mv, class, prior }, score);
            }
        }
    }
}
