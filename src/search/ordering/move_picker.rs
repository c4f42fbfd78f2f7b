//! Staged move generation: each stage is generated only if those before it brought no cutoff.

use arrayvec::ArrayVec;

use super::scored_moves::ScoredMoves;
use super::scoring::{Quiets, score_capture};
use super::threat_class::ThreatClass;
use super::{HistoryRows, MoveHistory, Quiet};
use crate::board::{Move, Scope, Threats};
use crate::search::params;
use crate::search::see::see_ge;

/// The stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Stage {
    TtMove,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// The quiet moves that were left out as unsafe, if any were.
    Sacrifices,
    DeclinedPromotions,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Picked {
    pub(in crate::search) mv: Move,
    pub(in crate::search) stage: Stage,
    /// What it was ordered by.
    score: i32,
}

impl Picked {
    /// [`Quiet::new`], without working out again what the ordering has.
    #[inline(always)]
    pub(in crate::search) fn quiet(self, threats: &Threats) -> Option<Quiet> {
        match self.stage {
            Stage::Quiets | Stage::Sacrifices => {
                Some(Quiet::of_class(threats.position, self.mv, ThreatClass::packed_in(self.score)))
            }
            _ => Quiet::new(threats, self.mv),
        }
    }
}

pub(in crate::search) struct MovePicker {
    stage: Stage,
    last_stage: Stage,
    skips_quiets: bool,
    quiets: Quiets,
    tt_move: Option<Move>,
    /// The TT move, until it is handed out.
    first: Option<Move>,
    /// What a good capture gains at least; `None` judges each by its ordering score.
    see_threshold: Option<i32>,
    bad_captures: ArrayVec<Move, 32>,
    list: ScoredMoves,
}

impl MovePicker {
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
            bad_captures: ArrayVec::new(),
            list: ScoredMoves::new(),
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

    #[inline(always)]
    pub(in crate::search) fn next(
        &mut self,
        threats: &Threats,
        history: &MoveHistory,
        rows: &HistoryRows,
    ) -> Option<Picked> {
        if let Some(mv) = self.first.take() {
            return Some(Picked { mv, stage: Stage::TtMove, score: 0 });
        }
        loop {
            let candidate = match self.stage {
                Stage::TtMove => None,
                Stage::Quiets if self.skips_quiets => None,
                _ => self.list.take_best(),
            };
            match candidate {
                None if self.stage >= self.last_stage => return None,
                None => self.next_stage(threats, history, rows),
                Some((mv, _)) if Some(mv) == self.tt_move => {}
                Some((mv, _))
                    if self.stage == Stage::GoodCaptures
                        && self.defers_bad_capture(threats, history, mv) => {}
                Some((mv, score)) => return Some(Picked { mv, stage: self.stage, score }),
            }
        }
    }

    /// Sets a capture aside for later if it loses material.
    #[inline(always)]
    fn defers_bad_capture(&mut self, threats: &Threats, history: &MoveHistory, mv: Move) -> bool {
        let see_threshold = self.see_threshold.unwrap_or_else(|| {
            -score_capture(threats, history, mv) / params::good_capture_divisor()
        });
        !see_ge(threats, mv, see_threshold) && self.bad_captures.try_push(mv).is_ok()
    }

    #[inline(always)]
    fn next_stage(&mut self, threats: &Threats, history: &MoveHistory, rows: &HistoryRows) {
        self.list.clear();
        self.stage = match self.stage {
            Stage::TtMove => {
                self.list.add_captures(threats, history);
                Stage::GoodCaptures
            }
            Stage::GoodCaptures => {
                if !self.skips_quiets {
                    self.list.add_quiets(threats, history, rows, self.quiets);
                }
                Stage::Quiets
            }
            Stage::Quiets => {
                if !self.bad_captures.is_empty() {
                    self.list.add_in_order(&self.bad_captures);
                }
                Stage::BadCaptures
            }
            Stage::BadCaptures => {
                if self.quiets == Quiets::Safe {
                    self.list.add_quiets(threats, history, rows, Quiets::Sacrifices);
                }
                Stage::Sacrifices
            }
            Stage::Sacrifices => {
                self.list.add_in_order(&threats.position.moves_in(Scope::DeclinedPromotions));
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

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn every_legal_move_comes_once(position in positions(), pick: prop::sample::Index) {
            let (threats, history) = (Threats::new(&position), bytemuck::zeroed_box::<MoveHistory>());
            let mut legal = position.legal_moves().to_vec();
            legal.sort_by_key(|mv| mv.index());
            let tt_move = legal.get(pick.index(2 * legal.len() + 1)).copied();
            for choice in [Quiets::All, Quiets::Safe] {
                let mut picker = MovePicker::new(tt_move, Stage::DeclinedPromotions, None);
                picker.choose_quiets(choice);
                let mut picked = Vec::new();
                while let Some(next) = picker.next(&threats, &history, &HistoryRows::default()) {
                    prop_assert_eq!(next.quiet(&threats), Quiet::new(&threats, next.mv));
                    picked.push(next.mv);
                }
                picked.sort_by_key(|mv| mv.index());
                prop_assert_eq!(&picked, &legal);
            }
        }
    }
}
