//! The built-in openings, woven from each side's own first moves.

use std::collections::HashSet;

use crate::board::{Move, Position};
use crate::record::{GameLine, meaningful_lines};
use crate::rules::Rules;

const SET_UPS: &str = include_str!("../../positions/openings.txt");

/// Every set-up against every other, ordered so that any few in a row are varied.
pub(super) fn meetings(start: Position, rules: Rules) -> Vec<GameLine> {
    let set_ups: Vec<Vec<Move>> = meaningful_lines(SET_UPS)
        .map(|(line, _)| line.split_whitespace().filter_map(|word| word.parse().ok()).collect())
        .collect();
    let count = set_ups.len();
    let mut seen = HashSet::new();
    let lines = (0..count * count).filter_map(|index| {
        let (black, white) = (index % count, (index + index / count + 3) % count);
        let (moves, end) = weave(&start, [&set_ups[black], &set_ups[white]], rules);
        seen.insert(end.key()).then(|| GameLine { start: start.clone(), moves, end: None })
    });
    lines.collect()
}

/// The longest calm line in which each side follows its set-up, and where it leads. A side skips
/// the moves of pieces that a handicap has removed, and half of any move limit is left for play.
fn weave(start: &Position, set_ups: [&[Move]; 2], rules: Rules) -> (Vec<Move>, Position) {
    let longest = rules.move_limit.map_or(usize::MAX, |limit| limit as usize / 2);
    let mut set_ups = set_ups.map(|moves| moves.iter());
    let (mut moves, mut position) = (Vec::new(), start.clone());
    let mut calm = (Vec::new(), start.clone());
    while moves.len() < longest {
        let mover = position.side_to_move();
        let mut wishes = set_ups[mover].by_ref().map(|&mv| mv.seen_by(mover));
        let Some(mv) = wishes.find(|&mv| position.try_play(mv).is_ok()) else { break };
        moves.push(mv);
        position = position.after(mv);
        if is_calm(&position) {
            calm = (moves.clone(), position.clone());
        }
    }
    calm
}

/// Whether the side to move can take or promote nothing without being taken in turn.
fn is_calm(position: &Position) -> bool {
    let gains = |mv: &Move| mv.promotes() || position.piece_at(mv.to()).is_some();
    let is_answered =
        |mv: Move| position.after(mv).legal_moves().iter().any(|it| it.to() == mv.to());
    position.legal_moves().into_iter().filter(gains).all(is_answered)
}
