//! The classic layout. After the header come the feature transformer's hash, biases and weights,
//! any weights of attack features, and one layer stack. The hashes give the width and narrow down
//! the other sizes; the sections' lengths decide among them.

use strum::VariantArray;

use super::error::require_shape;
use super::header::{ALL_ATTACKS_VERSION, Header, KPS_VERSION, MIRRORED_VERSION, kps_hash};
use super::reader::{Reader, is_plausible_stack, stack_len};
use super::{NetworkError, NetworkFile, UnreadWeights};
use crate::nnue::Shape;
use crate::nnue::features::FeatureSet;
use crate::nnue::features::attack::{EARLY_ATTACK_FEATURES, WIDTH_STEP};
use crate::nnue::shape::{Architecture, MAX_HIDDEN, MAX_WIDTH};

const INPUT_HASH: u32 = 0xec42_e90d;
const AFFINE_HASH: u32 = 0xcc03_dae4;
const CLIPPED_RELU_HASH: u32 = 0x538d_24c7;
/// The trainer tatara has hashes of its own for two of the HalfKA sets.
const OTHER_HASHES: [(u32, FeatureSet); 2] =
    [(0xacd6_8c97, FeatureSet::HalfKa2), (0x2a46_ac09, FeatureSet::HalfKaHm1)];
/// HalfKPE9 has HalfKP's hash, and nine times its features.
const HALF_KPE9_FEATURES: usize = 9 * FeatureSet::HalfKp.len();

pub(super) fn transformer_hash(shape: &Shape, kps_version: u8) -> u32 {
    let features = match shape.features {
        FeatureSet::Kps | FeatureSet::KpsHm => return kps_hash(kps_version),
        FeatureSet::Kp => 0x3f57_17ff,
        FeatureSet::Ka2 => 0x97d5_765e,
        FeatureSet::HalfKp => 0x5d69_d5b8,
        FeatureSet::HalfKpVm => 0x0b6b_1d9a,
        FeatureSet::HalfKa1 => 0x5f13_4cb8,
        FeatureSet::HalfKaHm1 => 0x7f13_4cb8,
        FeatureSet::HalfKa2 => 0x5f23_4cb8,
        FeatureSet::HalfKaHm2 => 0x7f23_4cb8,
    };
    features ^ (2 * shape.width) as u32
}

fn affine_hash(previous: u32, outputs: usize) -> u32 {
    AFFINE_HASH.wrapping_add(outputs as u32) ^ previous.rotate_right(1)
}

fn hidden_hash(previous: u32, outputs: usize) -> u32 {
    affine_hash(previous, outputs).wrapping_add(CLIPPED_RELU_HASH)
}

fn input_hash(shape: &Shape) -> u32 {
    INPUT_HASH ^ (2 * shape.width) as u32
}

#[cfg(any(test, feature = "cli"))]
pub(super) fn stack_hash(shape: &Shape) -> u32 {
    affine_hash(shape.hidden.into_iter().fold(input_hash(shape), hidden_hash), 1)
}

/// The size of the second hidden layer that, after `shape`'s first, gives a stack this `hash`.
fn second_hidden(shape: &Shape, hash: u32) -> usize {
    let second = (hash ^ affine_hash(0, 1)).rotate_left(1).wrapping_sub(CLIPPED_RELU_HASH);
    let first = hidden_hash(input_hash(shape), shape.hidden[0]);
    (second ^ first.rotate_right(1)).wrapping_sub(AFFINE_HASH) as usize
}

fn attack_weights_len(shape: &Shape, header: &Header) -> usize {
    let is_early = header.kps_version().is_some_and(|version| version < ALL_ATTACKS_VERSION);
    let features = shape.features.attack_features();
    shape.attack_width() * if is_early { features.min(EARLY_ATTACK_FEATURES) } else { features }
}

/// The bytes of the biases and weights.
fn transformer_len(shape: &Shape, header: &Header) -> u64 {
    let words = (1 + shape.features.len() as u64) * shape.width as u64;
    2 * words + attack_weights_len(shape, header) as u64
}

fn len(shape: &Shape, header: &Header) -> u64 {
    transformer_len(shape, header) + stack_len(shape)
}

pub(super) fn open<'a>(
    mut reader: Reader<'a>,
    header: Header,
    wanted: Option<Shape>,
) -> Result<NetworkFile<UnreadWeights<'a>>, NetworkError> {
    let fits = |shape: &Shape| {
        shape.architecture == Architecture::Classic && len(shape, &header) == reader.remaining()
    };
    // A shape that is asked for outweighs the hashes, which YaneuraOu only warns about.
    let shape = match wanted.filter(fits) {
        Some(shape) => shape,
        None => find_transformer(&mut reader, &header)
            .and_then(|it| find_layers(&mut reader, &header, it))?,
    };
    require_shape(shape, wanted)?;
    let biases = reader.numbers(shape.width, i16::from_le_bytes)?;
    let section = reader.skip(2 * shape.features.len() as u64 * shape.width as u64)?;
    let attack_weights = reader.numbers(attack_weights_len(&shape, &header), i8::from_le_bytes)?;
    reader.skip(4)?;
    let stacks = vec![reader.layer_stack(&shape)?];
    Ok(NetworkFile {
        shape,
        description: header.description,
        has_checksum: header.checksum.is_some(),
        biases,
        weights: UnreadWeights { reader, section, file_hash: 0 },
        attack_weights,
        progress: None,
        stacks,
        assumption: None,
    })
}

/// The feature set and width that the feature transformer's hash stands for.
fn hashed_transformer(header: &Header) -> Option<Shape> {
    let shape = |features, width| Shape::classic(features, width, [1; 2]);
    if let Some(version) = header.kps_version() {
        let features = if version < MIRRORED_VERSION { FeatureSet::Kps } else { FeatureSet::KpsHm };
        let width = header.kps_width.map_or(WIDTH_STEP, |width| width as usize);
        return Some(shape(features, width));
    }
    let sets = FeatureSet::VARIANTS.iter().filter(|features| !features.has_attack_features());
    let hashes =
        sets.map(|&features| (transformer_hash(&shape(features, 0), KPS_VERSION), features));
    hashes.chain(OTHER_HASHES).find_map(|(hash, features)| {
        let outputs = (hash ^ header.transformer_hash) as usize;
        (outputs.is_multiple_of(2) && (2..=2 * MAX_WIDTH).contains(&outputs))
            .then(|| shape(features, outputs / 2))
    })
}

/// The feature set whose weights end where the layer stack's hash stands. Trainers do not all
/// give a set the same hash, so each is tried.
fn find_transformer(reader: &mut Reader, header: &Header) -> Result<Shape, NetworkError> {
    let hashed = hashed_transformer(header).ok_or(NetworkError::Shape(header.transformer_hash))?;
    if header.kps_width.is_some() && !hashed.is_valid() {
        return Err(NetworkError::Damaged("no K-P-S network has the width that it states"));
    }
    let (start, stack_hash) = (reader.position, Some(header.stack_hash()));
    let others = FeatureSet::VARIANTS
        .iter()
        .filter(|it| !it.has_attack_features() && header.kps_version().is_none());
    for &features in [hashed.features].iter().chain(others) {
        let shape = Shape { features, ..hashed };
        if reader.peek_word(start + transformer_len(&shape, header))? == stack_hash {
            return Ok(shape);
        }
    }
    if reader.peek_word(start + 2 * (1 + HALF_KPE9_FEATURES as u64) * hashed.width as u64)?
        == stack_hash
    {
        return Err(NetworkError::Unsupported("HalfKPE9 features".into()));
    }
    let is_cut = reader.remaining() < transformer_len(&hashed, header) + 4;
    Err(if is_cut { reader.truncated() } else { NetworkError::Shape(header.hash) })
}

/// Many hidden sizes share a hash, so the file's length and contents pick among them.
fn find_layers(
    reader: &mut Reader,
    header: &Header,
    transformer: Shape,
) -> Result<Shape, NetworkError> {
    let with_first = |first| {
        let second =
            second_hidden(&Shape { hidden: [first, 1], ..transformer }, header.stack_hash());
        Shape { hidden: [first, second], ..transformer }
    };
    let shapes = (1..=MAX_HIDDEN).map(with_first).filter(Shape::is_valid);
    let longest = shapes.clone().map(|shape| stack_len(&shape)).max().unwrap_or(0);
    let stack = reader.peek(reader.position + transformer_len(&transformer, header), longest)?;
    let likeliest = shapes.min_by_key(|shape| {
        let gap = len(shape, header).abs_diff(reader.remaining());
        let is_plausible = is_plausible_stack(shape, &stack);
        // A whole, plausible stack outweighs a length that stray bytes happen to make up.
        let is_whole = is_plausible && len(shape, header) <= reader.remaining();
        (!is_whole, gap != 0, !is_plausible, shape.hidden.iter().any(|size| size % 8 != 0), gap)
    });
    match likeliest {
        Some(shape) if len(&shape, header) == reader.remaining() => Ok(shape),
        Some(shape) if len(&shape, header) < reader.remaining() => Err(NetworkError::TrailingBytes),
        Some(_) => Err(reader.truncated()),
        None => Err(NetworkError::Shape(header.stack_hash())),
    }
}
