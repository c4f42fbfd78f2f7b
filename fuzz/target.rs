//! libFuzzer's way in. `fuzz/run` builds it, and starts it in a folder named for the reader.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use tachiai::fuzz::Reader;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let folder = env::current_dir().unwrap();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.parse().expect("the folder is named for a reader")
});

libfuzzer_sys::fuzz_target!(
    init: {
        for (number, sample) in READER.samples().iter().enumerate() {
            fs::write(format!("corpus/sample-{number}"), sample).unwrap();
        }
    },
    |input: &[u8]| READER.check(input)
);
