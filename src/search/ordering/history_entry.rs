//! One number of a history table.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

/// A running average of success, which moves less the nearer it is to its bounds (history gravity).
///
/// Threads may share one. If two update it at once, one update is lost, which costs less than a lock.
#[derive(Zeroable)]
pub(in crate::search) struct HistoryEntry(AtomicI16);

impl HistoryEntry {
    const MAX: i32 = 1 << 14;

    #[inline(always)]
    pub(in crate::search) fn get(&self) -> i32 {
        self.0.load(Relaxed).into()
    }

    #[inline(always)]
    pub(in crate::search) fn update(&self, bonus: i32) {
        // Only a tuner's extremes come this far.
        let bonus = if cfg!(feature = "tune") { bonus.clamp(-Self::MAX, Self::MAX) } else { bonus };
        let old = self.get();
        self.0.store((old + bonus - old * bonus.abs() / Self::MAX) as i16, Relaxed);
    }
}
