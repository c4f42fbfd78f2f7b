//! Choosing a move from the opening book.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::options::BookOptions;
use crate::board::Move;
use crate::record::{Book, BookMove};
use crate::rules::{Game, Outcome};

impl BookOptions {
    /// A move of `book` to play in `game`, from among `wanted` unless that is empty.
    pub(super) fn choose(
        &self,
        book: &Book,
        game: &Game,
        wanted: &[Move],
        rng: &mut impl RngExt,
    ) -> Option<BookMove> {
        let position = game.position();
        let can_declare = matches!(game.rules().declare(position), Some(Outcome::Win(_)));
        if position.plies() >= self.moves.value || can_declare {
            return None;
        }
        let mut moves = book.moves(position);
        moves.retain(|it| wanted.is_empty() || wanted.contains(&it.mv));
        // A move is measured against the best even if that one is then left to the search.
        let best = moves.iter().filter_map(|it| it.score).max().map_or(0, i32::from);
        let least = self.least_score[position.side_to_move()].value.max(best - self.slack.value);
        moves.retain(|it| {
            it.score.is_none_or(|score| i32::from(score) >= least)
                && it.depth.is_none_or(|depth| u32::from(depth) >= self.least_depth.value)
                && !nears_repetition(game, it.mv)
        });
        let weight =
            |it: &BookMove| if self.weighs_counts.is_on() { it.count.into() } else { 1u64 };
        moves.choose_weighted(rng, weight).ok().or(moves.choose(rng)).copied()
    }
}

/// A book knows nothing of the game so far, so whether to repeat is left to the search.
fn nears_repetition(game: &Game, mv: Move) -> bool {
    let mut history = game.history().clone();
    history.push(&game.position().after(mv));
    history.times_stood() > 1 || game.risks_perpetual_check(mv)
}
