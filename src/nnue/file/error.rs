//! Why a file is refused.

use std::io;

use crate::nnue::Shape;

/// Why a network could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be read, or memory was short.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A folder was named, and the file is not in it.
    #[error("the folder holds no nn.bin")]
    EmptyFolder,
    /// The file is of some other format.
    #[error("not an NNUE network: the file does not begin as nn.bin does")]
    NotANetwork,
    /// The file is a network of a shape that is not supported; it carries this hash.
    #[error("unsupported network shape: no known feature set or layers have the hash {0:#010x}")]
    Shape(u32),
    /// The file ends after this many bytes, too soon.
    #[error("the network is truncated: the file ends after {}", counted(*.0, "byte"))]
    Truncated(usize),
    /// The file has too few layer stacks to load, and its description counts more.
    #[error(
        "the network seems truncated: it has {}, and its description counts {described}",
        counted(*found, "layer stack")
    )]
    #[non_exhaustive]
    MissingStacks {
        /// How many it has.
        found: usize,
        /// How many its description counts.
        described: usize,
    },
    /// The file goes on after the network.
    #[error("the file is too long for a network of its shape")]
    TrailingBytes,
    /// The file is a network of this kind, which would be evaluated wrongly.
    #[error("unsupported network: {0}")]
    Unsupported(String),
    /// The file contradicts itself in this way.
    #[error("the network is damaged: {0}")]
    Damaged(&'static str),
    /// The file is not of the shape that was asked for.
    #[error("the network is {found}, and cannot be loaded as {wanted}")]
    #[non_exhaustive]
    OtherShape {
        /// The name of the file's shape.
        found: String,
        /// The name of the shape asked for.
        wanted: String,
    },
    /// The layer stacks go by progress, and `progress.bin` is unusable in this way.
    #[error("the layer stacks go by progress, but progress.bin {0}")]
    Progress(String),
}

impl NetworkError {
    pub(super) fn may_come_of_unknown_inputs(&self) -> bool {
        matches!(
            self,
            Self::Shape(_) | Self::TrailingBytes | Self::Unsupported(_) | Self::Damaged(_)
        )
    }
}

pub(super) fn require_shape(found: Shape, wanted: Option<Shape>) -> Result<(), NetworkError> {
    wanted.filter(|&wanted| wanted != found).map_or(Ok(()), |wanted| {
        Err(NetworkError::OtherShape { found: found.to_string(), wanted: wanted.to_string() })
    })
}

pub(super) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
