//! The transposition table (TT), shared between threads without locks.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

use super::{Bound, Score, params};
use crate::board::Move;
use crate::system::cpu::prefetch;
use crate::system::memory::Pages;

/// What is known of one position. Decisive scores count plies from that position.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    best_move: u16,
    score: i16,
    raw_eval: i16,
    depth: u8,
    flags: u8,
}

impl Entry {
    const NO_EVAL: i16 = i16::MIN;
    const BOUNDS: [Option<Bound>; 4] =
        [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)];
    const WAS_PV: u8 = 4;

    #[inline(always)]
    pub(super) fn new(
        best_move: Option<Move>,
        score: Option<(Score, Bound)>,
        raw_eval: Option<Score>,
        depth: i32,
        was_pv: bool,
    ) -> Self {
        Self {
            best_move: best_move.map_or(0, Move::bits),
            score: score.map_or(0, |(score, _)| score.0 as i16),
            raw_eval: raw_eval.map_or(Self::NO_EVAL, |eval| eval.0 as i16),
            depth: depth.clamp(0, u8::MAX.into()) as u8,
            flags: score.map_or(0, |(_, bound)| bound as u8 + 1)
                | (u8::from(was_pv) * Self::WAS_PV),
        }
    }

    #[inline(always)]
    pub(super) fn best_move(self) -> Option<Move> {
        Move::from_bits(self.best_move)
    }

    #[inline(always)]
    pub(super) fn score(self) -> Option<(Score, Bound)> {
        Some((Score(self.score.into()), Self::BOUNDS[usize::from(self.flags & 3)]?))
    }

    #[inline(always)]
    pub(super) fn raw_eval(self) -> Option<Score> {
        (self.raw_eval != Self::NO_EVAL).then_some(Score(self.raw_eval.into()))
    }

    #[inline(always)]
    pub(super) fn depth(self) -> i32 {
        self.depth.into()
    }

    #[inline(always)]
    pub(super) fn was_pv(self) -> bool {
        self.flags & Self::WAS_PV != 0
    }
}

/// An entry and its tag: 48 bits that tie key and entry together, then the generation that wrote it.
/// If two threads' writes interleave, the tag fits no key and the slot is merely lost.
#[derive(Zeroable)]
struct Slot {
    tag: AtomicU64,
    entry: AtomicU64,
}

#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// The key's high bits chose the bucket, so its low bits tell positions apart within it.
#[inline(always)]
fn checksum(key: u64, entry: u64) -> u64 {
    (key ^ entry ^ entry >> 48) << 16
}

pub(super) struct TranspositionTable {
    buckets: Pages<Bucket>,
    /// Counts searches.
    generation: u16,
    /// Entries from before this generation count as empty, which makes clearing instant.
    first_generation: u16,
    /// Whether no page has been touched yet.
    is_cold: bool,
}

impl TranspositionTable {
    pub(super) fn new(megabytes: usize) -> io::Result<Self> {
        let buckets = Pages::resident(megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()))?;
        Ok(Self { buckets, generation: 1, first_generation: 1, is_cold: true })
    }

    pub(super) fn megabytes(&self) -> usize {
        size_of_val(&*self.buckets) >> 20
    }

    pub(super) fn clear(&mut self) {
        if self.generation > u16::MAX / 2 {
            self.zero();
        }
        self.generation += 1;
        self.first_generation = self.generation;
    }

    pub(super) fn new_search(&mut self) {
        if self.generation == u16::MAX {
            self.zero();
        }
        self.generation += 1;
        self.is_cold = false;
    }

    pub(super) fn warm_up(&mut self) {
        if std::mem::take(&mut self.is_cold) {
            self.zero();
        }
    }

    fn zero(&mut self) {
        bytemuck::fill_zeroes(&mut self.buckets);
        (self.generation, self.first_generation) = (1, 1);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        for slot in &self.bucket(key).0 {
            let (tag, entry) = (slot.tag.load(Relaxed), slot.entry.load(Relaxed));
            if self.is_hit(tag, entry, key) {
                return Some(bytemuck::must_cast(entry));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, mut new: Entry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        for slot in slots {
            let (tag, bits) = (slot.tag.load(Relaxed), slot.entry.load(Relaxed));
            let old: Entry = bytemuck::must_cast(bits);
            let age = i32::from(self.generation) - i32::from(tag as u16);
            if self.is_hit(tag, bits, key) {
                let is_exact = matches!(new.score(), Some((_, Bound::Exact)));
                let best_move = if new.best_move == 0 { old.best_move } else { new.best_move };
                if age == 0 && !is_exact && new.depth() + params::tt_keep_deeper_by() <= old.depth()
                {
                    new = old;
                }
                new.best_move = best_move;
                victim = slot;
                break;
            }
            let worth = if (tag as u16) < self.first_generation {
                i32::MIN
            } else {
                old.depth() - params::tt_age_weight() * age
            };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let bits = bytemuck::must_cast(new);
        victim.entry.store(bits, Relaxed);
        victim.tag.store(checksum(key, bits) | u64::from(self.generation), Relaxed);
    }

    /// The thousandths of a sample that the current search wrote.
    pub(super) fn hashfull(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        sample.filter(|slot| slot.tag.load(Relaxed) as u16 == self.generation).count() as u32
    }

    #[inline(always)]
    fn is_hit(&self, tag: u64, entry: u64, key: u64) -> bool {
        (tag ^ checksum(key, entry)) >> 16 == 0 && tag as u16 >= self.first_generation
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, best_move: Option<&str>) -> Entry {
        let best_move = best_move.map(|text| text.parse().unwrap());
        Entry::new(best_move, Some((Score(-40), Bound::Lower)), Some(Score(7)), depth, true)
    }

    #[test]
    fn a_shallow_result_keeps_the_move_and_spares_a_deep_one() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(5, entry(9, Some("7g7f")));
        table.store(5, entry(8, None));
        table.store(5, entry(1, None));
        assert_eq!(table.probe(5), Some(entry(8, Some("7g7f"))));
        assert_eq!(table.probe(6), None);
    }

    #[test]
    fn nothing_survives_clearing_however_often_the_counter_wraps() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store(5, entry(9, None));
        for _ in 0..140_000 {
            table.clear();
            table.new_search();
            assert_eq!(table.probe(5), None);
        }
    }
}
