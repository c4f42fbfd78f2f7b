//! What is made of a file: its shape, or the cause of its refusal.

use std::fs;

use tempfile::TempDir;

use super::{BUILT_IN, NetworkError, NetworkFile};
use crate::board::Position;
use crate::nnue::buckets::progress::ONE;
use crate::nnue::{Evaluator, Network, samples};

fn read(bytes: &[u8]) -> Result<NetworkFile, NetworkError> {
    NetworkFile::open_bytes(bytes, None)?.read()
}

fn sample(shape: &str) -> NetworkFile {
    samples::file(shape.parse().unwrap())
}

fn described(shape: &str, description: &str) -> Vec<u8> {
    samples::to_bytes(&NetworkFile { description: description.into(), ..sample(shape) })
}

fn flipped(bytes: &[u8], index: usize, bits: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[index] ^= bits;
    bytes
}

#[track_caller]
fn assert_refused<T>(result: Result<T, NetworkError>, cause: &str) {
    let message = result.err().expect("it loads").to_string();
    assert!(message.contains(cause), "{message}");
}

/// From a folder with these files.
fn load(
    network: &[u8],
    progress: Option<&[u8]>,
    shape: Option<&str>,
) -> Result<Evaluator, NetworkError> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("nn.bin"), network).unwrap();
    progress.inspect(|bytes| fs::write(folder.path().join("progress.bin"), bytes).unwrap());
    Network::load_as(folder.path(), shape.map(|name| name.parse().unwrap())).map(Evaluator::new)
}

#[test]
fn the_built_in_file_reads_back() {
    assert!(NetworkFile::built_in().to_bytes() == BUILT_IN);
}

#[test]
fn the_shape_comes_from_the_sections_whatever_the_description_says() {
    let lie =
        "Features=HalfKP(Friend)[125388->256x2],Network=SFNN_KA2_1024_7_64_K3K3{LayerStack=9}";
    for shape in [
        "kp_768x2_16_64",
        "kp_512x2_8_96",
        "ka2_40x2_12_7",
        "halfkpvm_2x2_32_32",
        "halfkahm2_2x2_8_32",
        "SFNN_ka2_64_7_64_k3k3",
        "SFNN_ka2_64_8_64_progress8",
        "SFNN_ka2_32_16_32",
        "SFNN_halfkahm2_4_15_96_hand4",
    ] {
        let file = read(&described(shape, lie)).unwrap();
        assert_eq!(file.shape.to_string(), shape);
        assert!(
            NetworkFile { description: "sample".into(), assumption: None, ..file } == sample(shape)
        );
    }
}

#[test]
fn the_lengths_outweigh_a_hash_of_another_feature_set() {
    // Both hashes then say HalfKA_hm1, as tatara's do.
    let bytes = flipped(&flipped(&described("halfkahm2_2x2_8_32", ""), 6, 0x30), 14, 0x30);
    assert_eq!(read(&bytes).unwrap().shape.to_string(), "halfkahm2_2x2_8_32");
}

#[test]
fn a_shape_that_is_asked_for_outweighs_the_hashes_but_not_the_lengths() {
    let bytes = flipped(&described("kp_32x2_8_32", ""), 15, 0xff);
    assert_refused(load(&bytes, None, None), "unsupported network shape");
    assert_eq!(
        load(&bytes, None, Some("kp_32x2_8_32")).unwrap().summary(),
        "kp_32x2_8_32, FV_SCALE 16"
    );
    for (found, wanted) in [
        ("kp_32x2_8_32", "kp_32x2_8_64"),
        ("kp_32x2_8_32", "SFNN_kp_32_8_32"),
        ("SFNN_ka2_16_7_8_k3k3", "SFNN_ka2_16_7_8_k9k9"),
        ("SFNN_ka2_16_7_8_progress4", "SFNN_ka2_16_7_8_hand4"),
    ] {
        let cause = format!("is {found}, and cannot be loaded as {wanted}");
        assert_refused(load(&samples::bytes(found), None, Some(wanted)), &cause);
    }
}

#[test]
fn an_assumed_bucket_scheme_is_stated_until_a_shape_settles_it() {
    let summary = |description, shape| {
        load(&described("SFNN_ka2_16_7_8_hand64", description), None, shape).unwrap().summary()
    };
    let assumed = "SFNN_ka2_16_7_8_hand64, FV_SCALE 16; assumed hand64 for its 64 layer stacks, and not hand64z or";
    assert!(summary("", None).starts_with(assumed), "{}", summary("", None));
    assert!(
        summary("Network=SFNN_KA2_16_7_8_HAND64Z{LayerStack=64}", None).contains("assumed hand64z")
    );
    assert_eq!(
        summary("", Some("SFNN_ka2_16_7_8_hand64z")),
        "SFNN_ka2_16_7_8_hand64z, FV_SCALE 16"
    );
}

#[test]
fn progress_weights_beside_the_file_serve_as_those_inside_it() {
    let mut file = sample("SFNN_ka2_16_8_8_progress8");
    file.progress.as_mut().unwrap().bias = 0;
    let inside = load(&samples::to_bytes(&file), None, None).unwrap();
    let weights = file.progress.take().unwrap().weights;
    let progress: Vec<u8> =
        weights.iter().flat_map(|&it| (f64::from(it) / ONE).to_le_bytes()).collect();
    let eight = samples::to_bytes(&file);
    // Some files have an unused ninth stack, and say that they go by the kings.
    file.stacks.push(file.stacks[0].clone());
    file.description = "Network=SFNN_KA2_16_8_8_K3K3{LayerStack=9}".into();
    let nine = samples::to_bytes(&file);

    let start = Position::start();
    let values = |evaluator: &Evaluator| {
        start
            .legal_moves()
            .iter()
            .map(|&mv| evaluator.evaluate(&start.after(mv)))
            .collect::<Vec<_>>()
    };
    for bytes in [&eight, &nine] {
        let beside = load(bytes, Some(&progress), None).unwrap();
        assert!(beside.summary().contains("assumed progress8 "), "{}", beside.summary());
        assert_eq!(values(&beside), values(&inside));
    }
    assert!(load(&nine, None, None).unwrap().summary().contains("assumed k3k3"));
    assert_refused(
        load(&nine, None, Some("SFNN_ka2_16_8_8_progress8")),
        "progress.bin is not beside",
    );
    assert_refused(load(&eight, None, None), "progress.bin is not beside");
    assert_refused(load(&eight, Some(&progress[1..]), None), "progress.bin is not 1003104 bytes");
    assert_refused(load(&eight, Some(&vec![0xff; progress.len()]), None), "absurd weight");
}

#[test]
fn a_stated_scale_is_used_unless_another_is_set() {
    let stated = load(&described("kp_32x2_8_32", "Features=K+P,fv_scale=28"), None, None).unwrap();
    assert_eq!(stated.summary(), "kp_32x2_8_32, FV_SCALE 28 as the file states");
    let value = |evaluator: Evaluator| evaluator.evaluate(&Position::start());
    let unscaled = value(stated.clone().with_scale(1.try_into().unwrap()));
    assert_eq!(value(stated), unscaled / 28);
}

#[test]
fn what_would_be_misread_is_refused_by_name() {
    for (shape, description, name) in [
        ("kp_32x2_8_32", "Network=AffineTransform[1<-32](SqrClippedReLU[32](", "SCReLU"),
        ("kp_32x2_8_32", "Features=HalfKP(Friend)[125388->256/2x2]-Pairwise", "pairwise"),
        ("SFNN_ka2_16_7_8", "Features=HalfKA_hm2(Friend)+FullThreats", "threat inputs"),
    ] {
        assert_refused(read(&described(shape, description)), name);
    }
    assert_refused(read(&flipped(BUILT_IN, 0, 0x36)), "Stockfish or rshogi");

    let mut unknown = NetworkFile {
        description: "Features=Novel[1792->16x2]".into(),
        ..sample("SFNN_ka2_16_7_8")
    };
    unknown.weights.extend([0; 16]);
    assert_refused(read(&samples::to_bytes(&unknown)), "unknown set of 1792 features (Novel)");
    let mut nine_times = NetworkFile { description: String::new(), ..sample("halfkp_1x2_8_8") };
    nine_times.weights = nine_times.weights.repeat(9);
    assert_refused(read(&nine_times.to_bytes()), "HalfKPE9");
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let sfnn = described("SFNN_ka2_16_7_8_k3k3", "");
    let stack = 4 + 8 * 36 + 8 * 36 + 36;
    for (bytes, cause) in [
        (Vec::new(), "truncated"),
        (BUILT_IN[..BUILT_IN.len() - 1].to_vec(), "truncated"),
        (BUILT_IN[..5000].to_vec(), "truncated"),
        ([BUILT_IN, b"\n"].concat(), "too long"),
        (flipped(BUILT_IN, 0, 0xff), "not an NNUE network"),
        (flipped(BUILT_IN, 4, 0xff), "unsupported network shape"),
        (flipped(BUILT_IN, 11, 0xff), "truncated"),
        (sfnn[..5000].to_vec(), "truncated"),
        (sfnn[..sfnn.len() - 1].to_vec(), "truncated"),
        (sfnn[..sfnn.len() - 2 * stack].to_vec(), "7 layer stacks"),
        ([&sfnn[..], b"\n"].concat(), "too long"),
        (flipped(&sfnn, sfnn.len() - stack, 1), "lacks its hash"),
        (flipped(&sfnn, 5000, 0x80), "no whole number of rows"),
    ] {
        assert_refused(read(&bytes), cause);
    }
}

#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, BUILT_IN).unwrap();
    file.as_file().set_len(200 << 20).unwrap();
    assert_refused(Network::load(&file), "too long");
}

#[test]
fn a_checksum_catches_any_flipped_bit() {
    let file = NetworkFile { has_checksum: true, ..NetworkFile::built_in() };
    let bytes = file.to_bytes();
    assert!(read(&bytes).unwrap() == file);
    for index in (0..100).chain((100..bytes.len()).step_by(49_999)).chain([bytes.len() - 1]) {
        assert!(read(&flipped(&bytes, index, 1 << (index % 8))).is_err(), "byte {index}");
    }
    let plain = NetworkFile { has_checksum: true, ..sample("kp_32x2_8_32") }.to_bytes();
    assert_refused(read(&flipped(&plain, 5000, 1)), "checksum does not match");
}
