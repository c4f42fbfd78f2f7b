//! What the program needs of the machine: its processor, memory and files, and a share of a cluster.

pub(crate) mod bounded;
pub(crate) mod checksum;
pub(crate) mod cpu;
pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod resources;
pub(crate) mod shard;
