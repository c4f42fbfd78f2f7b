//! A position of a mate problem, and the steps that lead on from it.

use super::status::{Plies, Role};
use super::stock::Stock;
use crate::board::{Bitboard, HASH_MULTIPLIER, Kind, Move, Origin, Position, Scope};

/// What holds throughout one problem.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// Whether an interposition that is simply taken, and never used, adds nothing to the length.
    pub(super) ignores_futile_drops: bool,
    /// Whether a ruling for one hand says nothing of another, as when the referee would end the
    /// game with that hand alone.
    pub(super) separates_hands: bool,
}

/// A node as the table and the path know it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Identity {
    /// A hash of all but the hands.
    pub(super) board: u64,
    pub(super) stock: Stock,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) position: Position,
    /// Whose turn it is.
    pub(super) role: Role,
    pub(super) identity: Identity,
    /// The checker's capture of the piece just interposed, if it may be refunded.
    refund: Option<Move>,
}

/// A move out of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) mv: Move,
    /// Whether the attacker gives back the interposed piece that this move takes. Neither the drop
    /// nor the capture then counts toward the length.
    pub(super) is_refunded: bool,
}

impl Identity {
    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        self.board ^ scramble(self.stock.bits())
    }
}

impl Step {
    /// What it adds to the length of a mate.
    #[inline(always)]
    pub(super) fn plies(self) -> Plies {
        if self.is_refunded { -1 } else { 1 }
    }

    #[inline(always)]
    pub(super) fn dropped(self) -> Option<Kind> {
        match self.mv.origin() {
            Origin::Hand(kind) => Some(kind),
            Origin::Board(_) => None,
        }
    }
}

impl From<Move> for Step {
    #[inline(always)]
    fn from(mv: Move) -> Self {
        Self { mv, is_refunded: false }
    }
}

impl Node {
    /// The problem of `position`, in which the side to move attacks.
    pub(super) fn new(position: Position, terms: Terms) -> Self {
        let stock = Stock::of(position.hand(position.side_to_move()));
        let identity = terms.identify(position.board_key(), stock, None);
        Self { position, role: Role::Attacker, identity, refund: None }
    }

    #[inline(always)]
    pub(super) fn after(&self, step: Step, terms: Terms) -> Self {
        let mut position = self.position.after(step.mv);
        if step.is_refunded {
            position.give_back(self.position.kind_on(step.mv.to()));
        }
        let (identity, refund) = (self.identity_after(step, terms), self.refund_after(step, terms));
        Self { position, role: !self.role, identity, refund }
    }

    #[inline(always)]
    pub(super) fn identity_after(&self, step: Step, terms: Terms) -> Identity {
        let stock = match (self.role, step.dropped(), self.won_by(step)) {
            (Role::Attacker, Some(kind), _) => self.identity.stock.without(kind),
            (Role::Attacker, _, Some(kind)) => self.identity.stock.with(kind),
            _ => self.identity.stock,
        };
        terms.identify(
            self.position.board_key_after(step.mv),
            stock,
            self.refund_after(step, terms),
        )
    }

    /// The fewest plies that a mate could take after `step`.
    #[inline(always)]
    pub(super) fn least_plies_after(&self, step: Step, terms: Terms) -> Plies {
        match self.role {
            Role::Attacker => 0,
            Role::Defender if self.refund_after(step, terms).is_some() => -1,
            Role::Defender => 1,
        }
    }

    /// The piece that `step` takes and keeps.
    #[inline(always)]
    pub(super) fn won_by(&self, step: Step) -> Option<Kind> {
        self.position.piece_at(step.mv.to()).filter(|_| !step.is_refunded).map(|it| it.kind())
    }

    /// Visits the first step of each family. The rest of a family are so like the first that each
    /// waits until the one before has lost: a declined promotion, and other drops on one square.
    #[inline(always)]
    pub(super) fn first_steps(&self, mut visit: impl FnMut(Step)) {
        if self.role == Role::Attacker {
            return self.position.generate_checks(
                #[inline(always)]
                |mv| {
                    visit(mv.into());
                    if self
                        .refund
                        .is_some_and(|it| (it.origin(), it.to()) == (mv.origin(), mv.to()))
                    {
                        visit(Step { mv, is_refunded: true });
                    }
                },
            );
        }
        let mut dropped_on = Bitboard::EMPTY;
        self.position.generate(
            Scope::Usual,
            #[inline(always)]
            |set| {
                let mut targets = set.targets;
                if set.is_drop() {
                    targets -= dropped_on;
                    dropped_on |= targets;
                }
                for to in targets {
                    visit(set.move_to(to).into());
                }
            },
        );
    }

    /// The step that waits for `step` to lose.
    #[inline(always)]
    pub(super) fn next_in_family(&self, step: Step) -> Option<Step> {
        let position = &self.position;
        let mv = match (self.role, step.dropped()) {
            (Role::Defender, Some(last)) => {
                let kinds = position.hand(position.side_to_move()).kinds();
                let later = kinds.filter(|&kind| kind as u8 > last as u8);
                later.map(|kind| Move::drop(kind, step.mv.to())).find(|&mv| position.is_legal(mv))
            }
            (Role::Defender, None) => position.declining(step.mv),
            (Role::Attacker, _) => {
                position.declining(step.mv).filter(|&mv| position.gives_check(mv))
            }
        };
        mv.map(|mv| Step { mv, ..step })
    }

    /// Every step.
    pub(super) fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.first_steps(|first| {
            steps.extend(std::iter::successors(Some(first), |&step| self.next_in_family(step)));
        });
        steps
    }

    #[inline(always)]
    fn refund_after(&self, step: Step, terms: Terms) -> Option<Move> {
        if !terms.ignores_futile_drops || self.role == Role::Attacker {
            return None;
        }
        let checker = step.dropped().and(self.position.checkers().first())?;
        Some(Move::new(checker, step.mv.to(), false))
    }
}

impl Terms {
    #[inline(always)]
    fn identify(self, board_key: u64, stock: Stock, refund: Option<Move>) -> Identity {
        let hands = if self.separates_hands { scramble(stock.bits()).rotate_left(20) } else { 0 };
        let refund = refund.map_or(0, |mv| scramble(mv.bits().into()).rotate_left(40));
        Identity { board: board_key ^ hands ^ refund, stock }
    }
}

#[inline(always)]
fn scramble(bits: u32) -> u64 {
    let product = u64::from(bits).wrapping_mul(HASH_MULTIPLIER);
    product ^ product >> 29
}
