//! Asking the machine for no more than it has.

use std::io;

/// The most threads that a user may ask for.
pub(crate) const MAX_THREADS: u16 = 1024;

/// Memory or threads that the machine cannot give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// More memory was asked for than is free.
    #[error("{wanted} MB is more than the {free} MB of memory that is free")]
    Memory {
        /// The megabytes asked for.
        wanted: usize,
        /// The megabytes free.
        free: usize,
    },
    /// The system refused the memory.
    #[error("the memory could not be allocated: {0}")]
    Allocation(io::Error),
    /// The system refused the threads.
    #[error("the threads could not be started: {0}")]
    Threads(String),
}

// `#[from]` would make the cause a source as well, and so have it printed twice.
impl From<io::Error> for ResourceError {
    fn from(error: io::Error) -> Self {
        Self::Allocation(error)
    }
}

/// Systems promise more memory than they have, and then kill the process that uses it.
pub(crate) fn require_memory(wanted: usize, already_held: usize) -> Result<(), ResourceError> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    let free = (free >> 20) as usize + already_held;
    let is_known = system.total_memory() > 0;
    if is_known && wanted > free { Err(ResourceError::Memory { wanted, free }) } else { Ok(()) }
}
