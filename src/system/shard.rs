//! `--shard I/N`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// One of several equal parts of a job, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// How many parts there are.
    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// Whether this shard gets item `index` when items, counted from 0, go to the shards in turn.
    pub(crate) fn contains(self, index: u32) -> bool {
        index % self.count == self.number - 1
    }

    /// This shard's run of the items `0..total`.
    pub(crate) fn part_of(self, total: u32) -> Range<u64> {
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

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
