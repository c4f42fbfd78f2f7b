//! A network's shape, as a value.

mod name;

pub use self::name::ParseShapeError;
use super::buckets::Buckets;
use super::features::FeatureSet;
use super::features::attack::{ATTACK_STEP, WIDTH_STEP};

/// No file or name may give a wider feature transformer than this.
pub(super) const MAX_WIDTH: usize = 16_384;
/// Nor a larger hidden layer.
pub(super) const MAX_HIDDEN: usize = 1024;

/// A network's feature set, its sizes, and the bucket scheme that picks a layer stack. It reads
/// and displays as YaneuraOu names its editions.
///
/// ```
/// use tachiai::nnue::{Network, Shape};
///
/// let shape: Shape = "YANEURAOU_ENGINE_NNUE_HALFKP_512X2-8-64".parse()?;
/// assert_eq!(shape.to_string(), "halfkp_512x2_8_64");
/// assert_ne!(Network::built_in().shape(), shape);
/// # Ok::<(), tachiai::nnue::ParseShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(super) architecture: Architecture,
    pub(crate) features: FeatureSet,
    /// The neurons of one perspective's accumulator.
    pub(crate) width: usize,
    /// The neurons of the two hidden layers.
    pub(super) hidden: [usize; 2],
    pub(super) shards: Option<Shards>,
    pub(super) buckets: Buckets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Architecture {
    /// Clipped ReLU after every layer. `kpshm` adds [squares](Shape::has_squares).
    Classic,
    /// Pairwise products after the feature transformer, and [squares](Shape::has_squares).
    Sfnn,
}

/// An SFNN first layer whose outputs, in `count` groups, each see the `common` inputs and one
/// equal share of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shards {
    common: usize,
    count: usize,
}

impl Shape {
    pub(crate) fn classic(features: FeatureSet, width: usize, hidden: [usize; 2]) -> Self {
        let (architecture, buckets) = (Architecture::Classic, Buckets::default());
        Self { architecture, features, width, hidden, shards: None, buckets }
    }

    /// With a single layer stack.
    pub(super) fn sfnn(features: FeatureSet, width: usize, hidden: [usize; 2]) -> Self {
        Self { architecture: Architecture::Sfnn, ..Self::classic(features, width, hidden) }
    }

    /// Whether the first layer has one more output, which is added straight to the result.
    #[inline(always)]
    pub(super) fn has_shortcut(&self) -> bool {
        self.architecture == Architecture::Sfnn && self.hidden[0] % 8 == 7
    }

    /// Whether the first hidden layer is passed on squared, and then plain.
    #[inline(always)]
    pub(crate) fn has_squares(&self) -> bool {
        self.architecture == Architecture::Sfnn || self.features == FeatureSet::KpsHm
    }

    /// How many of the feature transformer's first neurons the attack features feed.
    pub(super) fn attack_width(&self) -> usize {
        if self.features.has_attack_features() { self.width / WIDTH_STEP * ATTACK_STEP } else { 0 }
    }

    /// The inputs and outputs of each layer of a stack.
    pub(super) fn layers(&self) -> [(usize, usize); 3] {
        let [first, second] = self.hidden;
        let transformed = match self.architecture {
            Architecture::Classic => 2 * self.width,
            Architecture::Sfnn => self.width,
        };
        let activated = if self.has_squares() { 2 * first } else { first };
        [(transformed, first + usize::from(self.has_shortcut())), (activated, second), (second, 1)]
    }

    /// Whether the first layer uses its weight from `input` to `output`.
    pub(super) fn connects(&self, input: usize, output: usize) -> bool {
        self.shards.is_none_or(|Shards { common, count }| {
            let (inputs, outputs) = self.layers()[0];
            input < common
                || (input - common) * count / (inputs - common) == output * count / outputs
        })
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_in_range = (1..=MAX_WIDTH).contains(&self.width)
            && self.hidden.iter().all(|size| (1..=MAX_HIDDEN).contains(size));
        is_in_range && self.has_valid_layers() && self.has_valid_shards()
    }

    fn has_valid_layers(&self) -> bool {
        match (self.architecture, self.features) {
            (Architecture::Classic, FeatureSet::Kps) => self.width == WIDTH_STEP,
            (Architecture::Classic, FeatureSet::KpsHm) => self.width.is_multiple_of(WIDTH_STEP),
            (Architecture::Classic, _) => true,
            (Architecture::Sfnn, FeatureSet::Kps | FeatureSet::KpsHm) => false,
            (Architecture::Sfnn, _) => {
                self.width.is_multiple_of(2) && self.layers()[0].1.is_multiple_of(8)
            }
        }
    }

    fn has_valid_shards(&self) -> bool {
        self.shards.is_none_or(|Shards { common, count }| {
            common < self.width && self.layers()[0].1.is_multiple_of(count)
        })
    }
}
