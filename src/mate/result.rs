//! What is known of a node: its proof and disproof numbers, or a proof or disproof.

use std::ops::{Index, IndexMut, Not};

use super::hand::PackedHand;

/// A side of a mate problem. The attacker moves at OR nodes, and the defender at AND nodes.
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

/// A length of play. It can be -1 after a futile interposition, whose capture takes its ply back.
pub(super) type Plies = i16;

/// The length of a disproof that holds for mates of any length.
pub(super) const INFINITE_PLIES: Plies = Plies::MAX;

/// How many plies a node lies below the root of its search.
pub(super) type Depth = u16;

/// The proof and disproof numbers: how much work the attacker and the defender seem to need to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct PnDn(pub(super) [u32; 2]);

impl PnDn {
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

impl Index<Role> for PnDn {
    type Output = u32;

    #[inline(always)]
    fn index(&self, role: Role) -> &u32 {
        &self.0[role as usize]
    }
}

impl IndexMut<Role> for PnDn {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut u32 {
        &mut self.0[role as usize]
    }
}

/// A proof or a disproof.
#[derive(Clone, Copy, Debug)]
pub(super) struct FinalResult {
    pub(super) winner: Role,
    /// There is a mate within this many plies if the attacker wins, and none if the defender does.
    pub(super) plies: Plies,
    /// The proof hand, which is all that the attacker needs; or the disproof hand, which is as
    /// much as it could hold and still fail.
    pub(super) hand: PackedHand,
    /// For a disproof that holds only because the line comes back to earlier nodes: the depth of
    /// the earliest.
    pub(super) repetition_depth: Option<Depth>,
}

impl FinalResult {
    #[inline(always)]
    pub(super) fn proof(plies: Plies, hand: PackedHand) -> Self {
        Self { winner: Role::Attacker, plies, hand, repetition_depth: None }
    }

    #[inline(always)]
    pub(super) fn disproof(plies: Plies, hand: PackedHand) -> Self {
        Self { winner: Role::Defender, plies, hand, repetition_depth: None }
    }

    /// Whether its winner would rather have this result than `other`, which it also wins.
    #[inline(always)]
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let strength = |it: &Self| (it.repetition_depth.unwrap_or(Depth::MAX), it.plies);
        match self.winner {
            Role::Attacker => self.plies < other.plies,
            Role::Defender => strength(self) > strength(other),
        }
    }

    /// The result of a node whose mover loses by this one and by `other` alike.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        match self.winner {
            Role::Attacker => Self::proof(self.plies.max(other.plies), self.hand.union(other.hand)),
            Role::Defender => Self {
                repetition_depth: self
                    .repetition_depth
                    .into_iter()
                    .chain(other.repetition_depth)
                    .min(),
                ..Self::disproof(self.plies.min(other.plies), self.hand.intersection(other.hand))
            },
        }
    }
}

/// What a search of a node returns.
#[derive(Clone, Copy, Debug)]
pub(super) enum SearchResult {
    Unknown(PnDn),
    Final(FinalResult),
}
