use std::fs;
use std::io::{self, BufRead, BufReader};

use tachiai::board::Handicap;
use tachiai::nnue::{Evaluator, Network};
use tempfile::TempDir;

use crate::scratch::Scratch;
use crate::{error_of, output_of, support};

pub fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

pub fn generate(path: &str, flags: &[&str]) -> Vec<u8> {
    output_of(&[&["datagen", "--out", path], flags].concat());
    fs::read(path).unwrap()
}

#[test]
fn threads_shards_and_interruptions_all_write_the_same_data() {
    for (format, least_bytes) in [("packed", 40), ("games", 2)] {
        let folder = TempDir::new().unwrap();
        let play = |name: &str, flags: &[&str]| {
            let flags = [&["--depth", "2", "--format", format], flags].concat();
            generate(&path_in(&folder, name), &flags)
        };
        let whole = play("whole", &["--games", "7", "--threads", "1"]);
        assert!(whole.len() > 7 * 20 * least_bytes);
        assert_eq!(play("threaded", &["--games", "7", "--threads", "3"]), whole);

        let shards = ["1/3", "2/3", "3/3"]
            .map(|shard| play(&shard[..1], &["--games", "7", "--shard", shard]));
        assert_eq!(shards.concat(), whole);

        let torn = [play("resumed", &["--games", "3"]), vec![0xff; 57]].concat();
        fs::write(path_in(&folder, "resumed"), torn).unwrap();
        assert_eq!(play("resumed", &["--games", "7"]), whole);
    }
}

#[test]
fn data_from_another_run_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let path = path_in(&folder, "data.bin");
    let data = generate(&path, &["--random", "--games", "2"]);
    assert!(error_of(&["datagen", "--out", &path, "--seed", "2"]).contains("other settings"));
    let error = error_of(&["train", &path, "--out", &path]);
    assert!(error.contains("would overwrite"), "{error}");

    let joined = [&data[..], &data, b"torn"].concat();
    fs::write(&path, &joined).unwrap();
    assert!(error_of(&["datagen", "--out", &path, "--random"]).contains("more samples"));
    assert_eq!(fs::read(&path).unwrap(), joined);
    fs::write(&path, &data).unwrap();

    let shard = path_in(&folder, "shard");
    generate(&shard, &["--random", "--games", "2", "--shard", "1/2"]);
    let grown = ["datagen", "--out", &shard, "--random", "--games", "4", "--shard", "1/2"];
    assert!(error_of(&grown).contains("--games cannot change"));

    fs::write(path_in(&folder, "match.json"), "{}").unwrap();
    assert!(error_of(&["datagen", "--out", &path_in(&folder, "match")]).contains("match.json"));

    fs::remove_file(format!("{path}.json")).unwrap();
    assert!(error_of(&["datagen", "--out", &path]).contains("already holds data"));
    assert_eq!(fs::read(&path).unwrap(), data);
}

#[test]
fn a_network_grows_from_nothing_and_a_killed_run_ends_the_same() {
    let folder = TempDir::new().unwrap();
    let [data, whole, resumed] = ["data", "whole", "resumed"].map(|name| path_in(&folder, name));
    generate(&data, &["--random", "--games", "300"]);
    let train = |out| {
        [
            "train",
            &data,
            "--shape",
            "kpshm",
            "--epochs",
            "3",
            "--batch",
            "512",
            "--threads",
            "2",
            "--out",
            out,
        ]
    };

    let output = output_of(&train(&whole));
    let losses = output.lines().filter_map(|line| line.split("validation loss ").nth(1));
    let losses: Vec<f64> = losses.map(|loss| loss.parse().unwrap()).collect();
    assert!(losses.len() == 3 && losses[2] < losses[0] / 2.0, "{output}");
    let evaluator = Evaluator::new(Network::load(&whole).unwrap());
    assert!(evaluator.evaluate(&Handicap::TenPieces.position()) < -500);

    let mut child = support::tachiai().args(train(&resumed)).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("epoch 1")));
    child.kill().and_then(|()| child.wait()).unwrap();
    let was_cut_short = !fs::exists(&resumed).unwrap();
    let output = output_of(&train(&resumed));
    assert_eq!(output.contains("epoch 1"), !was_cut_short, "{output}");
    assert!(fs::read(&resumed).unwrap() == fs::read(&whole).unwrap());
}

#[test]
fn a_file_that_is_not_training_data_is_refused_with_its_place() {
    let folder = TempDir::new().unwrap();
    let path = path_in(&folder, "data.bin");
    let mut data = generate(&path, &["--random", "--games", "2"]);
    data[80..120].fill(0x7f);
    fs::write(&path, data).unwrap();
    let error = error_of(&["train", &path, "--out", &path_in(&folder, "nn.bin")]);
    assert!(error.contains("data.bin: record 3"), "{error}");
}

#[test]
fn the_default_shape_is_yaneuraous_and_further_training_keeps_a_shape() {
    let folder = TempDir::new().unwrap();
    let [data, out] = ["data", "nn.bin"].map(|name| path_in(&folder, name));
    generate(&data, &["--random", "--games", "10"]);
    output_of(&["train", &data, "--out", &path_in(&folder, "new/")]);
    Network::load(path_in(&folder, "new")).unwrap();
    let transformer_hash = |flags: &[&str]| {
        output_of(&[&["train", &data, "--out", &out], flags].concat());
        Network::load(&out).unwrap();
        u32::from_le_bytes(fs::read(&out).unwrap()[4..8].try_into().unwrap()) ^ 0x6333_7156
    };
    assert_eq!(transformer_hash(&[]), 0x3f57_15ff);
    assert_eq!(transformer_hash(&["--from", &out, "--shape", "kps"]).to_le_bytes(), *b"KPS\x03");
    assert_eq!(transformer_hash(&["--from", &out]).to_le_bytes(), *b"KPS\x03");
    assert_eq!(transformer_hash(&["--from", &out, "--shape", "kpshm"]).to_le_bytes(), *b"KPS\x04");
    assert_eq!(transformer_hash(&["--from", &out]).to_le_bytes(), *b"KPS\x04");
}

#[test]
fn a_network_is_widened_and_keeps_its_width_but_is_never_narrowed() {
    let folder = TempDir::new().unwrap();
    let [data, out] = ["data", "nn.bin"].map(|name| path_in(&folder, name));
    generate(&data, &["--random", "--games", "10"]);
    let arguments = |flags: &[&'static str]| [&["train", &data, "--out", &out], flags].concat();
    let shape_after = |arguments: &[&str]| {
        output_of(arguments);
        Network::load(&out).unwrap().shape().to_string()
    };
    assert_eq!(shape_after(&arguments(&["--width", "768"])), "kp_768x2_32_32");
    assert_eq!(
        shape_after(&arguments(&["--from", "built-in", "--width", "512"])),
        "kpshm_512x2_32_32"
    );
    let further = ["train", &data, "--out", &out, "--from", &out];
    assert_eq!(shape_after(&further), "kpshm_512x2_32_32");

    for (arguments, cause) in [
        ([&further[..], &["--width", "256"]].concat(), "cannot be narrowed"),
        (arguments(&["--width", "512", "--shape", "kps"]), "use --shape kpshm"),
    ] {
        let error = error_of(&arguments);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_teacher_changes_what_is_learnt_and_a_missing_one_is_named() {
    let folder = TempDir::new().unwrap();
    let [data, plain, taught] = ["data", "plain", "taught"].map(|name| path_in(&folder, name));
    generate(&data, &["--random", "--games", "10"]);
    let with_teacher = ["train", &data, "--teacher", &plain, "--out", &taught];
    assert!(error_of(&with_teacher).contains(&plain));
    output_of(&["train", &data, "--out", &plain]);
    output_of(&with_teacher);
    let by_plain = fs::read(&taught).unwrap();
    output_of(&["train", &data, "--teacher", "built-in", "--out", &taught]);
    assert!(by_plain != fs::read(&plain).unwrap() && by_plain != fs::read(&taught).unwrap());
}

#[test]
fn the_built_in_network_can_be_trained_further_though_a_file_has_its_name() {
    let folder = Scratch::new();
    folder.write("built-in", "no network");
    folder.run("datagen --random --games 10 --out data", 0);
    folder.run("train data --from built-in --rate 0.000001", 0);
    let value = |network| Evaluator::new(network).evaluate(&Handicap::Rook.position());
    let trained = Network::load(folder.path("nn.bin")).unwrap();
    assert_eq!(value(trained.into()), value(Network::built_in()));
    assert!(folder.run("train data --from ./built-in", 1).errors.contains("./built-in: "));
}

#[test]
fn td_lambda_has_one_name() {
    assert!(Scratch::new().run("train data --hindsight 0.7", 2).errors.contains("unexpected"));
}

#[test]
fn grow_resumes_in_a_folder_named_after_the_built_in_network() {
    let folder = TempDir::new().unwrap();
    let grow = "grow --from built-in --out built-in --rounds 1 --games 10 --depth 1 --epochs 1 \
                --match-games 2 --match-nodes 100";
    for _ in 0..2 {
        let output =
            support::tachiai().current_dir(&folder).args(grow.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn another_network_is_named_as_the_cause_unless_the_games_are_random() {
    let folder = TempDir::new().unwrap();
    let [searched, random] = ["searched", "random"].map(|name| path_in(&folder, name));
    generate(&searched, &["--depth", "1", "--games", "1"]);
    let error = error_of(&["datagen", "--out", &searched, "--depth", "1", "--fv-scale", "24"]);
    assert!(error.contains("another network"), "{error}");

    let first = generate(&random, &["--random", "--games", "1"]);
    let more = generate(&random, &["--random", "--games", "2", "--fv-scale", "24"]);
    assert!(more.len() > first.len() && more.starts_with(&first));
}

#[test]
fn a_closed_pipe_is_named_and_costs_no_work() {
    let folder = TempDir::new().unwrap();
    let [data, out] = ["data", "nn.bin"].map(|name| path_in(&folder, name));
    let datagen = ["datagen", "--random", "--games", "10", "--out", &data];
    let train = ["train", &data, "--out", &out];
    for arguments in [&datagen[..], &train] {
        let (_, unread) = io::pipe().unwrap();
        let output = support::tachiai().args(arguments).stdout(unread).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1));
        assert!(error.contains("cannot write to standard output"), "{error}");
    }
    assert!(output_of(&train).contains("wrote"));
}
