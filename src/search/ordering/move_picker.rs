//! Staged move generation: each stage is generated only if those before it brought no cutoff.

use arrayvec::ArrayVec;

use super::scored_moves::{ListedMove, ScoredMoves};
use super::scoring::{Guide, Scorer, score_capture};
use super::threat_class::ThreatClass;
use super::{MoveHistory, Quiet, Quiets};
use crate::board::{Kind, Move, Scope, Threats};
use crate::search::params;
use crate::search::policy::{Policy, Prior};
use crate::search::see::see_ge;

/// The stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Stage {
    TtMove,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// The quiet moves that were left out as unlikely, if any were.
    UnlikelyQuiets,
    DeclinedPromotions,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Picked {
    pub(in crate::search) mv: Move,
    pub(in crate::search) stage: Stage,
    kind: Kind,
    class: ThreatClass,
    prior: Prior,
}

impl Picked {
    #[inline(always)]
    fn new(ListedMove { mv, kind, class, prior }: ListedMove, stage: Stage) -> Self {
        Self { mv, stage, kind, class, prior }
    }

    /// The TT move and declined promotions have none.
    #[inline(always)]
    pub(in crate::search) fn prior(self) -> Option<Prior> {
        (!matches!(self.stage, Stage::TtMove | Stage::DeclinedPromotions)).then_some(self.prior)
    }

    /// [`Quiet::new`], without working out again what the ordering has.
    #[inline(always)]
    pub(in crate::search) fn quiet(self, threats: &Threats) -> Option<Quiet> {
        match self.stage {
            Stage::Quiets | Stage::UnlikelyQuiets => Some(Quiet::of_class(
                threats.position.side_to_move(),
                self.mv,
                self.kind,
                self.class,
            )),
            _ => Quiet::new(threats, self.mv),
        }
    }
}

pub(in crate::search) struct MovePicker<'a> {
    stage: Stage,
    last_stage: Stage,
    skips_quiets: bool,
    quiets: Quiets,
    tt_move: Option<Move>,
    /// The TT move, until it is handed out.
    first: Option<Move>,
    /// What a good capture gains at least; `None` judges each by its ordering score.
    see_threshold: Option<i32>,
    /// Where bad captures would never be handed out, they are not scored either.
    lists_only_good_captures: bool,
    bad_captures: ArrayVec<ListedMove, 32>,
    policy: Option<Policy<'a>>,
}

impl<'a> MovePicker<'a> {
    /// Every move up to `last_stage`, starting with `tt_move`, which must be legal.
    #[inline(always)]
    pub(in crate::search) fn new(
        tt_move: Option<Move>,
        last_stage: Stage,
        see_threshold: Option<i32>,
    ) -> Self {
        Self {
            stage: Stage::TtMove,
            last_stage,
            skips_quiets: false,
            quiets: Quiets::All,
            tt_move,
            first: tt_move,
            see_threshold,
            lists_only_good_captures: last_stage == Stage::GoodCaptures && see_threshold.is_some(),
            bad_captures: ArrayVec::new(),
            policy: None,
        }
    }

    #[inline(always)]
    pub(in crate::search) fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Narrows the stage of quiet moves, unless they are generated already.
    #[inline(always)]
    pub(in crate::search) fn choose_quiets(&mut self, choice: Quiets) {
        self.quiets = choice;
    }

    #[inline(always)]
    pub(in crate::search) fn end_after(&mut self, stage: Stage) {
        self.last_stage = stage;
    }

    /// `list` is the same each time. Others may use it until a move but the TT's has been handed out.
    #[inline(always)]
    pub(in crate::search) fn next(
        &mut self,
        list: &mut ScoredMoves,
        threats: &Threats<'a>,
        history: &MoveHistory,
        guide: &Guide,
    ) -> Option<Picked> {
        if let Some(mv) = self.first.take() {
            return Some(Picked::new(mv.into(), Stage::TtMove));
        }
        loop {
            let candidate = match self.stage {
                Stage::TtMove => None,
                Stage::Quiets if self.skips_quiets => None,
                _ => list.take_best(),
            };
            match candidate {
                None if self.stage >= self.last_stage => return None,
                None => self.next_stage(list, threats, history, guide),
                Some(ListedMove { mv, .. }) if Some(mv) == self.tt_move => {}
                Some(listed)
                    if self.stage == Stage::GoodCaptures
                        && !self.lists_only_good_captures
                        && self.defers_bad_capture(threats, history, listed) => {}
                Some(listed) => return Some(Picked::new(listed, self.stage)),
            }
        }
    }

    /// Sets a capture aside for later if it loses material.
    #[inline(always)]
    fn defers_bad_capture(
        &mut self,
        threats: &Threats,
        history: &MoveHistory,
        listed: ListedMove,
    ) -> bool {
        let (mv, promise) = (listed.mv, i32::from(listed.prior.0) - params::good_capture_prior());
        let see_threshold = self.see_threshold.unwrap_or_else(|| {
            -score_capture(threats, history, mv) / params::good_capture_divisor()
                - promise * params::good_capture_prior_weight()
        });
        !see_ge(threats, mv, see_threshold) && self.bad_captures.try_push(listed).is_ok()
    }

    #[inline(always)]
    fn next_stage(
        &mut self,
        list: &mut ScoredMoves,
        threats: &Threats<'a>,
        history: &MoveHistory,
        guide: &Guide,
    ) {
        list.clear();
        let least_gain = self.see_threshold.filter(|_| self.lists_only_good_captures);
        let mut scorer = Scorer { threats, history, guide, policy: &mut self.policy };
        self.stage = match self.stage {
            Stage::TtMove => {
                scorer.list_captures(list, least_gain);
                Stage::GoodCaptures
            }
            Stage::GoodCaptures => {
                if !self.skips_quiets {
                    scorer.list_quiets(list, self.quiets);
                }
                Stage::Quiets
            }
            Stage::Quiets => {
                if !self.bad_captures.is_empty() {
                    list.add_in_order(self.bad_captures.iter().copied());
                }
                Stage::BadCaptures
            }
            Stage::BadCaptures => {
                if let Quiets::Likely(threshold) = self.quiets {
                    scorer.list_quiets(list, Quiets::Unlikely(threshold));
                }
                Stage::UnlikelyQuiets
            }
            Stage::UnlikelyQuiets => {
                list.add_in_order(
                    threats
                        .position
                        .moves_in(Scope::DeclinedPromotions)
                        .into_iter()
                        .map(Into::into),
                );
                Stage::DeclinedPromotions
            }
            Stage::DeclinedPromotions => unreachable!("no stage follows the last"),
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::samples::{positions, seeded};
    use crate::nnue::Kernel;
    use crate::search::ordering::QuietThreshold;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn every_legal_move_comes_once(position in positions(), pick: prop::sample::Index, least_prior in -60..30, wants_safety: bool) {
            let (own, shared) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
            let (threats, history) = (Threats::new(&position), MoveHistory { own: &own, shared: &shared });
            let mut legal = position.legal_moves().to_vec();
            legal.sort_by_key(|mv| mv.index());
            let guide = Guide { rows: Default::default(), situation: Default::default(), prior_weight: 1, kernel: Kernel::fastest() };
            let tt_move = legal.get(pick.index(2 * legal.len() + 1)).copied();
            for choice in [Quiets::All, Quiets::Likely(QuietThreshold { least_prior, wants_safety })] {
                let mut picker = MovePicker::new(tt_move, Stage::DeclinedPromotions, None);
                picker.choose_quiets(choice);
                let (mut picked, mut list) = (Vec::new(), ScoredMoves::default());
                while let Some(next) = picker.next(&mut list, &threats, &history, &guide) {
                    prop_assert_eq!(next.quiet(&threats), Quiet::new(&threats, next.mv));
                    picked.push(next.mv);
                }
                picked.sort_by_key(|mv| mv.index());
                prop_assert_eq!(&picked, &legal);
            }
        }
    }
}
