//! Many searches side by side, one on each thread of a rayon pool.

use std::sync::{Mutex, MutexGuard};

use super::{ResourceError, Searcher};
use crate::nnue::Evaluator;
use crate::system::resources::require_memory;

/// A single-threaded searcher for each thread of a pool.
pub(crate) struct Crew(Vec<Mutex<Searcher>>);

impl Crew {
    /// For the current pool.
    pub(crate) fn new(evaluator: &Evaluator, hash_mb: usize) -> Result<Self, ResourceError> {
        let threads = rayon::current_num_threads();
        require_memory(hash_mb.saturating_mul(threads), 0)?;
        let searcher = |_| Searcher::new(evaluator.clone(), 1, hash_mb).map(Mutex::new);
        (0..threads).map(searcher).collect::<Result<_, _>>().map(Self)
    }

    /// The current thread's searcher.
    pub(crate) fn own(&self) -> MutexGuard<'_, Searcher> {
        self.0[rayon::current_thread_index().unwrap_or(0)].lock().expect("a panic ends the run")
    }
}
