//! The network, threads and transposition table: made on first use, and again only when options
//! change.

use std::sync::Arc;

use super::options::DEFAULT_HASH_MB;
use super::{Event, Listener, LoadError, NetworkOptions, Options, Warning};
use crate::nnue::{Evaluator, Network};
use crate::search::{ResourceError, Searcher};
use crate::system::resources::{ALWAYS_GRANTED_MB, fit_memory, require_memory};

#[derive(Default)]
pub(super) struct Resources {
    /// The network, and the options that it was loaded under.
    network: Option<(NetworkOptions, Arc<Network>)>,
    /// `None` before its first use, and while it is lent.
    searcher: Option<Searcher>,
    /// The sizes last asked for, so that a refusal is neither repeated nor tried again.
    threads: Option<usize>,
    hash_mb: Option<usize>,
}

impl Resources {
    pub(super) fn evaluator(&mut self, options: &Options) -> Result<Evaluator, LoadError> {
        let wanted = &options.network;
        let network = match self.network.take().filter(|it| it.0.loads_same_network(wanted)) {
            Some((_, network)) => network,
            None => wanted.load_network()?,
        };
        self.network = Some((wanted.clone(), Arc::clone(&network)));
        Ok(wanted.evaluator(network))
    }

    pub(super) fn prepare(&mut self, options: &Options, listener: Listener) {
        let Some(searcher) = self.lend_searcher(options, listener) else { return };
        self.searcher.insert(searcher).warm_up();
        if let (Some(path), Ok(evaluator)) = (&options.network.path, self.evaluator(options)) {
            listener(Event::Network(path.clone(), evaluator.summary()));
            if let Some(doubt) = evaluator.warning() {
                listener(Warning::DoubtfulNetwork(doubt).into());
            }
        }
    }

    /// The searcher as `options` describe it, or `None` after a warning that says why not.
    pub(super) fn lend_searcher(
        &mut self,
        options: &Options,
        listener: Listener,
    ) -> Option<Searcher> {
        let searcher = self.take_searcher(options);
        let mut searcher = searcher.map_err(|warning| listener(warning.into())).ok()?;
        if self.threads.replace(options.threads) != Some(options.threads)
            && let Err(error) = searcher.set_threads(options.threads)
        {
            listener(Warning::ThreadsRefused(error).into());
        }
        if self.hash_mb.replace(options.hash_mb) != Some(options.hash_mb)
            && let Err(error) = resize_hash(&mut searcher, options.hash_mb)
        {
            listener(Warning::HashLowered(searcher.hash_mb(), error).into());
        }
        Some(searcher)
    }

    fn take_searcher(&mut self, options: &Options) -> Result<Searcher, Warning> {
        let evaluator = self.evaluator(options)?;
        let Some(mut searcher) = self.searcher.take() else {
            // It starts small, so that there is a size to keep if growing fails.
            return Searcher::new(evaluator, 1, 1).map_err(Warning::NoSearcher);
        };
        searcher.set_evaluator(evaluator);
        Ok(searcher)
    }

    pub(super) fn take_back(&mut self, searcher: Searcher) {
        self.searcher = Some(searcher);
    }

    pub(super) fn new_game(&mut self) {
        self.searcher.iter_mut().for_each(Searcher::new_game);
    }

    /// How many megabytes the mate solver may use. The searcher keeps its own table if there is
    /// room for both, since building it again would be charged to the next move.
    pub(super) fn make_room_for_solver(&mut self, options: &Options, listener: Listener) -> usize {
        if require_memory(options.hash_mb, 0).is_err() {
            (self.searcher, self.threads, self.hash_mb) = Default::default();
        }
        let (hash_mb, shortage) = fit_memory(options.hash_mb);
        if let Some(error) = shortage {
            listener(Warning::HashLowered(hash_mb, error).into());
        }
        hash_mb
    }
}

/// If `wanted` is refused, the table keeps its size, or grows to a usual one.
fn resize_hash(searcher: &mut Searcher, wanted: usize) -> Result<(), ResourceError> {
    searcher.set_hash(wanted).inspect_err(|_| {
        for usual in [ALWAYS_GRANTED_MB, DEFAULT_HASH_MB] {
            if (searcher.hash_mb()..wanted).contains(&usual) {
                searcher.set_hash(usual).ok();
            }
        }
    })
}
