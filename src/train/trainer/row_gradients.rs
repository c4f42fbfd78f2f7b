//! The gradient of the feature transformer's rows, for many positions at once.
//!
//! Adding each position's slopes to the row of each of its features reads and writes a hundred
//! kilobytes. So the positions are indexed by feature instead, and each row is written once.

use super::backprop::Sums;
use super::centring::Frequencies;
use super::inputs::Inputs;
use super::matrix::Matrix;
use super::model::Weights;
use super::width::Width;
use crate::nnue::features::attack::ATTACK_STEP;
use crate::train::floats::add_to;

/// How many positions are taken together. Their slopes should stay in the second-level cache.
pub(super) const GROUP: usize = 128;
/// A row is summed so many neurons at a time, which fit in registers.
const TILE: usize = ATTACK_STEP;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([f32; TILE]);

/// The positions whose slopes have yet to be added to the rows.
pub(super) struct RowGradients {
    /// By tile, and then by perspective: two for each position.
    slopes: Vec<Vec<Tile>>,
    pieces: InvertedIndex,
    attacks: InvertedIndex,
}

impl RowGradients {
    pub(super) fn new(width: Width) -> Self {
        let slopes = vec![Vec::new(); width.neurons() / TILE];
        Self { slopes, pieces: Default::default(), attacks: Default::default() }
    }

    /// Takes note of a position, and of the gradient at its sums.
    #[inline(always)]
    pub(super) fn push(&mut self, inputs: &Inputs, slopes: &Sums) {
        for (side, slopes) in inputs.sides.iter().zip(slopes.rows()) {
            for (tiles, &tile) in self.slopes.iter_mut().zip(slopes.as_chunks().0) {
                tiles.push(Tile(tile));
            }
            self.pieces.push(&side.features);
            self.attacks.push(&side.attacks);
        }
    }

    /// Adds the positions to `gradient` and to `frequencies`, and forgets them.
    #[inline(always)]
    pub(super) fn flush(&mut self, gradient: &mut Weights, frequencies: &mut Frequencies) {
        frequencies.perspectives += self.slopes[0].len() as f32;
        self.pieces.invert(&mut frequencies.features);
        self.attacks.invert(&mut frequencies.attacks);
        for (tile, slopes) in self.slopes.iter_mut().enumerate() {
            if tile < gradient.attack_rows.width() / TILE {
                add_to_rows((&mut gradient.attack_rows, tile), slopes, &self.attacks);
            }
            add_to_rows((&mut gradient.rows, tile), slopes, &self.pieces);
            for slopes in slopes.drain(..) {
                add_to(&mut gradient.biases.as_chunks_mut::<TILE>().0[tile], &slopes.0);
            }
        }
    }
}

#[inline(always)]
fn add_to_rows((rows, tile): (&mut Matrix, usize), slopes: &[Tile], index: &InvertedIndex) {
    let stride = rows.width() / TILE;
    let tiles = &mut rows.as_chunks_mut::<TILE>().0[tile..];
    for (feature, perspectives) in index.by_feature() {
        // The row comes last, so that the sum need not wait for it to be fetched.
        let mut sums = [0.0; TILE];
        for &perspective in perspectives {
            add_to(&mut sums, &slopes[usize::from(perspective)].0);
        }
        add_to(&mut tiles[feature * stride], &sums);
    }
}

/// The features of each perspective, and then the perspectives of each feature.
#[derive(Default)]
struct InvertedIndex {
    features: Vec<u16>,
    /// Where each perspective's features end.
    ends: Vec<usize>,
    perspectives: Vec<u16>,
    /// Where each feature's next perspective goes.
    places: Vec<u32>,
    /// Each feature that is active somewhere, with where its perspectives begin and end.
    runs: Vec<(u16, u32, u32)>,
}

impl InvertedIndex {
    #[inline(always)]
    fn push(&mut self, features: &[u16]) {
        self.features.extend_from_slice(features);
        self.ends.push(self.features.len());
    }

    /// A counting sort of what was pushed. It adds to `counts` how often each feature was active.
    fn invert(&mut self, counts: &mut [f32]) {
        let Self { features, ends, perspectives, places, runs } = self;
        places.clear();
        places.resize(counts.len(), 0);
        for &feature in &*features {
            places[usize::from(feature)] += 1;
        }

        runs.resize(counts.len(), Default::default());
        let (mut start, mut active) = (0, 0);
        for (feature, (place, total)) in places.iter_mut().zip(counts).enumerate() {
            let count = std::mem::replace(place, start);
            *total += count as f32;
            runs[active] = (feature as u16, start, start + count);
            active += usize::from(count > 0);
            start += count;
        }
        runs.truncate(active);

        perspectives.resize(features.len(), 0);
        let mut first = 0;
        for (perspective, end) in ends.drain(..).enumerate() {
            for &feature in &features[first..end] {
                let place = &mut places[usize::from(feature)];
                perspectives[*place as usize] = perspective as u16;
                *place += 1;
            }
            first = end;
        }
        features.clear();
    }

    #[inline(always)]
    fn by_feature(&self) -> impl Iterator<Item = (usize, &[u16])> {
        self.runs.iter().map(|&(feature, start, end)| {
            (feature.into(), &self.perspectives[start as usize..end as usize])
        })
    }
}
