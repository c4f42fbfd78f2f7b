//! `nn.bin`, read and written.
//!
//! All numbers are little-endian: a version, a hash of the shape and a description; then the
//! transformer's hash, biases and weights; then the dense layers' hash and each one's biases and
//! weights. K-P-S has the weights of its facts after the transformer's others.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use strum::VariantArray;

use super::features::FeatureSet;
use super::situation::LISTENERS;
use super::{HIDDEN, WIDTH};

/// The network that ships with the engine.
pub(crate) static BUILT_IN: &[u8] = include_bytes!("built_in.nnue");

const VERSION: u32 = 0x7af3_2f16;
const LAYERS_HASH: u32 = 0x6333_7156;
/// The inputs and outputs of each dense layer.
const LAYER_SHAPES: [(usize, usize); 3] = [(2 * WIDTH, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, 1)];
/// No supported network is longer than this, even with a megabyte of description.
const MAX_BYTES: u64 = 63 << 20;

const fn transformer_hash(features: FeatureSet) -> u32 {
    match features {
        FeatureSet::Kp => 0x3f57_15ff,
        // The last byte is the version of the facts, and changes if their meaning does.
        FeatureSet::Kps => u32::from_le_bytes(*b"KPS\x01"),
        FeatureSet::HalfKp => 0x5d69_d7b8,
    }
}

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
    #[error(
        "unsupported network shape (hash {0:#010x}): only K-P, HalfKP and K-P-S 256x2-32-32 load"
    )]
    Shape(u32),
    /// The file ends after this many bytes, too soon.
    #[error("the network is truncated: the file ends after {0} bytes")]
    Truncated(usize),
    /// The file goes on after the network.
    #[error("the file is too long for a network of its shape")]
    TrailingBytes,
}

/// A network as its file lays it out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkFile {
    pub(crate) features: FeatureSet,
    pub(crate) description: String,
    pub(crate) biases: Vec<i16>,
    /// [`WIDTH`] weights for each feature in turn.
    pub(crate) weights: Vec<i16>,
    /// [`LISTENERS`] weights for each fact in turn, for the first so many neurons.
    pub(crate) fact_weights: Vec<i8>,
    pub(crate) layers: [LayerFile; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerFile {
    pub(crate) biases: Vec<i32>,
    /// A row of input weights for each output in turn.
    pub(crate) weights: Vec<i8>,
}

impl NetworkFile {
    pub(crate) fn built_in() -> Self {
        Self::from_bytes(BUILT_IN).expect("the built-in network is whole")
    }

    /// Reads the file at `path`, or `nn.bin` in the folder at `path`.
    pub(crate) fn load(path: &Path) -> Result<Self, NetworkError> {
        let is_folder = path.is_dir();
        let path = if is_folder { &path.join("nn.bin") } else { path };
        if is_folder && !path.try_exists()? {
            return Err(NetworkError::EmptyFolder);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut reader = Reader { rest: bytes, total: bytes.len() };
        if reader.word()? != VERSION {
            return Err(NetworkError::NotANetwork);
        }
        let hash = reader.word()?;
        let features = FeatureSet::VARIANTS
            .iter()
            .copied()
            .find(|&features| transformer_hash(features) ^ LAYERS_HASH == hash)
            .ok_or(NetworkError::Shape(hash))?;
        let text_len = reader.word()? as usize;
        let description = String::from_utf8_lossy(reader.take(text_len)?).into_owned();

        reader.expect_hash(transformer_hash(features))?;
        let biases = reader.numbers(WIDTH, i16::from_le_bytes)?;
        let weights = reader.numbers(features.len() * WIDTH, i16::from_le_bytes)?;
        let fact_weights = reader.numbers(features.facts() * LISTENERS, i8::from_le_bytes)?;
        reader.expect_hash(LAYERS_HASH)?;
        let [first, second, output] = LAYER_SHAPES.map(|shape| reader.layer(shape));
        let layers = [first?, second?, output?];
        if !reader.rest.is_empty() {
            return Err(NetworkError::TrailingBytes);
        }
        Ok(Self { features, description, biases, weights, fact_weights, layers })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let hash = transformer_hash(self.features);
        let header = [VERSION, hash ^ LAYERS_HASH, self.description.len() as u32];
        let mut bytes: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.extend(self.description.bytes());
        bytes.extend(hash.to_le_bytes());
        bytes.extend(self.biases.iter().chain(&self.weights).flat_map(|n| n.to_le_bytes()));
        bytes.extend(self.fact_weights.iter().flat_map(|n| n.to_le_bytes()));
        bytes.extend(LAYERS_HASH.to_le_bytes());
        for layer in &self.layers {
            bytes.extend(layer.biases.iter().flat_map(|n| n.to_le_bytes()));
            bytes.extend(layer.weights.iter().flat_map(|n| n.to_le_bytes()));
        }
        bytes
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    total: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8], NetworkError> {
        self.rest.split_off(..len).ok_or(NetworkError::Truncated(self.total))
    }

    fn numbers<T, const SIZE: usize>(
        &mut self,
        count: usize,
        decode: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>, NetworkError> {
        Ok(self.take(count * SIZE)?.as_chunks().0.iter().copied().map(decode).collect())
    }

    fn word(&mut self) -> Result<u32, NetworkError> {
        Ok(self.numbers(1, u32::from_le_bytes)?[0])
    }

    fn expect_hash(&mut self, expected: u32) -> Result<(), NetworkError> {
        let hash = self.word()?;
        if hash == expected { Ok(()) } else { Err(NetworkError::Shape(hash)) }
    }

    fn layer(&mut self, (inputs, outputs): (usize, usize)) -> Result<LayerFile, NetworkError> {
        let biases = self.numbers(outputs, i32::from_le_bytes)?;
        Ok(LayerFile { biases, weights: self.numbers(inputs * outputs, i8::from_le_bytes)? })
    }
}
