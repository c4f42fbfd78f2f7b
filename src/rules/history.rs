//! Every position so far, in the game and in the search's current line alike.

use crate::board::Position;

/// How many times a position must stand to end the game.
pub(super) const OCCURRENCES_TO_END: u32 = 4;

const NONE: u32 = u32::MAX;

/// Keeping buckets this sparse lets nearly every look-up end at an empty one.
const BUCKETS_PER_ENTRY: usize = 8;

/// A stack of position keys that finds a repeat in constant time, however far back it lies.
///
/// The entries double as the chains of a hash table: each bucket names its newest entry, and each
/// entry the one that it displaced. Popping an entry puts that one back.
#[derive(Clone, Debug)]
pub struct History {
    entries: Vec<Entry>,
    buckets: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    displaced: u32,
    count: Count,
    /// How many moves in a row the side that just moved has checked.
    checks: u32,
}

/// Where a position stands in the count of repetitions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    /// The last ply at which this position occurred before.
    previous: u32,
    /// 1 for a new position, 2 for its first repeat, and so on.
    occurrence: u32,
    /// Plies before this one do not count toward repetition.
    floor: u32,
}

/// The fourth occurrence that a cycle of moves leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fourfold {
    /// How many more plies it takes; 0 if it stands now.
    pub(super) plies_ahead: u32,
    pub(super) checker: Option<Checker>,
}

/// The side that checked on every move of a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Checker {
    JustMoved,
    ToMove,
}

impl History {
    /// A history that holds only `start`, as ply 0.
    pub fn new(start: &Position) -> Self {
        let mut history = Self { entries: Vec::new(), buckets: vec![NONE; 2048] };
        history.push_with_floor(0, start);
        history
    }

    /// Adds the position that the next move led to.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        self.push_with_floor(self.count().floor, position);
    }

    /// Takes the last position back.
    ///
    /// # Panics
    /// If only the start is left.
    #[inline(always)]
    pub fn pop(&mut self) {
        assert!(self.entries.len() > 1, "the start cannot be taken back");
        let Entry { key, displaced, .. } = *self.top();
        *self.bucket(key) = displaced;
        self.entries.pop();
    }

    /// How many times the current position has occurred, this time included.
    #[inline(always)]
    pub fn times_stood(&self) -> u32 {
        self.count().occurrence
    }

    /// How many more times the current position must stand to end the game.
    pub fn occurrences_left(&self) -> u32 {
        OCCURRENCES_TO_END.saturating_sub(self.times_stood())
    }

    /// The plies at which the current position occurred, earliest first.
    pub fn plies_stood(&self) -> Vec<usize> {
        let mut plies: Vec<_> = self.occurrences_back_from(self.ply()).collect();
        plies.reverse();
        plies
    }

    /// The current position's ply.
    #[inline(always)]
    pub(crate) fn ply(&self) -> usize {
        self.entries.len() - 1
    }

    /// How many moves in a row, up to `plies_ago`, the side that moved then had checked.
    #[inline(always)]
    pub(crate) fn checks_in_a_row(&self, plies_ago: usize) -> u32 {
        self.ply().checked_sub(plies_ago).map_or(0, |ply| self.entries[ply].checks)
    }

    /// Adds the position after a null move, which no repetition can span.
    #[inline(always)]
    pub(crate) fn push_null_move(&mut self, position: &Position) {
        self.push_with_floor(self.entries.len() as u32, position);
    }

    /// A hash of the positions whose next occurrence ends the game; 0 if there are none.
    pub(crate) fn threefold_key(&self) -> u64 {
        let counted = &self.entries[self.count().floor as usize..];
        let threefold =
            counted.iter().filter(|entry| entry.count.occurrence == OCCURRENCES_TO_END - 1);
        threefold.fold(0, |hash, entry| hash ^ entry.key)
    }

    /// Counts afresh, with the current position standing for the first time.
    pub(super) fn restart_count(&mut self) {
        self.set_count(Count { previous: NONE, occurrence: 1, floor: self.ply() as u32 });
    }

    /// That of the current position.
    #[inline(always)]
    pub(super) fn count(&self) -> Count {
        self.top().count
    }

    pub(super) fn set_count(&mut self, count: Count) {
        let ply = self.ply();
        self.entries[ply].count = count;
    }

    /// The last ply at which the current position occurred before.
    #[inline(always)]
    pub(super) fn previous_occurrence(&self) -> Option<usize> {
        self.previous_of(self.ply())
    }

    /// How the game ends if the moves since the previous occurrence are repeated until it does.
    pub(super) fn fourfold(&self) -> Option<Fourfold> {
        let (previous, now) = (self.previous_occurrence()?, self.ply());
        let fourth_at = |ply: usize| {
            let laps = OCCURRENCES_TO_END.saturating_sub(self.entries[ply].count.occurrence);
            ply + laps as usize * (now - previous)
        };
        // A position inside the cycle may have a head start from earlier in the game.
        let decisive = (previous + 1..=now).min_by_key(|&ply| fourth_at(ply))?;
        let first = self.occurrences_back_from(decisive).last()?;
        let span = (now - first.min(previous)) as u32;
        let checker = match (
            self.checks_in_a_row(0) >= span.div_ceil(2),
            self.checks_in_a_row(1) >= span / 2,
        ) {
            (true, false) => Some(Checker::JustMoved),
            (false, true) => Some(Checker::ToMove),
            _ => None,
        };
        Some(Fourfold { plies_ahead: fourth_at(decisive).saturating_sub(now) as u32, checker })
    }

    fn occurrences_back_from(&self, ply: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(ply), |&ply| self.previous_of(ply))
    }

    #[inline(always)]
    fn previous_of(&self, ply: usize) -> Option<usize> {
        let previous = self.entries[ply].count.previous;
        (previous != NONE).then_some(previous as usize)
    }

    #[inline(always)]
    fn top(&self) -> &Entry {
        &self.entries[self.ply()]
    }

    #[inline(always)]
    fn bucket(&mut self, key: u64) -> &mut u32 {
        let mask = self.buckets.len() - 1;
        &mut self.buckets[key as usize & mask]
    }

    #[inline(always)]
    fn push_with_floor(&mut self, floor: u32, position: &Position) {
        let (key, ply) = (position.key(), self.entries.len());
        if ply * BUCKETS_PER_ENTRY > self.buckets.len() {
            self.rehash();
        }
        let displaced = std::mem::replace(self.bucket(key), ply as u32);
        let (mut previous, mut occurrence) = (NONE, 1);
        let mut candidate = displaced;
        while let Some(entry) = self.entries.get(candidate as usize).filter(|_| candidate >= floor)
        {
            if entry.key == key {
                (previous, occurrence) = (candidate, entry.count.occurrence + 1);
                break;
            }
            candidate = entry.displaced;
        }
        let earlier_checks = ply.checked_sub(2).map_or(0, |ply| self.entries[ply].checks);
        let checks = if position.in_check() { earlier_checks + 1 } else { 0 };
        self.entries.push(Entry {
            key,
            displaced,
            count: Count { previous, occurrence, floor },
            checks,
        });
    }

    #[cold]
    fn rehash(&mut self) {
        self.buckets = vec![NONE; 2 * self.buckets.len()];
        for ply in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[ply].key);
            self.entries[ply].displaced = std::mem::replace(bucket, ply as u32);
        }
    }
}
