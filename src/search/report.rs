//! What a search tells its caller.

use std::time::Duration;

use super::{Bound, Score, ScoreValue};
use crate::board::Move;
use crate::rules::{Claim, Game, Outcome, Reason};

/// The state of a search, or its result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The iteration that gave the best line.
    pub depth: u32,
    /// The longest line that it followed.
    pub selective_depth: u32,
    /// Moves made, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the transposition table this search has filled, in thousandths.
    pub hashfull: u32,
    /// The best lines, best first. A search always gives at least one.
    pub lines: Vec<Line>,
}

/// A principal variation. It stops where the game would end or a position first comes round again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// As it is reported, which depends on `FV_SCALE`.
    pub(crate) score: Score,
    /// In the search's own unit. Whatever chooses a move goes by this one.
    pub(crate) search_score: Score,
    /// What [`Line::value`] says about the true one. It is exact in a search's result.
    pub bound: Bound,
    /// Its moves.
    pub moves: Vec<Move>,
    /// Whether the side to move after them declares.
    pub declares: bool,
}

/// What to do on one's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Play this move.
    Move(Move),
    /// Make an entering-king declaration.
    Declare,
    /// There is no legal move.
    Resign,
}

impl Report {
    /// How the best line begins.
    pub fn choice(&self) -> Choice {
        match self.lines.first() {
            Some(line) if !line.moves.is_empty() => Choice::Move(line.moves[0]),
            Some(line) if line.declares => Choice::Declare,
            _ => Choice::Resign,
        }
    }
}

impl Line {
    /// Its score for the side to move.
    pub fn value(&self) -> ScoreValue {
        self.score.value()
    }

    /// The ending that the line reaches, or repeats its way to, when played from `game`.
    pub(crate) fn ending(&self, game: &Game) -> Option<(Outcome, Reason)> {
        let (root, mut game) = (game.moves().len(), game.clone());
        self.moves.iter().try_for_each(|&mv| game.play(mv)).ok()?;
        if self.declares {
            game.claim(Claim::Win).ok()?;
        }
        match game.standing() {
            Some(verdict) => Some((verdict.outcome, verdict.reason)),
            None => Some(game.rules().cycle_ending(game.position(), game.history(), root)?.0),
        }
    }

    /// This line, which answers `mv`, from the position before that move.
    pub(crate) fn preceded_by(mut self, mv: Move) -> Self {
        self.moves.insert(0, mv);
        Self { score: -self.score, search_score: -self.search_score, ..self }
    }

    /// An exact line whose `score` is yet to be scaled for reporting.
    pub(super) fn new(score: Score, moves: Vec<Move>) -> Self {
        Self { score, search_score: score, bound: Bound::Exact, moves, declares: false }
    }

    pub(super) fn without_moves(score: Score, declares: bool) -> Self {
        Self { declares, ..Self::new(score, Vec::new()) }
    }
}

pub(crate) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}
