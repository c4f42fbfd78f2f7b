//! A finished review.

use strum::VariantArray;

use super::move_review::{Event, MoveReview};
use super::position_analysis::PositionAnalysis;
use super::{Curve, Grade};
use crate::board::{Color, Move, Position};
use crate::record::{Evaluation, japanese, score};

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// One for each position, from the start to the last.
    pub(crate) plies: Vec<ReviewedPly>,
    pub(super) curve: Curve,
}

/// A position, and what was done in it.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedPly {
    pub(crate) position: Position,
    pub(crate) analysis: PositionAnalysis,
    /// `None` in the last position.
    pub(crate) played: Option<Move>,
    pub(crate) move_review: MoveReview,
}

/// How one side played.
#[derive(serde::Serialize)]
pub(crate) struct PlayerStats {
    pub(crate) moves: usize,
    /// How many of them were the engine's choice.
    pub(crate) best_moves: usize,
    /// The win rate that a move gave away, on average.
    pub(crate) mean_loss: f64,
    pub(crate) dubious: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
    pub(crate) missed_mates: usize,
}

impl Review {
    /// How many positions there are: one more than the moves.
    pub(crate) fn len(&self) -> usize {
        self.plies.len()
    }

    /// Black's win rate after `ply` plies.
    pub(crate) fn win_rate(&self, ply: usize) -> f64 {
        let ReviewedPly { position, analysis, .. } = &self.plies[ply];
        let rate = self.curve.win_rate(analysis.value);
        [rate, 1.0 - rate][position.side_to_move()]
    }

    /// The evaluation after `ply` plies, as records keep it.
    pub(crate) fn evaluation(&self, ply: usize) -> Evaluation {
        let ReviewedPly { position, analysis, .. } = &self.plies[ply];
        Evaluation {
            score: score::for_black(analysis.value, position.side_to_move()),
            depth: Some(analysis.depth),
            nodes: Some(analysis.nodes),
            time: Some(analysis.time),
            pv: analysis.line.clone(),
            is_review: true,
        }
    }

    /// The grade of move number `ply`.
    pub(crate) fn grade(&self, ply: usize) -> Option<Grade> {
        self.plies[ply.checked_sub(1)?].move_review.grade()
    }

    /// `moves` in Japanese notation, played after `ply` plies.
    pub(crate) fn japanese_line(&self, ply: usize, moves: &[Move]) -> String {
        let previous = ply.checked_sub(1).and_then(|ply| self.plies[ply].played);
        japanese::line(&self.plies[ply].position, moves, previous)
    }

    pub(crate) fn player_stats(&self, color: Color) -> PlayerStats {
        let turns = || self.plies.iter().filter(move |it| it.position.side_to_move() == color);
        let moves = turns().filter(|it| it.played.is_some()).count();
        let graded = |&grade| turns().filter(|it| it.move_review.grade() == Some(grade)).count();
        let [dubious, mistakes, blunders] = std::array::from_fn(|it| graded(&Grade::VARIANTS[it]));
        let has_missed_mate =
            |it: &&ReviewedPly| it.move_review.events.contains(&Event::MissedMate);
        PlayerStats {
            moves,
            best_moves: turns().filter(|it| it.is_best()).count(),
            mean_loss: turns().fold(0.0, |sum, it| sum + it.move_review.loss) / moves.max(1) as f64,
            dubious,
            mistakes,
            blunders,
            missed_mates: turns().filter(has_missed_mate).count(),
        }
    }
}

impl ReviewedPly {
    fn is_best(&self) -> bool {
        self.played.is_some() && self.played.as_ref() == self.analysis.line.first()
    }
}
