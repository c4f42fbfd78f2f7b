//! Lazy SMP: every thread searches the same root, and they share the transposition table and the larger histories.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPoolBuilder;

use super::role::Role;
use super::worker::{SharedHistories, SharedState, ThreadData};
use super::{Report, ResourceError};
use crate::nnue::Evaluator;
use crate::system::memory::Pages;
use crate::system::resources::require_memory;

/// About what a thread's stacks and its own histories take.
const MEGABYTES_PER_THREAD: usize = 4;

pub(super) struct ThreadPool {
    /// The first is that of the main thread, which is the caller's own.
    pub(super) data: Vec<ThreadData>,
    /// The helper threads, in a pool that no other searcher can steal from.
    helpers: Option<rayon::ThreadPool>,
    histories: Pages<SharedHistories>,
    has_searched: bool,
}

impl ThreadPool {
    /// The main thread alone.
    pub(super) fn new(evaluator: &Evaluator) -> io::Result<Self> {
        let mut histories = Pages::resident(1)?;
        bytemuck::fill_zeroes(&mut histories);
        let data = vec![ThreadData::new(evaluator)?];
        Ok(Self { data, helpers: None, histories, has_searched: false })
    }

    pub(super) fn resize(
        &mut self,
        threads: usize,
        evaluator: &Evaluator,
    ) -> Result<(), ResourceError> {
        if threads == self.data.len() {
            return Ok(());
        }
        let megabytes = |threads: usize| threads.saturating_mul(MEGABYTES_PER_THREAD);
        require_memory(megabytes(threads), megabytes(self.data.len()))?;
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool.transpose().map_err(|error| ResourceError::Threads(error.to_string()))?;
        let added = (self.data.len()..threads).map(|_| ThreadData::new(evaluator));
        self.data.extend(added.collect::<io::Result<Vec<_>>>()?);
        self.data.truncate(threads);
        self.helpers = pool;
        Ok(())
    }

    /// Forgets what earlier searches have taught.
    pub(super) fn new_game(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.data.iter_mut().for_each(ThreadData::new_game);
            self.histories[0].rows.clear();
            bytemuck::write_zeroes(&mut self.histories[0].correction);
        }
    }

    /// Searches on every thread until the main one is done, and returns its report.
    pub(super) fn search(
        &mut self,
        shared: &SharedState,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        self.has_searched = true;
        self.histories[0].rows.new_search();
        let histories = &self.histories[0];
        let (main, helpers) = self.data.split_first_mut().expect("there is always a main thread");
        let mut search_on_main = || {
            let _stop_helpers = SetOnDrop(&shared.is_finished);
            main.search(shared, histories, Role::Main, on_report)
        };
        let Some(pool) = &self.helpers else { return search_on_main() };
        let report = pool.in_place_scope(|scope| {
            for (data, role) in helpers.iter_mut().zip((1..).map(Role::Helper)) {
                scope.spawn(move |_| drop(data.search(shared, histories, role, &mut |_| {})));
            }
            search_on_main()
        });
        Report { nodes: shared.nodes.load(Ordering::Relaxed), elapsed: shared.elapsed(), ..report }
    }
}

/// Raises its flag when it is dropped, and so even after a panic in a caller's callback.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
