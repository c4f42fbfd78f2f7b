//! The moves and variations of a record while they are being read.

use std::time::Duration;

use super::error::Problem;
use super::evaluation::EvaluationComment;
use super::model::legal_turns;
use super::unchecked::UncheckedPosition;
use super::{Cause, Ending, MAX_MOVES, MAX_NESTING, Record, Turn, Variation, one_line};
use crate::board::{Color, Move, Position};
use crate::rules::{Outcome, Reason};

/// A line keeps its position this often, so that a variation finds its own in a few steps.
const SNAPSHOT_PLIES: usize = 32;

/// Formats list a tree depth first, so only the current line and its parents can still grow.
pub(super) struct TreeBuilder {
    /// The position at the end of the current line.
    pub(super) position: UncheckedPosition,
    line: OpenLine,
    /// The lines that the current one has left, from the main line down.
    parents: Vec<OpenLine>,
    total_moves: usize,
    /// Whether no comment has come since the last move's evaluation.
    follows_evaluation: bool,
}

struct OpenLine {
    variation: Variation,
    /// Those above the first move.
    comments: Vec<String>,
    bookmarks: Vec<String>,
    /// What a comment of ours says the ending was.
    exact_ending: Option<(Outcome, Cause)>,
    snapshots: Vec<UncheckedPosition>,
    /// Whether the rest of it could not be read.
    is_cut_short: bool,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        let (position, line) = (UncheckedPosition::new(&Position::start()), OpenLine::new(0));
        Self { position, line, parents: Vec::new(), total_moves: 0, follows_evaluation: false }
    }
}

impl TreeBuilder {
    pub(super) fn has_moves(&self) -> bool {
        self.total_moves > 0
    }

    pub(super) fn has_begun(&self) -> bool {
        self.has_moves() || self.has_ended() || !self.parents.is_empty()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.line.variation.ending.is_some()
    }

    /// How many plies lead from the start to the end of the current line.
    pub(super) fn plies(&self) -> usize {
        self.line.end()
    }

    pub(super) fn side_to_move(&self) -> Color {
        self.position.setup.side_to_move
    }

    /// Who loses by an end word that blames the side to move for a foul. An illegal move does not
    /// pass the turn, so the word means the same whether or not the record lists that move.
    pub(super) fn offender(&self) -> Color {
        let turns = &self.line.variation.turns;
        let start = self.line.snapshots.first().and_then(|it| Position::try_from(&it.setup).ok());
        let illegal = start.and_then(|start| turns.get(legal_turns(start, turns).count()));
        illegal.map_or(self.side_to_move(), |turn| turn.mover)
    }

    pub(super) fn ending(&mut self) -> &mut Option<Ending> {
        &mut self.line.variation.ending
    }

    pub(super) fn set_exact_ending(&mut self, outcome: Outcome, cause: Cause) {
        self.line.exact_ending = Some((outcome, cause));
    }

    pub(super) fn play(&mut self, mover: Color, mv: Move) -> Result<(), Problem> {
        self.resume()?;
        if self.total_moves == MAX_MOVES {
            return Err(Problem::TooManyMoves);
        }
        if self.line.variation.turns.len().is_multiple_of(SNAPSHOT_PLIES) {
            self.line.snapshots.push(self.position.clone());
        }
        self.position.play(mover, mv);
        self.line.variation.turns.push(Turn::new(mover, mv));
        self.total_moves += 1;
        Ok(())
    }

    /// Only a game that was broken off may go on.
    fn resume(&mut self) -> Result<(), Problem> {
        if let Some(ending) = self.ending().take_if(|it| it.cause == Cause::Stated(Reason::Aborted))
        {
            let (comments, bookmarks) = self.line.last_notes();
            comments.extend(ending.comments);
            bookmarks.extend(ending.bookmarks);
            self.line.exact_ending = None;
        }
        self.ending().as_ref().map_or(Ok(()), |it| Err(Problem::AfterEnd(one_line(&it.text))))
    }

    /// The time of the ending or else the last move, if there is one.
    pub(super) fn last_time(&mut self) -> Option<&mut Option<Duration>> {
        let Variation { ending, turns, .. } = &mut self.line.variation;
        ending.as_mut().map(|it| &mut it.time).or(turns.last_mut().map(|it| &mut it.time))
    }

    /// Adds a comment on whatever came last. On a move, it may be an evaluation.
    pub(super) fn comment(&mut self, text: &str) {
        if let Variation { ending: None, turns, .. } = &mut self.line.variation
            && let Some(turn) = turns.last_mut()
            && let Some(comment) = EvaluationComment::parse(text)
            && comment.belongs_to(turn.evaluation.as_ref(), self.follows_evaluation)
        {
            comment.add_to(&mut turn.evaluation, &self.position, turn.mv);
            self.follows_evaluation = true;
        } else {
            self.line.last_notes().0.push(text.to_owned());
            self.follows_evaluation = false;
        }
    }

    pub(super) fn bookmark(&mut self, name: &str) {
        self.line.last_notes().1.push(name.to_owned());
    }

    /// Begins a variation after `ply` plies of the nearest open line that reaches so far.
    pub(super) fn branch(&mut self, ply: usize) -> Result<(), Problem> {
        let depth = self.depth_of_line_at(ply).ok_or(Problem::NoBranchPoint)?;
        if depth == MAX_NESTING {
            return Err(Problem::TooDeep);
        }
        while self.parents.len() > depth {
            self.close_variation();
        }
        // A line with no moves is the main line, and the position is still its start.
        self.position = self.line.position_at(ply).unwrap_or_else(|| self.position.clone());
        if self.line.snapshots.is_empty() {
            self.line.snapshots.push(self.position.clone());
        }
        self.parents.push(std::mem::replace(&mut self.line, OpenLine::new(ply)));
        Ok(())
    }

    fn depth_of_line_at(&self, ply: usize) -> Option<usize> {
        let lines = self.parents.iter().chain([&self.line]);
        for (depth, line) in (0..=self.parents.len()).rev().zip(lines.rev()) {
            match ply <= line.end() {
                true if depth == 0 || ply > line.variation.ply => return Some(depth),
                // It may belong to the part that is missing.
                false if line.is_cut_short => return None,
                _ => {}
            }
        }
        None
    }

    pub(super) fn cut_short(&mut self) {
        self.line.is_cut_short = true;
    }

    fn close_variation(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        let OpenLine { mut variation, comments, bookmarks, .. } =
            std::mem::replace(&mut self.line, parent).close();
        let first = variation.turns.first_mut().map(|it| (&mut it.comments, &mut it.bookmarks));
        let ending = variation.ending.as_mut().map(|it| (&mut it.comments, &mut it.bookmarks));
        if let Some((first_comments, first_bookmarks)) = first.or(ending) {
            first_comments.splice(..0, comments);
            first_bookmarks.splice(..0, bookmarks);
            self.line.variation.variations.push(variation);
        }
    }

    /// `record`, with all that was read.
    pub(super) fn finish(mut self, record: Record) -> Record {
        while !self.parents.is_empty() {
            self.close_variation();
        }
        let OpenLine { variation, comments, bookmarks, .. } = self.line.close();
        let Variation { turns, ending, variations, .. } = variation;
        Record { comments, bookmarks, turns, ending, variations, ..record }
    }
}

impl OpenLine {
    fn new(ply: usize) -> Self {
        let variation = Variation::new(ply, Color::Black, &[]);
        let (comments, bookmarks, snapshots) = Default::default();
        Self { variation, comments, bookmarks, exact_ending: None, snapshots, is_cut_short: false }
    }

    fn end(&self) -> usize {
        self.variation.ply + self.variation.turns.len()
    }

    /// The comments and bookmarks of whatever came last.
    fn last_notes(&mut self) -> (&mut Vec<String>, &mut Vec<String>) {
        match (&mut self.variation.ending, self.variation.turns.last_mut()) {
            (Some(Ending { comments, bookmarks, .. }), _)
            | (_, Some(Turn { comments, bookmarks, .. })) => (comments, bookmarks),
            (None, None) => (&mut self.comments, &mut self.bookmarks),
        }
    }

    fn position_at(&self, ply: usize) -> Option<UncheckedPosition> {
        let plies = ply - self.variation.ply;
        let index = (plies / SNAPSHOT_PLIES).min(self.snapshots.len().checked_sub(1)?);
        let mut position = self.snapshots[index].clone();
        for turn in &self.variation.turns[index * SNAPSHOT_PLIES..plies] {
            position.play(turn.mover, turn.mv);
        }
        Some(position)
    }

    fn close(mut self) -> Self {
        if let Some((ending, (outcome, cause))) =
            self.variation.ending.as_mut().zip(self.exact_ending)
        {
            (ending.outcome, ending.cause) = (Some(outcome), cause);
        }
        self.variation.variations.sort_by_key(|variation| variation.ply);
        self
    }
}
