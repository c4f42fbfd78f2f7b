//! The line from the root of a search down to its current node.
//!
//! The attacker checks on every move, so repeating can only lose or draw, and a shortest mate never
//! comes back to a board with no more in hand than before. The search counts that as a disproof.

use super::node::NodeKey;
use super::result::Depth;

const BUCKETS: usize = 1 << 12;

pub(super) struct Path {
    links: Vec<Link>,
    /// The deepest node among those whose boards fall in each bucket.
    deepest: Vec<Option<Depth>>,
}

struct Link {
    key: NodeKey,
    /// The next node up the path in the same bucket.
    above: Option<Depth>,
    /// The sum of the hashes of this node and all above it.
    sum: u64,
}

impl Path {
    pub(super) fn new() -> Self {
        Self { links: Vec::new(), deepest: vec![None; BUCKETS] }
    }

    /// The depth of the next node.
    #[inline(always)]
    pub(super) fn len(&self) -> Depth {
        self.links.len() as Depth
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: NodeKey) {
        let depth = self.len();
        let above = self.deepest[key.board as usize % BUCKETS].replace(depth);
        let sum = self.sum_above(depth).wrapping_add(key.hash());
        self.links.push(Link { key, above, sum });
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if let Some(link) = self.links.pop() {
            self.deepest[link.key.board as usize % BUCKETS] = link.above;
        }
    }

    /// The deepest node that has the board of `next`, and at least as much in the attacker's hand.
    #[inline(always)]
    pub(super) fn find_repetition(&self, next: NodeKey) -> Option<Depth> {
        let link = |depth: Depth| &self.links[usize::from(depth)];
        let first = self.deepest[next.board as usize % BUCKETS];
        std::iter::successors(first, |&depth| link(depth).above).find(|&depth| {
            let earlier = link(depth).key;
            earlier.board == next.board && earlier.hand.covers(next.hand)
        })
    }

    /// A hash of the nodes from `depth` down, whatever their order.
    #[inline(always)]
    pub(super) fn key_from(&self, depth: Depth) -> u64 {
        self.sum_above(self.len()).wrapping_sub(self.sum_above(depth))
    }

    #[inline(always)]
    fn sum_above(&self, depth: Depth) -> u64 {
        depth.checked_sub(1).map_or(0, |last| self.links[usize::from(last)].sum)
    }
}
