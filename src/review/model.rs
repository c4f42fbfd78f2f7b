//! A finished review.

use strum::VariantArray;

use super::move_review::{Event, MoveGrader, MoveReview};
use super::position_analysis::PositionAnalysis;
use super::win_rate::LossScale;
use super::{Curve, ForcedMate, Grade, MainLine, Phase, Searches, clock};
use crate::board::{Color, Move, Position};
use crate::judge::Judgement;
use crate::opening::{self, Strategy};
use crate::record::{Evaluation, japanese, score};
use crate::rules::Outcome;

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// One for each position, from the start to the last.
    pub(crate) plies: Vec<ReviewedPly>,
    pub(crate) strategies: [Strategy; 2],
    pub(super) outcome: Outcome,
    pub(super) scale: LossScale,
}

/// A position, and what was done in it.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedPly {
    pub(crate) position: Position,
    pub(crate) analysis: PositionAnalysis,
    /// The mate that the side to move must parry.
    pub(crate) threat: Option<ForcedMate>,
    pub(super) phase: Phase,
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
    /// How many moves went wrong when time was short.
    pub(crate) errors_short_of_time: usize,
}

impl Review {
    /// Grades `game`, the main line of the record in `judgement`.
    pub(crate) fn new(
        judgement: &Judgement,
        game: &MainLine,
        searches: &Searches,
        curve: Curve,
    ) -> Self {
        let scale = searches.loss_scale(game, curve);
        let mut plies = ungraded(game, searches, scale);
        let time_troubles = clock::time_troubles(judgement.record);
        for (ply, searched) in searches.plies.iter().enumerate() {
            let grader = MoveGrader {
                game: &game.game_at(ply),
                plies: &plies,
                ply,
                alternatives: searched.alternatives.as_deref().unwrap_or_default(),
                time_trouble: time_troubles.get(ply).copied().flatten(),
                scale,
            };
            plies[ply].move_review = match game.moves.get(ply) {
                Some(&mv) => grader.grade_move(mv),
                None => grader.grade_giving_up(judgement.verdict()),
            };
        }
        let strategies = opening::classify(&game.start, &game.moves);
        Self { plies, strategies, outcome: judgement.verdict().outcome, scale }
    }

    /// How many positions there are: one more than the moves.
    pub(crate) fn len(&self) -> usize {
        self.plies.len()
    }

    pub(crate) fn curve(&self) -> Curve {
        self.scale.curve
    }

    pub(crate) fn is_handicap(&self) -> bool {
        self.scale.handicap.is_some()
    }

    /// The win rate of `color` after `ply` plies.
    pub(crate) fn win_rate(&self, color: Color, ply: usize) -> f64 {
        let rate = self.curve().win_rate(self.plies[ply].analysis.best.value);
        if color == self.side_to_move(ply) { rate } else { 1.0 - rate }
    }

    pub(crate) fn side_to_move(&self, ply: usize) -> Color {
        self.plies[ply].position.side_to_move()
    }

    /// The evaluation after `ply` plies, as records keep it.
    pub(crate) fn evaluation(&self, ply: usize) -> Evaluation {
        let analysis = &self.plies[ply].analysis;
        Evaluation {
            score: score::for_black(analysis.best.value, self.side_to_move(ply)),
            depth: Some(analysis.depth),
            nodes: Some(analysis.nodes),
            time: Some(analysis.time),
            pv: analysis.best.moves.clone(),
            is_review: true,
        }
    }

    /// The grade of move number `ply`.
    pub(crate) fn grade(&self, ply: usize) -> Option<Grade> {
        self.plies[ply.checked_sub(1)?].move_review.grade()
    }

    /// Move number `ply`.
    pub(super) fn move_number(&self, ply: usize) -> Option<Move> {
        self.plies[ply.checked_sub(1)?].played
    }

    /// The Japanese name of `mv`, played after `ply` plies.
    pub(crate) fn japanese_name(&self, ply: usize, mv: Move) -> String {
        japanese::name(&self.plies[ply].position, mv, self.move_number(ply))
    }

    /// The positions in which `color` was to move, each with its ply.
    pub(super) fn turns(&self, color: Color) -> impl Iterator<Item = (usize, &ReviewedPly)> {
        self.plies.iter().enumerate().filter(move |(_, it)| it.position.side_to_move() == color)
    }

    pub(crate) fn player_stats(&self, color: Color) -> PlayerStats {
        let turns = || self.turns(color).map(|(_, turn)| turn);
        let count = |is_so: &dyn Fn(&MoveReview) -> bool| {
            turns().filter(|it| is_so(&it.move_review)).count()
        };
        let moves = turns().filter(|it| it.played.is_some()).count();
        let [dubious, mistakes, blunders] =
            std::array::from_fn(|index| count(&|it| it.grade() == Some(Grade::VARIANTS[index])));
        PlayerStats {
            moves,
            best_moves: turns().filter(|it| it.is_best()).count(),
            mean_loss: turns().fold(0.0, |sum, it| sum + it.move_review.loss) / moves.max(1) as f64,
            dubious,
            mistakes,
            blunders,
            missed_mates: count(&|it| it.events.contains(&Event::MissedMate)),
            errors_short_of_time: count(&|it| it.time_trouble.is_some()),
        }
    }
}

impl ReviewedPly {
    fn is_best(&self) -> bool {
        self.played.is_some() && self.played.as_ref() == self.analysis.best.moves.first()
    }
}

fn ungraded(game: &MainLine, searches: &Searches, scale: LossScale) -> Vec<ReviewedPly> {
    let (mut position, mut phase, mut plies) = (game.start.clone(), Phase::Opening, Vec::new());
    for (searched, best) in searches.plies.iter().zip(searches.back_up(game, scale)) {
        let played = game.moves.get(plies.len()).copied();
        phase = phase.next(&position, searched.threat.is_some());
        plies.push(ReviewedPly {
            position: position.clone(),
            analysis: PositionAnalysis { best, ..searched.analysis.clone() },
            threat: searched.threat.clone(),
            phase,
            played,
            move_review: MoveReview::default(),
        });
        played.into_iter().for_each(|mv| position.play(mv));
    }
    plies
}
