//! A position of a mate problem, and the steps that lead on from it.

use super::hand::PackedHand;
use super::result::{Plies, Role};
use crate::board::{Bitboard, HASH_MULTIPLIER, Kind, Move, Origin, Position, Scope};

/// What holds throughout one problem.
#[derive(Clone, Copy)]
pub(super) struct Config {
    /// Whether an interposition that is simply taken, and never used, adds nothing to the length.
    pub(super) ignore_futile_drops: bool,
    /// Whether a result for one hand says nothing of another, as when the referee would end the
    /// game with that hand alone.
    pub(super) separates_hands: bool,
}

/// A node as the table and the path know it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeKey {
    /// A hash of all but the hands.
    pub(super) board: u64,
    pub(super) hand: PackedHand,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) position: Position,
    /// Whose turn it is.
    pub(super) role: Role,
    pub(super) key: NodeKey,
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

impl NodeKey {
    #[inline(always)]
    pub(super) fn hash(self) -> u64 {
        self.board ^ mix(self.hand.bits())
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
    pub(super) fn new(position: Position, config: Config) -> Self {
        let hand = PackedHand::of(position.hand(position.side_to_move()));
        let key = config.key(position.board_key(), hand, None);
        Self { position, role: Role::Attacker, key, refund: None }
    }

    #[inline(always)]
    pub(super) fn after(&self, step: Step, config: Config) -> Self {
        let mut position = self.position.after(step.mv);
        if step.is_refunded {
            position.give_back(self.position.kind_on(step.mv.to()));
        }
        let (key, refund) = (self.key_after(step, config), self.refund_after(step, config));
        Self { position, role: !self.role, key, refund }
    }

    #[inline(always)]
    pub(super) fn key_after(&self, step: Step, config: Config) -> NodeKey {
        let hand = match (self.role, step.dropped(), self.captured_by(step)) {
            (Role::Attacker, Some(kind), _) => self.key.hand.without(kind),
            (Role::Attacker, _, Some(kind)) => self.key.hand.with(kind),
            _ => self.key.hand,
        };
        config.key(self.position.board_key_after(step.mv), hand, self.refund_after(step, config))
    }

    /// The fewest plies that a mate could take after `step`.
    #[inline(always)]
    pub(super) fn min_plies_after(&self, step: Step, config: Config) -> Plies {
        match self.role {
            Role::Attacker => 0,
            Role::Defender if self.refund_after(step, config).is_some() => -1,
            Role::Defender => 1,
        }
    }

    /// The piece that `step` takes and keeps.
    #[inline(always)]
    pub(super) fn captured_by(&self, step: Step) -> Option<Kind> {
        self.position.piece_at(step.mv.to()).filter(|_| !step.is_refunded).map(|it| it.kind())
    }

    /// Visits all steps but the delayed ones: declined promotions, and further drops on one square.
    /// Each is so like the move before it that it is expanded only once that one has lost.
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

    /// The step that is delayed until `step` has lost.
    #[inline(always)]
    pub(super) fn next_delayed(&self, step: Step) -> Option<Step> {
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
            steps.extend(std::iter::successors(Some(first), |&step| self.next_delayed(step)));
        });
        steps
    }

    #[inline(always)]
    fn refund_after(&self, step: Step, config: Config) -> Option<Move> {
        if !config.ignore_futile_drops || self.role == Role::Attacker {
            return None;
        }
        let checker = step.dropped().and(self.position.checkers().first())?;
        Some(Move::new(checker, step.mv.to(), false))
    }
}

impl Config {
    #[inline(always)]
    fn key(self, board_key: u64, hand: PackedHand, refund: Option<Move>) -> NodeKey {
        let hands = if self.separates_hands { mix(hand.bits()).rotate_left(20) } else { 0 };
        let refund = refund.map_or(0, |mv| mix(mv.bits().into()).rotate_left(40));
        NodeKey { board: board_key ^ hands ^ refund, hand }
    }
}

#[inline(always)]
fn mix(bits: u32) -> u64 {
    let product = u64::from(bits).wrapping_mul(HASH_MULTIPLIER);
    product ^ product >> 29
}
