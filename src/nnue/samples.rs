//! Networks of any shape with arbitrary weights, for tests and fuzzing.

use super::Shape;
use super::buckets::progress::{self, ProgressWeights};
use super::file::{LayerFile, NetworkFile, header, leb128};
use super::shape::Architecture;

/// Numbers that never change, so that values can be pinned.
pub(super) struct Numbers(pub(super) u32);

impl Numbers {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as usize % bound
    }

    fn within(&mut self, most: i32) -> i32 {
        self.below(2 * most as usize + 1) as i32 - most
    }

    /// Mostly small, and one in `rarity` up to `rare`.
    fn weights(&mut self, count: usize, usual: i32, (rarity, rare): (usize, i32)) -> Vec<i32> {
        let weight =
            |_| if self.below(rarity) == 0 { self.within(rare) } else { self.within(usual) };
        (0..count).map(weight).collect()
    }

    fn bytes(&mut self, count: usize) -> Vec<i8> {
        // The one weight of 128 becomes -128.
        self.weights(count, 20, (20, 128)).into_iter().map(|weight| weight as i8).collect()
    }

    fn layer(&mut self, (inputs, outputs): (usize, usize)) -> LayerFile {
        let biases = (0..outputs).map(|_| 1500 + self.within(3000)).collect();
        LayerFile { biases, weights: self.bytes(inputs * outputs) }
    }
}

/// About one row in five of its feature transformer does not fit in 8 bits.
pub(super) fn file(shape: Shape) -> NetworkFile {
    let mut numbers = Numbers(1);
    let biases = (0..shape.width).map(|_| 30 + numbers.within(40) as i16).collect();
    // A prime length repeats no row, and is quicker to make than millions of weights.
    let weights = numbers.weights(150_001, 12, (2 * shape.width, 220));
    let weights: Vec<_> = weights.into_iter().map(|weight| weight as i16).collect();
    let count = shape.features.len() * shape.width;
    let progress = |_| ProgressWeights {
        bias: 9000,
        weights: numbers.weights(progress::FEATURES.len(), 20_000, (1, 20_000)),
    };
    NetworkFile {
        progress: shape.buckets.progress.map(progress),
        shape,
        description: "sample".into(),
        has_checksum: shape.features.attack_features() > 0,
        biases,
        weights: weights.repeat(count.div_ceil(weights.len()))[..count].to_vec(),
        attack_weights: numbers.bytes(shape.features.attack_features() * shape.attack_width()),
        stacks: (0..shape.buckets.count())
            .map(|_| shape.layers().map(|sizes| numbers.layer(sizes)))
            .collect(),
        assumption: None,
    }
}

/// The contents of an `nn.bin` of the shape that is named.
pub(crate) fn bytes(shape: &str) -> Vec<u8> {
    to_bytes(&file(shape.parse().unwrap()))
}

/// In either layout.
pub(super) fn to_bytes(file: &NetworkFile) -> Vec<u8> {
    if file.shape.architecture == Architecture::Classic {
        return file.to_bytes();
    }
    let header =
        [header::VERSION, 0x3c20_3b32, file.description.len() as u32].map(u32::to_le_bytes);
    let mut bytes =
        [header.as_flattened(), file.description.as_bytes(), &0x5f13_4ab8u32.to_le_bytes()]
            .concat();
    bytes.extend([compressed(&file.biases), compressed(&file.weights)].concat());
    if let Some(ProgressWeights { bias, weights }) = &file.progress {
        bytes.extend(super::file::progress::SECTION_HASH.to_le_bytes());
        bytes.extend([bias].into_iter().chain(weights).flat_map(|n| n.to_le_bytes()));
    }
    for layers in &file.stacks {
        bytes.extend(header::STACK_HASH.to_le_bytes());
        bytes.extend(layers.each_ref().map(LayerFile::to_bytes).concat());
    }
    bytes
}

fn compressed(numbers: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(mut number) in numbers {
        while !(-64..64).contains(&number) {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8 & 0x7f);
    }
    [leb128::MAGIC, &(bytes.len() as u32).to_le_bytes(), &bytes].concat()
}
