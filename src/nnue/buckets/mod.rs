//! Bucket schemes: how a position picks one of an SFNN's layer stacks.

mod hand;
mod king;
pub(super) mod progress;

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use self::hand::HandBuckets;
use self::king::KingBuckets;
pub(super) use self::progress::ProgressBuckets;
use crate::board::Position;

/// The stacks are numbered by hands, then by kings, then by progress. The default has one stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Buckets {
    hand: Option<HandBuckets>,
    king: Option<KingBuckets>,
    pub(super) progress: Option<ProgressBuckets>,
}

impl Buckets {
    /// Every scheme, those with fewer parts first.
    pub(super) fn all() -> Vec<Self> {
        fn choices<T: VariantArray + Copy>() -> impl Iterator<Item = Option<T>> {
            [None].into_iter().chain(T::VARIANTS.iter().copied().map(Some))
        }
        let pairs = choices().flat_map(|hand| choices().map(move |king| (hand, king)));
        let mut all: Vec<_> = pairs
            .flat_map(|(hand, king)| choices().map(move |progress| Self { hand, king, progress }))
            .collect();
        all.sort_by_cached_key(|buckets| buckets.words().len());
        all
    }

    pub(super) fn from_words(words: &[&str]) -> Option<Self> {
        fn find<T: FromStr>(words: &[&str]) -> Option<T> {
            words.iter().find_map(|word| word.parse().ok())
        }
        let buckets = Self { hand: find(words), king: find(words), progress: find(words) };
        (buckets.words().len() == words.len()).then_some(buckets)
    }

    fn words(self) -> Vec<&'static str> {
        let words =
            [self.hand.map(Into::into), self.king.map(Into::into), self.progress.map(Into::into)];
        words.into_iter().flatten().collect()
    }

    pub(super) fn count(self) -> usize {
        self.hand.map_or(1, HandBuckets::count)
            * self.king.map_or(1, KingBuckets::count)
            * self.progress.map_or(1, ProgressBuckets::count)
    }

    /// Whether a file of so many stacks can follow this scheme. Some trainers always write nine,
    /// and `progress8` then leaves the last unused.
    pub(super) fn suits(self, stacks: usize) -> bool {
        let progress8 = Self { progress: Some(ProgressBuckets::Progress8), ..Self::default() };
        self.count() == stacks || (self, stacks) == (progress8, 9)
    }

    #[inline(always)]
    pub(super) fn index(self, position: &Position, progress_bucket: usize) -> usize {
        let mut index = 0;
        if let Some(hand) = self.hand {
            index = hand.index(position);
        }
        if let Some(king) = self.king {
            index = index * king.count() + king.index(position);
        }
        index * self.progress.map_or(1, ProgressBuckets::count) + progress_bucket
    }
}

impl fmt::Display for Buckets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words().join("_"))
    }
}
