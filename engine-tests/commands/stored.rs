//! Files that users have kept from earlier releases. These tests and their fixtures never change.

use std::fs;

use tachiai::nnue::{Evaluator, Network};
use tempfile::TempDir;

use crate::output_of;

const DATA: &[u8] = include_bytes!("version-1/selfplay.bin");
const NOTE: &[u8] = include_bytes!("version-1/selfplay.bin.json");

/// A K-P-S network of version 1, laid out apart from the engine's own writer. Every weight is
/// arbitrary, so its values pin the meaning of each feature and fact as well as the layout.
pub fn network() -> Vec<u8> {
    network_with(1248, 32)
}

/// Gives `count` more numbers, of `width` bytes each.
fn arbitrary_numbers() -> impl FnMut(usize, usize) -> Vec<u8> {
    let mut state = 1u32;
    move |count, width| {
        let number = |_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((state >> 24) as i32 % 31 - 14).to_le_bytes().into_iter().take(width)
        };
        (0..count).flat_map(number).collect()
    }
}

fn network_with(attack_rows: usize, second_inputs: usize) -> Vec<u8> {
    let (transformer, layers) = (u32::from_le_bytes(*b"KPS\x01"), 0x6333_7156);
    let mut numbers = arbitrary_numbers();
    let header = [0x7af3_2f16, transformer ^ layers, 0, transformer];
    let mut bytes = header.map(u32::to_le_bytes).concat();
    bytes.extend([numbers(256 + 1710 * 256, 2), numbers(attack_rows * 64, 1)].concat());
    bytes.extend(layers.to_le_bytes());
    for (inputs, outputs) in [(512, 32), (second_inputs, 32), (32, 1)] {
        bytes.extend([numbers(outputs, 4), numbers(inputs * outputs, 1)].concat());
    }
    bytes
}

pub fn folder_with_fixtures() -> (TempDir, [String; 3]) {
    let folder = TempDir::new().unwrap();
    let files = [("nn.bin", &network()[..]), ("data", DATA), ("data.json", NOTE)];
    let paths = files.map(|(name, bytes)| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name).display().to_string()
    });
    (folder, paths)
}

#[test]
fn a_network_of_version_1_gives_the_values_that_it_gave() {
    let (_folder, [path, ..]) = folder_with_fixtures();
    assert_stored_values(Network::load(&path).unwrap());
}

/// The same weights under the header of version 2, whose description ends with a checksum.
#[test]
fn a_network_of_version_2_gives_the_values_that_it_gave_unless_a_bit_is_flipped() {
    let mut bytes = with_header(b"KPS\x02", b"stored, tachiai_xxh64=ca7bfe3ab538ce3f", &network());
    assert_stored_values(Network::from_bytes(&bytes).unwrap());
    bytes[500_000] ^= 1;
    assert!(Network::from_bytes(&bytes).unwrap_err().to_string().contains("checksum"));
}

/// Version 3 has more attack features.
#[test]
fn a_network_of_version_3_gives_the_values_that_it_gave() {
    let description = b"stored, tachiai_xxh64=1e29bc8f7939f6de";
    let bytes = with_header(b"KPS\x03", description, &network_with(4528, 32));
    assert_eq!(values(Network::from_bytes(&bytes).unwrap()), [3272, 1066, 2241, 2610]);
}

/// Version 4 mirrors, and passes on squares.
#[test]
fn a_network_of_version_4_gives_the_values_that_it_gave() {
    let description = b"stored, tachiai_xxh64=dbf80df8c5b1fd86";
    let bytes = with_header(b"KPS\x04", description, &network_with(4528, 64));
    assert_eq!(values(Network::from_bytes(&bytes).unwrap()), [562, 3170, 1835, 2309]);
}

/// Version 5 states its width, and attack features feed a quarter of that.
#[test]
fn a_network_of_version_5_gives_the_values_that_it_gave() {
    let (transformer, layers, width) = (u32::from_le_bytes(*b"KPS\x05"), 0x6333_7196_u32, 512_u32);
    let description = b"stored, tachiai_xxh64=11cb5d8ce418e385";
    let header =
        [0x7af3_2f16, transformer ^ layers, description.len() as u32].map(u32::to_le_bytes);
    let mut numbers = arbitrary_numbers();
    let mut bytes = [header.as_flattened(), description, b"KPS\x05", &width.to_le_bytes()].concat();
    bytes.extend([numbers(512 + 1710 * 512, 2), numbers(4528 * 128, 1)].concat());
    bytes.extend(layers.to_le_bytes());
    for (inputs, outputs) in [(1024, 32), (64, 32), (32, 1)] {
        bytes.extend([numbers(outputs, 4), numbers(inputs * outputs, 1)].concat());
    }
    assert_eq!(values(Network::from_bytes(&bytes).unwrap()), [-6839, -6108, -7105, -7100]);
}

/// The weights of `network` under the header of a later version.
fn with_header(version: &[u8; 4], description: &[u8], network: &[u8]) -> Vec<u8> {
    let hash = u32::from_le_bytes(*version) ^ 0x6333_7156;
    let header = [0x7af3_2f16, hash, description.len() as u32].map(u32::to_le_bytes);
    [header.as_flattened(), description, version, &network[16..]].concat()
}

fn assert_stored_values(network: Network) {
    assert_eq!(values(network), [2101, 191, 61, 1493]);
}

fn values(network: Network) -> [i32; 4] {
    let evaluator = Evaluator::new(network).with_scale(1.try_into().unwrap());
    [
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        "l+P2g2nl/3P1sk2/1p2+Sp1pp/p2B5/5P1P1/2Sgg1p1R/PPN3+p1P/3K5/L7L b RBGS2N3Pp 87",
        "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1",
    ]
    .map(|sfen| evaluator.evaluate(&sfen.parse().unwrap()))
}

#[test]
fn training_data_of_version_1_is_learnt_from_and_added_to() {
    let (_folder, [network, data, _]) = folder_with_fixtures();
    let trained =
        output_of(&["train", &data, "--from", &network, "--out", &format!("{data}.nnue")]);
    assert!(trained.starts_with("77 positions to train on, 135 to validate on"), "{trained}");
    output_of(&["datagen", "--eval", &network, "--depth", "1", "--games", "3", "--out", &data]);
    let grown = fs::read(&data).unwrap();
    assert!(grown.starts_with(DATA) && grown.len() > DATA.len());
}

/// The checksum in the metadata is of every position, score and move, so it pins their meaning.
#[test]
fn training_data_of_version_2_is_learnt_from_and_added_to() {
    const GAMES: &[u8] = include_bytes!("version-2/selfplay.bin");
    let (_folder, [network, data, note]) = folder_with_fixtures();
    fs::write(&data, GAMES).unwrap();
    fs::write(&note, include_bytes!("version-2/selfplay.bin.json")).unwrap();
    let trained =
        output_of(&["train", &data, "--from", &network, "--out", &format!("{data}.nnue")]);
    assert!(trained.starts_with("181 positions to train on, 135 to validate on"), "{trained}");
    output_of(&["datagen", "--random", "--games", "3", "--format", "games", "--out", &data]);
    let grown = fs::read(&data).unwrap();
    assert!(grown.starts_with(GAMES) && grown.len() > GAMES.len());
}
