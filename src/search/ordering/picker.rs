//! Moves in stages, each generated only if those before it brought no cutoff.

use arrayvec::ArrayVec;

use super::listing::{Quiets, rate_capture};
use super::shortlist::Shortlist;
use super::{Contexts, Ratings};
use crate::board::{Move, Scope, Threats};
use crate::search::exchange::gains_at_least;

/// The stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Stage {
    TableMove,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// The quiet moves that were left out as unsound, if any were.
    Sacrifices,
    DeclinedPromotions,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Picked {
    pub(in crate::search) mv: Move,
    pub(in crate::search) stage: Stage,
}

pub(in crate::search) struct Picker {
    stage: Stage,
    last_stage: Stage,
    skips_quiets: bool,
    quiets: Quiets,
    table_move: Option<Move>,
    /// The table move, until it is handed out.
    first: Option<Move>,
    /// What a good capture gains at least; `None` judges each by its rating.
    least_gain: Option<i32>,
    bad_captures: ArrayVec<Move, 32>,
    list: Shortlist,
}

impl Picker {
    /// Every move up to `last_stage`, starting with `table_move`, which must be legal.
    #[inline(always)]
    pub(in crate::search) fn new(
        table_move: Option<Move>,
        last_stage: Stage,
        least_gain: Option<i32>,
    ) -> Self {
        Self {
            stage: Stage::TableMove,
            last_stage,
            skips_quiets: false,
            quiets: Quiets::All,
            table_move,
            first: table_move,
            least_gain,
            bad_captures: ArrayVec::new(),
            list: Shortlist::new(),
        }
    }

    #[inline(always)]
    pub(in crate::search) fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Narrows the stage of quiet moves, unless they are listed already.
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
        ratings: &Ratings,
        contexts: &Contexts,
    ) -> Option<Picked> {
        if let Some(mv) = self.first.take() {
            return Some(Picked { mv, stage: Stage::TableMove });
        }
        loop {
            let candidate = match self.stage {
                Stage::TableMove => None,
                Stage::Quiets if self.skips_quiets => None,
                _ => self.list.take_best(),
            };
            match candidate {
                None if self.stage >= self.last_stage => return None,
                None => self.advance(threats, ratings, contexts),
                Some(mv) if Some(mv) == self.table_move => {}
                Some(mv)
                    if self.stage == Stage::GoodCaptures && self.defers(threats, ratings, mv) => {}
                Some(mv) => return Some(Picked { mv, stage: self.stage }),
            }
        }
    }

    /// Sets a capture aside for later if it loses material.
    #[inline(always)]
    fn defers(&mut self, threats: &Threats, ratings: &Ratings, mv: Move) -> bool {
        let least_gain =
            self.least_gain.unwrap_or_else(|| -rate_capture(threats.position, ratings, mv) / 160);
        !gains_at_least(threats, mv, least_gain) && self.bad_captures.try_push(mv).is_ok()
    }

    #[inline(always)]
    fn advance(&mut self, threats: &Threats, ratings: &Ratings, contexts: &Contexts) {
        let (position, us) = (threats.position, threats.position.side_to_move());
        self.list.clear();
        self.stage = match self.stage {
            Stage::TableMove => {
                if threats.of(us).all().intersects(position.pieces_of(!us)) {
                    self.list.list_captures(position, ratings);
                }
                Stage::GoodCaptures
            }
            Stage::GoodCaptures => {
                if !self.skips_quiets {
                    self.list.list_quiets(threats, ratings, contexts, self.quiets);
                }
                Stage::Quiets
            }
            Stage::Quiets => {
                if !self.bad_captures.is_empty() {
                    self.list.list_in_order(&self.bad_captures);
                }
                Stage::BadCaptures
            }
            Stage::BadCaptures => {
                if self.quiets == Quiets::Sound {
                    self.list.list_quiets(threats, ratings, contexts, Quiets::Sacrifices);
                }
                Stage::Sacrifices
            }
            Stage::Sacrifices => {
                self.list.list_in_order(&position.moves_in(Scope::DeclinedPromotions));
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
            let (threats, ratings) = (Threats::new(&position), bytemuck::zeroed_box::<Ratings>());
            let mut legal = position.legal_moves().to_vec();
            legal.sort_by_key(|mv| mv.index());
            let table_move = legal.get(pick.index(2 * legal.len() + 1)).copied();
            for choice in [Quiets::All, Quiets::Sound] {
                let mut picker = Picker::new(table_move, Stage::DeclinedPromotions, None);
                picker.choose_quiets(choice);
                let next = || Some(picker.next(&threats, &ratings, &Contexts::default())?.mv);
                let mut picked: Vec<Move> = std::iter::from_fn(next).collect();
                picked.sort_by_key(|mv| mv.index());
                prop_assert_eq!(&picked, &legal);
            }
        }
    }
}
