//! A finished review.

use strum::VariantArray;

use super::appraisal::Appraisal;
use super::critique::{Critique, Event};
use super::{Curve, Grade};
use crate::board::{Color, Move, Position};
use crate::judge::Language;
use crate::record::{Evaluation, Record, VARIATION, score};

/// Begins each comment that a review adds to a record.
const MARK: &str = "[tachiai] ";
/// How the comments of an earlier review begin.
const OLD_MARKS: [&str; 3] = [MARK, "*解析", "*Engines"];

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// One for each position, from the start to the last.
    pub(super) moments: Vec<Moment>,
    pub(super) curve: Curve,
}

/// A position, and what was done in it.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub(super) position: Position,
    pub(super) appraisal: Appraisal,
    /// `None` in the last position.
    pub(super) played: Option<Move>,
    pub(super) critique: Critique,
}

/// How one side played.
#[derive(serde::Serialize)]
pub(super) struct Tally {
    pub(super) moves: usize,
    /// How many of them were the engine's choice.
    pub(super) best_moves: usize,
    /// The win rate that a move gave away, on average.
    pub(super) mean_loss: f64,
    pub(super) dubious: usize,
    pub(super) mistakes: usize,
    pub(super) blunders: usize,
    pub(super) missed_mates: usize,
}

impl Review {
    /// How many positions there are: one more than the moves.
    pub(crate) fn len(&self) -> usize {
        self.moments.len()
    }

    /// Black's win rate after `ply` plies.
    pub(crate) fn win_rate(&self, ply: usize) -> f64 {
        let Moment { position, appraisal, .. } = &self.moments[ply];
        let rate = self.curve.win_rate(appraisal.value);
        [rate, 1.0 - rate][position.side_to_move()]
    }

    /// The evaluation after `ply` plies, as records keep it.
    pub(crate) fn evaluation(&self, ply: usize) -> Evaluation {
        let Moment { position, appraisal, .. } = &self.moments[ply];
        Evaluation {
            score: score::for_black(appraisal.value, position.side_to_move()),
            depth: Some(appraisal.depth),
            nodes: Some(appraisal.nodes),
            time: Some(appraisal.time),
            pv: appraisal.line.clone(),
            is_review: true,
        }
    }

    /// The grade of move number `ply`.
    pub(crate) fn grade(&self, ply: usize) -> Option<Grade> {
        self.moments[ply.checked_sub(1)?].critique.grade()
    }

    /// `record`, the game reviewed, with the analysis and the remarks in place of any earlier ones.
    pub(crate) fn annotate(&self, mut record: Record, language: Language) -> Record {
        record.analysis = (0..self.len()).map(|ply| self.evaluation(ply)).collect();
        let replace = |comments: &mut Vec<String>, remarks: Vec<String>| {
            let is_earlier_review =
                |text: &str| OLD_MARKS.iter().any(|it| text.trim_start().starts_with(it));
            comments.retain(|comment| !is_earlier_review(comment));
            comments.extend(remarks.iter().map(|remark| format!("{MARK}{remark}")));
        };
        replace(
            &mut record.comments,
            [self.overview(language), self.remarks(0, language)].concat(),
        );
        for (ply, turn) in (1..self.len()).zip(&mut record.turns) {
            turn.evaluation.take_if(|evaluation| evaluation.is_review);
            replace(&mut turn.comments, self.remarks(ply, language));
        }
        record
    }

    /// Whether the text of a record has been through [`Self::annotate`], and gained no variation since.
    pub(crate) fn has_annotated(text: &str) -> bool {
        text.contains(MARK) && !text.contains(VARIATION)
    }

    pub(super) fn tally(&self, color: Color) -> Tally {
        let turns = || self.moments.iter().filter(move |it| it.position.side_to_move() == color);
        let moves = turns().filter(|it| it.played.is_some()).count();
        let graded = |&grade| turns().filter(|it| it.critique.grade() == Some(grade)).count();
        let [dubious, mistakes, blunders] = std::array::from_fn(|it| graded(&Grade::VARIANTS[it]));
        let has_missed_mate = |it: &&Moment| it.critique.events.contains(&Event::MissedMate);
        Tally {
            moves,
            best_moves: turns().filter(|it| it.is_best()).count(),
            mean_loss: turns().fold(0.0, |sum, it| sum + it.critique.loss) / moves.max(1) as f64,
            dubious,
            mistakes,
            blunders,
            missed_mates: turns().filter(has_missed_mate).count(),
        }
    }
}

impl Moment {
    fn is_best(&self) -> bool {
        self.played.is_some() && self.played.as_ref() == self.appraisal.line.first()
    }
}
