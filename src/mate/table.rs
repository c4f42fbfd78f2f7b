//! What the search has learnt about each board, for any hand.
//!
//! Entries are found by linear probing from the board's place, so that one scan meets every hand
//! tried on that board.

use std::io;
use std::iter::Chain;
use std::ops::{ControlFlow, Range};

use super::node::Identity;
use super::path::Path;
use super::status::{Depth, Numbers, Plies, Role, Ruling, Status};
use super::stock::Stock;
use crate::system::cpu::prefetch;
use crate::system::memory::Pages;

/// The table starts small, so that small problems stay in cache, and grows this many times over.
const GROWTH: usize = 16;
const LEAST_LEN: usize = 1 << 14;
/// How many entries are moved in one call of [`Table::tidy`].
const SWEEP_SLICE: usize = 1 << 10;

pub(super) struct Table {
    entries: Pages<Entry>,
    used: usize,
    most_len: usize,
    sweep: Option<Sweep>,
}

/// A pass that puts each entry worth keeping in its proper place.
struct Sweep {
    places: Chain<Range<usize>, Range<usize>>,
    /// Where the entries come from, if not from the table itself.
    outgrown: Option<Pages<Entry>>,
    least_work: u32,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    board: u64,
    stock: Stock,
    /// How many nodes it took to learn.
    work: u32,
    fact: Fact,
}

#[derive(Clone, Copy, PartialEq, bytemuck::Zeroable)]
#[repr(u8)]
enum Fact {
    /// Ends a scan.
    Vacant = 0,
    /// Made needless by another entry, and free for reuse.
    Outdated,
    Open {
        least_depth: Depth,
        numbers: Numbers,
    },
    Mate(Plies),
    Escape(Plies),
    /// An escape that holds only after the same `span` nodes, whose hash is `stretch`.
    Loop {
        plies: Plies,
        span: Depth,
        stretch: u64,
    },
}

/// What the table says about a node that it cannot settle.
#[derive(Default)]
pub(super) struct Hints {
    /// The numbers from its last search.
    pub(super) own: Option<Numbers>,
    /// The least that other hands on its board imply.
    pub(super) floor: Numbers,
    /// Whether they were learnt nearer the top, and so may count the way back here.
    pub(super) may_be_circular: bool,
}

impl Table {
    pub(super) fn new(megabytes: usize) -> io::Result<Self> {
        // The table that is outgrown has to fit beside the last one.
        let room = megabytes.saturating_mul((1 << 20) / size_of::<Entry>());
        let most_len = (room / (GROWTH + 1) * GROWTH).max(LEAST_LEN);
        let lens = std::iter::successors(Some(most_len), |len| Some(len / GROWTH));
        let len = lens.take_while(|&len| len >= LEAST_LEN).last().unwrap_or(LEAST_LEN);
        Ok(Self { entries: Pages::zeroed(len)?, used: 0, most_len, sweep: None })
    }

    /// How much of the room is used, in thousandths.
    pub(super) fn fullness(&self) -> u32 {
        (self.used * 1000 / self.most_len) as u32
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: Identity) {
        prefetch(&self.entries[self.home(node.board)]);
    }

    /// The best ruling on whether `node`, reached by `path`, has a mate within `bound` plies.
    #[inline(always)]
    pub(super) fn probe(&self, node: Identity, bound: Plies, path: &Path) -> Result<Ruling, Hints> {
        let (mut best, mut hints) = (None::<Ruling>, Hints::default());
        let mut place = self.home(node.board);
        while let Some(entry) = self.occupant(place) {
            if entry.board == node.board {
                match entry.ruling(node.stock, bound, path) {
                    Some(new) if best.is_none_or(|old| new.is_better_than(&old)) => {
                        best = Some(new)
                    }
                    Some(_) => {}
                    None => entry.add_hints(node.stock, path.len(), &mut hints),
                }
            }
            place = self.after(place);
        }
        best.ok_or(hints)
    }

    /// Notes the `status` of `node`, reached by `path`, which took `work` more nodes to learn.
    #[inline(always)]
    pub(super) fn store(&mut self, node: Identity, status: Status, work: u32, path: &Path) {
        let mut new = Entry::new(node, status, work, path);
        let (mut place, mut free) = (self.home(node.board), None);
        while let Some(&old) = self.occupant(place) {
            if old.board == new.board && new.outdates(&old) {
                new.inherit(&old);
                self.entries[place].fact = Fact::Outdated;
            }
            if free.is_none() && matches!(self.entries[place].fact, Fact::Outdated) {
                free = Some(place);
            }
            place = self.after(place);
        }
        // Scans need a vacant entry to end at.
        if free.is_some() || self.used < self.entries.len() / 8 * 7 {
            self.used += usize::from(free.is_none());
            self.entries[free.unwrap_or(place)] = new;
        }
    }

    /// Does a moment's work on a crowded table: growing it, or forgetting the half that was least
    /// work. Nothing else may be asked of the table until this breaks.
    pub(super) fn tidy(&mut self) -> ControlFlow<()> {
        let is_crowded = self.used >= self.entries.len() / 8 * 5;
        let Some(mut sweep) = self.sweep.take().or_else(|| is_crowded.then(|| self.start_sweep()))
        else {
            return ControlFlow::Break(());
        };
        for place in sweep.places.by_ref().take(SWEEP_SLICE) {
            let slot = &mut sweep.outgrown.as_mut().unwrap_or(&mut self.entries)[place];
            let entry = Entry { fact: std::mem::replace(&mut slot.fact, Fact::Vacant), ..*slot };
            if entry.is_live() && entry.work >= sweep.least_work {
                self.insert(entry);
            }
        }
        self.sweep = sweep.places.clone().next().map(|_| sweep);
        ControlFlow::Continue(())
    }

    fn start_sweep(&mut self) -> Sweep {
        let len = self.entries.len();
        // Starting at a gap, no entry is moved before those that it was pushed past.
        let gap = (0..len).find(|&place| self.occupant(place).is_none()).unwrap_or(0);
        let larger = (len * GROWTH <= self.most_len).then(|| Pages::zeroed(len * GROWTH).ok());
        let outgrown = larger.flatten().map(|it| std::mem::replace(&mut self.entries, it));
        let least_work = if outgrown.is_some() { 0 } else { self.median_work().saturating_add(1) };
        self.used = 0;
        Sweep { places: (gap..len).chain(0..gap), outgrown, least_work }
    }

    fn median_work(&self) -> u32 {
        let sample = self.entries[..LEAST_LEN].iter().filter(|entry| entry.is_live());
        let mut works: Vec<u32> = sample.map(|entry| entry.work).collect();
        works.sort_unstable();
        works.get(works.len() / 2).copied().unwrap_or(0)
    }

    fn insert(&mut self, entry: Entry) {
        let mut place = self.home(entry.board);
        while self.occupant(place).is_some() {
            place = self.after(place);
        }
        self.entries[place] = entry;
        self.used += 1;
    }

    #[inline(always)]
    fn home(&self, board: u64) -> usize {
        ((u128::from(board) * self.entries.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.entries.len() { 0 } else { place + 1 }
    }

    #[inline(always)]
    fn occupant(&self, place: usize) -> Option<&Entry> {
        Some(&self.entries[place]).filter(|entry| !matches!(entry.fact, Fact::Vacant))
    }
}

impl Entry {
    #[inline(always)]
    fn new(node: Identity, status: Status, work: u32, path: &Path) -> Self {
        let (stock, fact) = match status {
            Status::Open(numbers) => (node.stock, Fact::Open { least_depth: path.len(), numbers }),
            Status::Settled(Ruling { winner, plies, stock, returns_to }) => (
                stock,
                match (winner, returns_to) {
                    (Role::Attacker, _) => Fact::Mate(plies),
                    (Role::Defender, None) => Fact::Escape(plies),
                    (Role::Defender, Some(depth)) => {
                        let (span, stretch) = (path.len() - depth, path.stretch_from(depth));
                        Fact::Loop { plies, span, stretch }
                    }
                },
            ),
        };
        Self { board: node.board, stock, work, fact }
    }

    fn is_live(&self) -> bool {
        !matches!(self.fact, Fact::Vacant | Fact::Outdated)
    }

    /// A proof serves every larger hand, and a disproof every smaller one.
    #[inline(always)]
    fn ruling(&self, stock: Stock, bound: Plies, path: &Path) -> Option<Ruling> {
        match self.fact {
            Fact::Mate(plies) if plies <= bound && stock.covers(self.stock) => {
                Some(Ruling::mate(plies, self.stock))
            }
            Fact::Escape(plies) if plies >= bound && self.stock.covers(stock) => {
                Some(Ruling::escape(plies, self.stock))
            }
            Fact::Loop { plies, span, stretch } if plies >= bound && self.stock.covers(stock) => {
                let returns_to = path.len().checked_sub(span);
                let applies = path.stretch_from(returns_to?) == stretch;
                applies.then_some(Ruling { returns_to, ..Ruling::escape(plies, self.stock) })
            }
            _ => None,
        }
    }

    /// With less in hand a mate is no easier to find, and with more an escape is not.
    #[inline(always)]
    fn add_hints(&self, stock: Stock, depth: Depth, hints: &mut Hints) {
        let Fact::Open { least_depth, numbers } = self.fact else { return };
        let role = match (self.stock.covers(stock), stock.covers(self.stock)) {
            (true, true) => {
                (hints.own, hints.may_be_circular) = (Some(numbers), least_depth < depth);
                return;
            }
            (true, false) => Role::Attacker,
            (false, true) => Role::Defender,
            (false, false) => return,
        };
        hints.floor[role] = hints.floor[role].max(numbers[role]);
    }

    /// Whether `old`, of the same board, says nothing that this entry does not.
    #[inline(always)]
    fn outdates(&self, old: &Self) -> bool {
        let (has_more, has_less) = (self.stock.covers(old.stock), old.stock.covers(self.stock));
        match (self.fact, old.fact) {
            (Fact::Open { .. }, Fact::Open { .. }) | (Fact::Loop { .. }, Fact::Loop { .. }) => {
                has_more && has_less
            }
            (Fact::Mate(_), Fact::Open { .. }) => has_less,
            (Fact::Mate(new), Fact::Mate(old)) => has_less && new <= old,
            (Fact::Escape(_), Fact::Open { .. }) => has_more,
            (Fact::Escape(new), Fact::Escape(old) | Fact::Loop { plies: old, .. }) => {
                has_more && new >= old
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn inherit(&mut self, old: &Self) {
        self.work = self.work.saturating_add(old.work);
        if let (Fact::Open { least_depth, .. }, Fact::Open { least_depth: earlier, .. }) =
            (&mut self.fact, old.fact)
        {
            *least_depth = earlier.min(*least_depth);
        }
    }
}
