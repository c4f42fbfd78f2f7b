//! Counting move sequences, the standard test of a move generator.

use super::{Position, Scope};
use crate::system::cpu::accelerated;

impl Position {
    /// How many legal sequences of `depth` plies start here. Repetition and limits play no part.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_legal_moves().into(),
            _ => {
                let moves = self.moves_in(Scope::All);
                accelerated(
                    #[inline(always)]
                    || {
                        let mut total = 0;
                        for &mv in &moves {
                            total += self.after(mv).perft(depth - 1);
                        }
                        total
                    },
                )
            }
        }
    }
}
