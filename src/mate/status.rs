//! What is known of a node: how hard it looks for each side, or who wins it.

use std::ops::{Index, IndexMut, Not};

use super::stock::Stock;

/// A side of a mate problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

impl Not for Role {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// A length of play. It can be -1 after a futile interposition, whose ply is about to be refunded.
pub(super) type Plies = i16;

/// The length of an escape that no mate ever ends.
pub(super) const FOREVER: Plies = Plies::MAX;

/// How many plies a node lies below the top of its search.
pub(super) type Depth = u16;

/// The proof and disproof numbers: how much work each role seems to need to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Numbers(pub(super) [u32; 2]);

impl Numbers {
    /// Thresholds that no node reaches.
    pub(super) const UNLIMITED: Self = Self([u32::MAX; 2]);

    #[inline(always)]
    pub(super) fn are_below(self, thresholds: Self) -> bool {
        self.0[0] < thresholds.0[0] && self.0[1] < thresholds.0[1]
    }

    /// The larger number for each role.
    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}

impl Index<Role> for Numbers {
    type Output = u32;

    #[inline(always)]
    fn index(&self, role: Role) -> &u32 {
        &self.0[role as usize]
    }
}

impl IndexMut<Role> for Numbers {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut u32 {
        &mut self.0[role as usize]
    }
}

/// A proof or a disproof.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruling {
    pub(super) winner: Role,
    /// There is a mate within this many plies if the attacker wins, and none if the defender does.
    pub(super) plies: Plies,
    /// The proof hand, which is all that the attacker needs; or the disproof hand, which is as
    /// much as it could hold and still fail.
    pub(super) stock: Stock,
    /// For a disproof that holds only because the line comes back to earlier nodes: the depth of
    /// the earliest.
    pub(super) returns_to: Option<Depth>,
}

impl Ruling {
    #[inline(always)]
    pub(super) fn mate(plies: Plies, stock: Stock) -> Self {
        Self { winner: Role::Attacker, plies, stock, returns_to: None }
    }

    #[inline(always)]
    pub(super) fn escape(plies: Plies, stock: Stock) -> Self {
        Self { winner: Role::Defender, plies, stock, returns_to: None }
    }

    /// Whether its winner would rather have this ruling than `other`, which it also wins.
    #[inline(always)]
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let strength = |it: &Self| (it.returns_to.unwrap_or(Depth::MAX), it.plies);
        match self.winner {
            Role::Attacker => self.plies < other.plies,
            Role::Defender => strength(self) > strength(other),
        }
    }

    /// The ruling on a node whose mover loses by this one and by `other` alike.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        match self.winner {
            Role::Attacker => {
                Self::mate(self.plies.max(other.plies), self.stock.union(other.stock))
            }
            Role::Defender => Self {
                returns_to: self.returns_to.into_iter().chain(other.returns_to).min(),
                ..Self::escape(self.plies.min(other.plies), self.stock.intersection(other.stock))
            },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Status {
    Open(Numbers),
    Settled(Ruling),
}
