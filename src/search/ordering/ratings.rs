//! The history heuristics: how well each move has done elsewhere in the tree.

use bytemuck::Zeroable;

use crate::board::{Color, Kind, Move, Origin, Position, Square};

/// A running average of success, which moves less the nearer it is to its bounds.
#[derive(Clone, Copy, Zeroable)]
pub(in crate::search) struct Rating(i16);

impl Rating {
    pub(in crate::search) const MAX: i32 = 1 << 14;

    #[inline(always)]
    pub(in crate::search) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(in crate::search) fn reward(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / Self::MAX) as i16;
    }
}

/// Pieces that move alike share their ratings; drops of the seven kinds in hand have their own.
const MOVERS: usize = 10;
const ACTORS: usize = MOVERS + 7;

#[inline(always)]
fn actor(landing: Kind, is_drop: bool) -> usize {
    const MOVER: [u8; Kind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
    usize::from(MOVER[landing as usize]) + if is_drop { MOVERS } else { 0 }
}

/// A move by what landed where, as the key to ratings of later moves. The default is no move.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::search) struct Context(u16);

/// The moves one, two and four plies back.
pub(in crate::search) type Contexts = [Context; 3];

impl Context {
    const COUNT: usize = 1 + 2 * MOVERS * Square::COUNT;

    #[inline(always)]
    pub(in crate::search) fn of(position: &Position, mv: Move) -> Self {
        let mover = 2 * actor(position.kind_after(mv), false) + position.side_to_move() as usize;
        Self((1 + mover * Square::COUNT + mv.to().index()) as u16)
    }
}

/// A move that captures nothing, with what is needed to rate it away from its position.
#[derive(Clone, Copy)]
pub(in crate::search) struct Quiet {
    mv: Move,
    side: Color,
    actor: u8,
}

impl Quiet {
    #[inline(always)]
    pub(in crate::search) fn new(position: &Position, mv: Move) -> Self {
        let actor = actor(position.kind_after(mv), matches!(mv.origin(), Origin::Hand(_))) as u8;
        Self { mv, side: position.side_to_move(), actor }
    }
}

type BySquare = [Rating; Square::COUNT];

#[derive(Zeroable)]
pub(in crate::search) struct Ratings {
    /// By side and the move's own bits.
    quiets: [[Rating; Move::INDICES]; 2],
    /// By an earlier move, then side, actor and destination.
    sequels: [[[BySquare; ACTORS]; 2]; Context::COUNT],
    /// By side, taker, victim and square.
    captures: [[[BySquare; MOVERS]; MOVERS]; 2],
}

/// The ratings of one actor's quiet moves, looked up once for all its destinations.
pub(super) struct QuietRater<'a> {
    quiets: &'a [Rating; Move::INDICES],
    sequels: [&'a BySquare; 3],
}

impl QuietRater<'_> {
    #[inline(always)]
    pub(super) fn rate(&self, mv: Move, to: Square) -> i32 {
        let [reply, follow_up, plan] = self.sequels;
        self.quiets[mv.index()].get() + reply[to].get() + follow_up[to].get() + plan[to].get() / 2
    }
}

impl Ratings {
    #[inline(always)]
    pub(super) fn quiet_rater(
        &self,
        contexts: &Contexts,
        side: Color,
        landing: Kind,
        is_drop: bool,
    ) -> QuietRater<'_> {
        let actor = actor(landing, is_drop);
        let [reply, follow_up, plan] =
            contexts.map(|context| &self.sequels[usize::from(context.0)]);
        let sequels = [&reply[side][actor], &follow_up[side][actor], &plan[side][actor]];
        QuietRater { quiets: &self.quiets[side], sequels }
    }

    #[inline(always)]
    pub(in crate::search) fn quiet(
        &self,
        contexts: &Contexts,
        position: &Position,
        mv: Move,
    ) -> i32 {
        let is_drop = matches!(mv.origin(), Origin::Hand(_));
        let (side, landing) = (position.side_to_move(), position.kind_after(mv));
        self.quiet_rater(contexts, side, landing, is_drop).rate(mv, mv.to())
    }

    #[inline(always)]
    pub(in crate::search) fn reward_quiet(
        &mut self,
        contexts: &Contexts,
        quiet: Quiet,
        bonus: i32,
    ) {
        self.reward_anywhere(quiet, bonus);
        for &context in contexts {
            if context != Context::default() {
                let sequels = &mut self.sequels[usize::from(context.0)][quiet.side];
                sequels[usize::from(quiet.actor)][quiet.mv.to()].reward(bonus);
            }
        }
    }

    /// Rewards a quiet move regardless of what came before it.
    #[inline(always)]
    pub(in crate::search) fn reward_anywhere(&mut self, quiet: Quiet, bonus: i32) {
        self.quiets[quiet.side][quiet.mv.index()].reward(bonus);
    }

    #[inline(always)]
    pub(in crate::search) fn capture(&self, position: &Position, mv: Move) -> i32 {
        let (taker, victim) = Self::capture_actors(position, mv);
        self.captures[position.side_to_move()][taker][victim][mv.to()].get()
    }

    #[inline(always)]
    pub(in crate::search) fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (taker, victim) = Self::capture_actors(position, mv);
        self.captures[position.side_to_move()][taker][victim][mv.to()].reward(bonus);
    }

    #[inline(always)]
    fn capture_actors(position: &Position, mv: Move) -> (usize, usize) {
        (actor(position.kind_after(mv), false), actor(position.kind_on(mv.to()), false))
    }
}
