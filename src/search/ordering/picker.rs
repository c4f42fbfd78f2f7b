//! Moves in stages, each generated only if those before it brought no cutoff.

use arrayvec::ArrayVec;

use super::shortlist::Shortlist;
use super::{Contexts, Ratings};
use crate::board::{Bitboard, Move, Position, Scope, attacks};
use crate::cpu::accelerated;
use crate::search::exchange::{gains_at_least, immediate_gain, material};

/// The stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Stage {
    TableMove,
    GoodCaptures,
    Quiets,
    BadCaptures,
    DeclinedPromotions,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Picked {
    pub(in crate::search) mv: Move,
    pub(in crate::search) stage: Stage,
}

/// How far ahead of its rating a check that loses nothing is tried.
const SAFE_CHECK_BONUS: i32 = 10_000;

pub(in crate::search) struct Picker {
    stage: Stage,
    last_stage: Stage,
    skips_quiets: bool,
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

    #[inline(always)]
    pub(in crate::search) fn end_after(&mut self, stage: Stage) {
        self.last_stage = stage;
    }

    #[inline(always)]
    pub(in crate::search) fn next(
        &mut self,
        position: &Position,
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
                None => self.advance(position, ratings, contexts),
                Some(mv) if Some(mv) == self.table_move => {}
                Some(mv)
                    if self.stage == Stage::GoodCaptures && self.defers(position, ratings, mv) => {}
                Some(mv) => return Some(Picked { mv, stage: self.stage }),
            }
        }
    }

    /// Sets a capture aside for later if it loses material.
    #[inline(always)]
    fn defers(&mut self, position: &Position, ratings: &Ratings, mv: Move) -> bool {
        let least_gain =
            self.least_gain.unwrap_or_else(|| -rate_capture(position, ratings, mv) / 160);
        !gains_at_least(position, mv, least_gain) && self.bad_captures.try_push(mv).is_ok()
    }

    #[inline(always)]
    fn advance(&mut self, position: &Position, ratings: &Ratings, contexts: &Contexts) {
        self.stage = match self.stage {
            Stage::TableMove => {
                list_captures(&mut self.list, position, ratings);
                Stage::GoodCaptures
            }
            Stage::GoodCaptures => {
                if !self.skips_quiets {
                    list_quiets(&mut self.list, position, ratings, contexts);
                }
                Stage::Quiets
            }
            Stage::Quiets => {
                list_in_order(&mut self.list, &self.bad_captures);
                Stage::BadCaptures
            }
            Stage::BadCaptures => {
                list_declined_promotions(&mut self.list, position);
                Stage::DeclinedPromotions
            }
            Stage::DeclinedPromotions => unreachable!("no stage follows the last"),
        };
    }
}

#[inline(always)]
fn rate_capture(position: &Position, ratings: &Ratings, mv: Move) -> i32 {
    16 * immediate_gain(position, mv) - material(position.landing_kind(mv))
        + ratings.capture(position, mv)
}

fn list_captures(list: &mut Shortlist, position: &Position, ratings: &Ratings) {
    accelerated(
        #[inline(always)]
        move || {
            list.refill(
                #[inline(always)]
                |list| {
                    position.generate(
                        Scope::Captures,
                        #[inline(always)]
                        |set| {
                            for to in set.targets {
                                let mv = set.move_to(to);
                                list.add(mv, rate_capture(position, ratings, mv));
                            }
                        },
                    );
                },
            );
        },
    );
}

fn list_quiets(list: &mut Shortlist, position: &Position, ratings: &Ratings, contexts: &Contexts) {
    accelerated(
        #[inline(always)]
        move || {
            let us = position.side_to_move();
            list.refill(
                #[inline(always)]
                |list| {
                    position.generate(
                        Scope::Quiets,
                        #[inline(always)]
                        |set| {
                            let rater = ratings.quiet_rater(contexts, us, set.kind, set.is_drop());
                            let checks = match position.king(!us) {
                                Some(king) => attacks::of(!us, set.kind, king, position.occupied()),
                                None => Bitboard::EMPTY,
                            };
                            for to in set.targets - checks {
                                let mv = set.move_to(to);
                                list.add(mv, rater.rate(mv, to));
                            }
                            for to in set.targets & checks {
                                let mv = set.move_to(to);
                                let is_safe = gains_at_least(position, mv, 0);
                                list.add(
                                    mv,
                                    rater.rate(mv, to) + SAFE_CHECK_BONUS * i32::from(is_safe),
                                );
                            }
                        },
                    );
                },
            );
        },
    );
}

fn list_declined_promotions(list: &mut Shortlist, position: &Position) {
    list_in_order(list, &position.moves_in(Scope::DeclinedPromotions));
}

fn list_in_order(list: &mut Shortlist, moves: &[Move]) {
    list.refill(|list| (0..).zip(moves).for_each(|(place, &mv)| list.add(mv, -2 * place)));
}
