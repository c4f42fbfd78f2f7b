//! The feature transformer: an accumulator is its biases plus the row of each active feature.

use arrayvec::ArrayVec;
use bytemuck::{Zeroable, cast_slice_mut, must_cast};

use super::activation::Activation;
use super::features::attack::{ATTACK_FEATURES, ATTACK_STEP, AttackFeatures};
use super::features::{BonaPiece, DirtyPieces, FeatureSet, Indexer, PIECES};
use super::file::{NetworkError, NetworkFile, UnreadWeights};
use super::kernel::simd::{Block, CacheLine, LINE, Simd};
use super::neuron_order;
use super::rows::{Addend, Row, Rows, widened_lane};
use crate::board::{Color, Position, Threats};

pub(super) struct Transformer {
    pub(super) features: FeatureSet,
    biases: Box<[Block]>,
    rows: Rows,
    /// A narrow row for each attack feature, for an accumulator's first blocks.
    attack_rows: Box<[CacheLine]>,
    activation: Activation,
    /// The file's number of each output, in the order in which they come.
    order: Vec<usize>,
}

const _: () = assert!(ATTACK_STEP == LINE);

impl Transformer {
    pub(super) fn read(file: &mut NetworkFile<UnreadWeights>) -> Result<Self, NetworkError> {
        let (shape, activation) = (file.shape, Activation::of(&file.shape));
        file.attack_weights.resize(shape.features.attack_features() * shape.attack_width(), 0);
        let outputs = shape.width / activation.factors();
        let blocks = outputs.div_ceil(LINE) * activation.factors();
        let mut rows = Rows::new(shape.features.len(), blocks)?;
        file.weights.for_each_row(&shape, |row| rows.push(row))?;

        let order = neuron_order::for_sparsity(&shape, |position, perspective| {
            unarranged_sums(file, &rows, position, perspective)
        });
        // Where there is a lane to spare, a row has zeros past its last neuron.
        let neurons: Vec<_> =
            activation.lanes(&order).iter().map(|it| it.unwrap_or(shape.width)).collect();
        rows.arrange(&neurons);
        let mut biases: Box<[Block]> = vec![Zeroable::zeroed(); blocks].into();
        for (bias, &neuron) in cast_slice_mut(&mut biases).iter_mut().zip(&neurons) {
            *bias = file.biases.get(neuron).copied().unwrap_or(0);
        }
        let mut attack_rows: Box<[CacheLine]> =
            vec![Zeroable::zeroed(); file.attack_weights.len() / LINE].into();
        if shape.features.has_attack_features() {
            let width = shape.attack_width();
            let arranged = cast_slice_mut(&mut attack_rows).chunks_mut(width);
            for (arranged, row) in arranged.zip(file.attack_weights.chunks(width)) {
                for (byte, weight) in arranged.iter_mut().enumerate() {
                    *weight = row[neurons[widened_lane(byte)]];
                }
            }
        }
        Ok(Self { features: shape.features, biases, rows, attack_rows, activation, order })
    }

    /// How many blocks an accumulator has.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.biases.len()
    }

    /// How many lines the outputs of both perspectives fill.
    pub(super) fn output_lines(&self) -> usize {
        2 * self.order.len().div_ceil(LINE)
    }

    /// For each byte of both perspectives' outputs: its number among the first layer's inputs.
    pub(super) fn columns(&self) -> Vec<Option<usize>> {
        let (order, padded) = (&self.order, self.order.len().next_multiple_of(LINE));
        let column = |byte| Some(order.get(byte % padded)? + byte / padded * order.len());
        (0..2 * padded).map(column).collect()
    }

    /// Makes `accumulator` that of `position`, from the biases.
    #[inline(always)]
    pub(super) fn refresh(
        &self,
        simd: impl Simd,
        position: &Position,
        perspective: Color,
        accumulator: &mut [Block],
    ) {
        let indexer = Indexer::new(self.features, position, perspective);
        self.apply(simd, indexer, [&[], &BonaPiece::all_of(position)], (&self.biases, accumulator));
    }

    /// Starts to fetch the rows of a piece's new square. With king buckets they are seldom in cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, before: &Position, dirty: &DirtyPieces) {
        if self.features.has_king_buckets() && dirty.king_moved.is_none() {
            for perspective in Color::ALL {
                let indexer = Indexer::new(self.features, before, perspective);
                self.rows.prefetch(indexer.feature(dirty.added[0]));
            }
        }
    }

    /// Makes `after` the accumulator that follows from `before` by one move.
    #[inline(always)]
    pub(super) fn apply_move(
        &self,
        simd: impl Simd,
        indexer: Indexer,
        dirty: &DirtyPieces,
        (before, after): (&[Block], &mut [Block]),
    ) {
        if dirty.king_moved.is_some() {
            return self.apply(simd, indexer, dirty.removed_and_added(), (before, after));
        }
        let (from, to) = (self.row(indexer, dirty.removed[0]), self.row(indexer, dirty.added[0]));
        if !dirty.is_capture {
            return match (from, to) {
                (Row::Narrow(from), Row::Narrow(to)) => update(simd, before, &[from], &[to], after),
                _ => update(simd, before, &[from], &[to], after),
            };
        }
        let (taken, held) =
            (self.row(indexer, dirty.removed[1]), self.row(indexer, dirty.added[1]));
        match (from, taken, to, held) {
            (Row::Narrow(a), Row::Narrow(b), Row::Narrow(c), Row::Narrow(d)) => {
                update(simd, before, &[a, b], &[c, d], after);
            }
            _ => update(simd, before, &[from, taken], &[to, held], after),
        }
    }

    /// Makes `after` from `before`, with any number of pieces removed and added.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        simd: impl Simd,
        indexer: Indexer,
        [removed, added]: [&[BonaPiece]; 2],
        (before, after): (&[Block], &mut [Block]),
    ) {
        simd.call(
            #[inline(always)]
            move || {
                let (mut minus, mut plus) = (ArrayVec::new(), ArrayVec::new());
                self.list_rows(indexer, removed, &mut minus);
                self.list_rows(indexer, added, &mut plus);
                update(simd, before, &minus, &plus, after);
            },
        );
    }

    #[inline(always)]
    fn row(&self, indexer: Indexer, piece: BonaPiece) -> Row<'_> {
        self.rows.get(indexer.feature(piece))
    }

    #[inline(always)]
    fn list_rows<'a>(
        &'a self,
        indexer: Indexer,
        pieces: &[BonaPiece],
        rows: &mut ArrayVec<Row<'a>, { PIECES + 2 }>,
    ) {
        for &feature in &indexer.features(pieces) {
            rows.push(self.rows.get(feature));
        }
    }

    /// Activates Black's and White's accumulators into `outputs`, the side to move first.
    #[inline(always)]
    pub(super) fn transform(
        &self,
        simd: impl Simd,
        accumulators: [&[Block]; 2],
        threats: &Threats,
        outputs: &mut [CacheLine],
    ) {
        let us = threats.position.side_to_move();
        let (ours, theirs) = outputs.split_at_mut(outputs.len() / 2);
        self.activation.apply(simd, accumulators[us], ours);
        self.activation.apply(simd, accumulators[!us], theirs);
        let mut lines = if us == Color::Black { [ours, theirs] } else { [theirs, ours] };
        match self.attack_rows.len() / ATTACK_FEATURES {
            0 => {}
            1 => simd.call(
                #[inline(always)]
                move || {
                    let [black, white] = accumulators;
                    lines[0][0] = self.with_attacks(simd, &black[0], threats, Color::Black);
                    lines[1][0] = self.with_attacks(simd, &white[0], threats, Color::White);
                },
            ),
            blocks => simd.call(
                #[inline(always)]
                move || {
                    let mut features = AttackFeatures::new();
                    for color in Color::ALL {
                        self.features.list_attacks(threats, color, &mut features);
                        let outputs = &mut lines[color][..blocks];
                        self.add_listed_attacks(simd, accumulators[color], &features, outputs);
                    }
                },
            ),
        }
    }

    /// Each row is added as its feature is found, so that fetching it overlaps with finding the next.
    #[inline(always)]
    fn with_attacks(
        &self,
        simd: impl Simd,
        block: &Block,
        threats: &Threats,
        us: Color,
    ) -> CacheLine {
        let (mut sums, rows) = (simd.load_block(block), &self.attack_rows[..ATTACK_FEATURES]);
        self.features.for_each_attack(
            threats,
            us,
            #[inline(always)]
            |feature| {
                let [low, high] = rows.block(simd, feature);
                sums = [simd.add_i16(sums[0], low), simd.add_i16(sums[1], high)];
            },
        );
        must_cast(simd.clipped_relu(sums))
    }

    /// The same for the several blocks of a wider network, which go through the `features` in turn.
    #[inline(always)]
    fn add_listed_attacks(
        &self,
        simd: impl Simd,
        accumulator: &[Block],
        features: &[u16],
        outputs: &mut [CacheLine],
    ) {
        let blocks = outputs.len();
        for (index, (block, output)) in accumulator.iter().zip(outputs).enumerate() {
            let (mut sums, rows) = (simd.load_block(block), &self.attack_rows[index..]);
            for &feature in features {
                let [low, high] = rows.block(simd, usize::from(feature) * blocks);
                sums = [simd.add_i16(sums[0], low), simd.add_i16(sums[1], high)];
            }
            *output = must_cast(simd.clipped_relu(sums));
        }
    }
}

/// All the rows in one pass, so that each sum is read and written once.
#[inline(always)]
fn update<R: Addend>(
    simd: impl Simd,
    before: &[Block],
    removed: &[R],
    added: &[R],
    after: &mut [Block],
) {
    for (index, (before, after)) in before.iter().zip(after).enumerate() {
        let mut sums = simd.load_block(before);
        for row in removed {
            let [low, high] = row.block(simd, index);
            sums = [simd.sub_i16(sums[0], low), simd.sub_i16(sums[1], high)];
        }
        for row in added {
            let [low, high] = row.block(simd, index);
            sums = [simd.add_i16(sums[0], low), simd.add_i16(sums[1], high)];
        }
        *after = must_cast(sums);
    }
}

/// An accumulator in the file's order, with any attack features added.
fn unarranged_sums<W>(
    file: &NetworkFile<W>,
    rows: &Rows,
    position: &Position,
    perspective: Color,
) -> Vec<i16> {
    let mut sums = file.biases.clone();
    for feature in file.shape.features.active(position, perspective) {
        rows.add_unarranged(feature, &mut sums);
    }
    for feature in file.shape.features.active_attacks(&Threats::new(position), perspective) {
        let width = file.shape.attack_width();
        let row = &file.attack_weights[usize::from(feature) * width..][..width];
        sums.iter_mut().zip(row).for_each(|(sum, &it)| *sum = sum.wrapping_add(it.into()));
    }
    sums
}
