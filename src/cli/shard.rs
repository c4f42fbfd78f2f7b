//! `--shard I/N`.

use std::ops::Range;
use std::str::FromStr;

/// One of several equal parts of a job, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// This shard's run of the items `0..total`.
    pub(super) fn part_of(self, total: u32) -> Range<u64> {
        let boundary = |number| u64::from(total) * u64::from(number) / u64::from(self.count);
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        match parsed {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/8"),
        }
    }
}
