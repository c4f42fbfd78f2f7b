//! The network, threads and hash table: made on first use, and again only when options change.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{DEFAULT_HASH_MB, Options};
use super::output::note;
use crate::nnue::{Evaluator, Network, NetworkError};
use crate::search::Searcher;
use crate::system::resources::require_memory;

#[derive(Default)]
pub(super) struct Resources {
    /// The network, and the `EvalDir` that it came from.
    network: Option<(String, Arc<Network>)>,
    /// `None` before its first use, and while it is lent.
    searcher: Option<Searcher>,
    /// The sizes last asked for, so that a refusal is neither repeated nor tried again.
    threads: Option<usize>,
    hash_mb: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot play without the network in EvalDir '{0:.200}': {1}")]
pub(super) struct NoNetwork(String, NetworkError);

impl Resources {
    /// The evaluation that `options` ask for. No other network stands in for one that fails.
    pub(super) fn evaluator(&mut self, options: &Options) -> Result<Evaluator, NoNetwork> {
        let folder = &options.eval_dir;
        let network = match self.network.take().filter(|(loaded, _)| loaded == folder) {
            Some((_, network)) => network,
            None if folder.is_empty() => Network::built_in(),
            None => Network::load(locate(Path::new(folder)))
                .map_err(|error| NoNetwork(folder.clone(), error))?
                .into(),
        };
        self.network = Some((folder.clone(), Arc::clone(&network)));
        Ok(Evaluator::new(network).with_scale(options.eval_scale.value))
    }

    /// Does now what would otherwise take up the next move's time.
    pub(super) fn prepare(&mut self, options: &Options) -> io::Result<()> {
        if let Some(searcher) = self.lend(options)? {
            self.searcher.insert(searcher).warm_up();
        }
        Ok(())
    }

    /// The searcher as `options` describe it, or `None` after a line that says why not.
    pub(super) fn lend(&mut self, options: &Options) -> io::Result<Option<Searcher>> {
        let evaluator = match self.evaluator(options) {
            Ok(evaluator) => evaluator,
            Err(error) => return note(error).map(|()| None),
        };
        // A new searcher starts modestly, so that there is a size to keep if growing fails.
        let modest = |hash_mb| Searcher::new(evaluator.clone(), 1, hash_mb);
        let create = || modest(options.hash_mb.value.min(DEFAULT_HASH_MB)).or_else(|_| modest(1));
        let mut searcher = match self.searcher.take().map_or_else(create, Ok) {
            Ok(searcher) => searcher,
            Err(error) => return note(format_args!("cannot play: {error}")).map(|()| None),
        };
        searcher.set_evaluator(evaluator);
        self.resize(&mut searcher, options)?;
        Ok(Some(searcher))
    }

    /// Frees the searcher's memory for the mate solver, and returns how many megabytes it may use.
    pub(super) fn give_up_hash(&mut self, options: &Options) -> io::Result<usize> {
        (self.searcher, self.threads, self.hash_mb) = Default::default();
        let wanted = options.hash_mb.value;
        require_memory(wanted, 0).map(|()| wanted).or_else(|error| {
            note(format_args!("USI_Hash is not applied: {error}"))?;
            Ok(wanted.min(DEFAULT_HASH_MB))
        })
    }

    pub(super) fn take_back(&mut self, searcher: Searcher) {
        self.searcher = Some(searcher);
    }

    pub(super) fn new_game(&mut self) {
        self.searcher.iter_mut().for_each(Searcher::new_game);
    }

    fn resize(&mut self, searcher: &mut Searcher, options: &Options) -> io::Result<()> {
        let (threads, hash_mb) = (options.threads.value, options.hash_mb.value);
        if self.threads.replace(threads) != Some(threads)
            && let Err(error) = searcher.set_threads(threads)
        {
            note(format_args!("Threads is not applied: {error}"))?;
        }
        if self.hash_mb.replace(hash_mb) != Some(hash_mb)
            && let Err(error) = searcher.set_hash(hash_mb)
        {
            note(format_args!("USI_Hash is not applied: {error}"))?;
        }
        Ok(())
    }
}

/// Frontends disagree on the working folder, so a relative path may also start at the program's.
pub(super) fn locate(path: &Path) -> PathBuf {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.join(path));
    let found = if path.exists() { None } else { beside_program().filter(|path| path.exists()) };
    found.unwrap_or_else(|| path.to_owned())
}
