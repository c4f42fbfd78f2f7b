//! When a pawn, bishop or rook may stay unpromoted. No person declines a free promotion without a
//! reason, yet that scores like promoting wherever the piece is taken at once.

use super::{Line, Score};
use crate::board::Position;

/// Whether declining wins, repeats, or is all that avoids a loss, given the `best` score without it.
#[inline(always)]
pub(super) fn declining_pays(score: Score, best: Score, draw: Score) -> bool {
    score.is_win() || best.is_loss() || score == draw
}

/// Under MultiPV the best of the moves that are left fills a line, whatever it is. This takes out
/// those that decline a promotion for nothing.
pub(super) fn remove_idle_lines(lines: &mut Vec<Line>, position: &Position, draw: Score) {
    let promoting = |line: &Line| Some((position.declining(line.moves[0])?, line.score));
    for (declining, best) in lines.iter().filter_map(promoting).collect::<Vec<_>>() {
        let pays = |score| score > best && declining_pays(score, best, draw);
        lines.retain(|line| line.moves[0] != declining || pays(line.score));
    }
}
