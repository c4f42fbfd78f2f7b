//! A network laid out for the kernels.

use std::array::from_fn;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use once_cell::sync::Lazy;

use super::features::FeatureSet;
use super::file::{LayerFile, NetworkFile};
use super::situation::LISTENERS;
use super::{HIDDEN, NetworkError, WIDTH, neuron_order};
use crate::system::memory::Pages;

/// One value for each neuron of the transformer: a feature's weights, or their running sum.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [i16; WIDTH]);

/// A fact's weights, in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct FactRow([i8; LISTENERS]);

/// The weights from four neighbouring inputs to every output of a hidden layer. Vector units
/// multiply bytes in fours, and a group whose inputs are all zero can be skipped.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Group(pub(super) [[i8; 4]; HIDDEN]);

pub(super) struct HiddenLayer<const GROUPS: usize> {
    pub(super) biases: [i32; HIDDEN],
    pub(super) groups: [Group; GROUPS],
}

/// Everything after the transformer.
pub(super) struct Layers {
    pub(super) first: HiddenLayer<{ 2 * WIDTH / 4 }>,
    pub(super) second: HiddenLayer<{ HIDDEN / 4 }>,
    pub(super) output_weights: [i8; HIDDEN],
    pub(super) output_bias: i32,
}

/// A K-P, HalfKP or K-P-S network of shape 256x2-32-32.
pub struct Network {
    pub(super) features: FeatureSet,
    pub(super) biases: Row,
    pub(super) rows: Pages<Row>,
    fact_rows: Box<[FactRow]>,
    pub(super) layers: Layers,
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("features", &self.features).finish_non_exhaustive()
    }
}

impl Network {
    /// The network that ships with the engine, trained on its own games.
    ///
    /// # Panics
    /// If the system refuses a few megabytes of memory.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: Lazy<Arc<Network>> = Lazy::new(|| {
            let network = Network::new(&NetworkFile::built_in());
            Arc::new(network.expect("there is a megabyte of memory"))
        });
        Arc::clone(&NETWORK)
    }

    /// Loads the file at `path`, or `nn.bin` from the folder at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, or is not exactly a network of a supported shape.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::new(&NetworkFile::load(path.as_ref())?)
    }

    pub(crate) fn new(file: &NetworkFile) -> Result<Self, NetworkError> {
        let order = neuron_order::for_sparsity(file);
        let reorder = |values: &[i16]| Row(from_fn(|neuron| values[order[neuron]]));
        let mut rows = Pages::zeroed(file.features.len())?;
        for (row, weights) in rows.iter_mut().zip(file.weights.chunks(WIDTH)) {
            *row = reorder(weights);
        }
        let fact_row = |weights: &[i8]| FactRow(from_fn(|neuron| weights[order[neuron]]));
        let fact_rows = file.fact_weights.chunks(LISTENERS).map(fact_row).collect();
        let [first, second, output] = &file.layers;
        let layers = Layers {
            first: HiddenLayer::new(first, |input| input / WIDTH * WIDTH + order[input % WIDTH]),
            second: HiddenLayer::new(second, |input| input),
            output_weights: from_fn(|input| output.weights[input]),
            output_bias: output.biases[0],
        };
        Ok(Self { features: file.features, biases: reorder(&file.biases), rows, fact_rows, layers })
    }

    /// Makes `out` the `sum` with `facts` added.
    #[inline(always)]
    pub(super) fn inform(&self, sum: &Row, facts: &[u16], out: &mut Row) {
        let mut listeners: [i16; LISTENERS] = from_fn(|neuron| sum.0[neuron]);
        for &fact in facts {
            let weights = self.fact_rows[usize::from(fact)].0;
            listeners = from_fn(
                #[inline(always)]
                |neuron| listeners[neuron].wrapping_add(weights[neuron].into()),
            );
        }
        out.0[..LISTENERS].copy_from_slice(&listeners);
        out.0[LISTENERS..].copy_from_slice(&sum.0[LISTENERS..]);
    }
}

impl<const GROUPS: usize> HiddenLayer<GROUPS> {
    fn new(file: &LayerFile, column_of: impl Fn(usize) -> usize) -> Self {
        let weight = |output: usize, input| file.weights[output * 4 * GROUPS + column_of(input)];
        let group = |group| Group(from_fn(|output| from_fn(|n| weight(output, 4 * group + n))));
        Self { biases: from_fn(|output| file.biases[output]), groups: from_fn(group) }
    }
}

impl Row {
    /// Becomes `base` with some rows added and others taken away, in one pass.
    #[inline(always)]
    pub(super) fn set<const N: usize>(&mut self, base: &Self, plus: [&Self; N], minus: [&Self; N]) {
        for neuron in 0..WIDTH {
            let mut sum = base.0[neuron];
            for n in 0..N {
                sum = sum.wrapping_add(plus[n].0[neuron]).wrapping_sub(minus[n].0[neuron]);
            }
            self.0[neuron] = sum;
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, row: &Self) {
        for neuron in 0..WIDTH {
            self.0[neuron] = self.0[neuron].wrapping_add(row.0[neuron]);
        }
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, row: &Self) {
        for neuron in 0..WIDTH {
            self.0[neuron] = self.0[neuron].wrapping_sub(row.0[neuron]);
        }
    }
}
