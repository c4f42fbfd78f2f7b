//! An index of the data, in runs of whole games that can each be read alone.

use std::collections::VecDeque;
use std::ops::Range;

/// Small enough that a shuffle buffer mixes a thousand of them, and large enough for a disk.
const RECORDS_PER_BLOCK: u64 = 4096;

/// Consecutive games of one file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block {
    pub(super) file: usize,
    pub(super) records: Range<u64>,
    /// How many of the records are learnt from.
    pub(super) examples: u64,
}

#[derive(Default)]
pub(super) struct Blocks(pub(super) Vec<Block>);

impl Blocks {
    pub(super) fn examples(&self) -> u64 {
        self.0.iter().map(|block| block.examples).sum()
    }

    /// Adds the game that follows the last one added, or begins another file.
    pub(super) fn push(&mut self, game: Block) {
        let has_room = |last: &Block| last.records.end - last.records.start < RECORDS_PER_BLOCK;
        match self.0.last_mut().filter(|last| last.file == game.file && has_room(last)) {
            Some(last) => {
                last.records.end = game.records.end;
                last.examples += game.examples;
            }
            None => self.0.push(game),
        }
    }
}

/// The latest games of a file, held back to validate on. Whole games are held out, because the
/// positions of one game are so alike that sharing them would hide overfitting.
pub(super) struct HoldOut {
    games: VecDeque<Block>,
    examples: u64,
    wanted: u64,
}

impl HoldOut {
    pub(super) fn of_at_least(wanted: u64) -> Self {
        Self { games: VecDeque::new(), examples: 0, wanted }
    }

    /// Takes the next game, and passes on to `training` those that are no longer needed.
    pub(super) fn push(&mut self, game: Block, training: &mut Blocks) {
        self.examples += game.examples;
        self.games.push_back(game);
        while self.games.len() > 1 && self.examples - self.games[0].examples >= self.wanted {
            self.examples -= self.games[0].examples;
            self.games.pop_front().into_iter().for_each(|game| training.push(game));
        }
    }

    /// A file is never held out whole.
    pub(super) fn finish(self, training: &mut Blocks, validation: &mut Blocks) {
        let is_whole_file = self.games.front().is_some_and(|game| game.records.start == 0);
        let blocks = if is_whole_file { training } else { validation };
        self.games.into_iter().for_each(|game| blocks.push(game));
    }
}
