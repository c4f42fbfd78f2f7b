//! What a player's choice cost, and what chances it passed by.

use std::io;

use serde::Serialize;

use super::Curve;
use super::position_analysis::{PositionAnalysis, game_after};
use crate::board::Move;
use crate::rules::{Game, Outcome};
use crate::search::ScoreValue;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Grade {
    Dubious,
    Mistake,
    Blunder,
}

/// A chance that the rules gave and that the player did not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    MissedMate,
    /// A declaration would have won, or drawn a game that was going badly.
    MissedDeclaration,
    /// Best play was to repeat, and the move played does worse.
    MissedRepetition,
    /// The move played leads to a repetition, and best play does better.
    AvoidableRepetition,
    /// The player gave up with a forced win of some other kind.
    MissedWin,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveReview {
    /// How much lower the player's win rate is than after the best move.
    pub(crate) loss: f64,
    pub(crate) events: Vec<Event>,
}

/// Grades what a player did in one position.
pub(super) struct MoveGrader<'a> {
    pub(super) game: &'a Game,
    pub(super) before: &'a PositionAnalysis,
    pub(super) curve: Curve,
}

impl Grade {
    pub(super) fn of(loss: f64) -> Option<Self> {
        match loss {
            0.30.. => Some(Self::Blunder),
            0.15.. => Some(Self::Mistake),
            0.08.. => Some(Self::Dubious),
            _ => None,
        }
    }
}

impl MoveGrader<'_> {
    /// Grades `played`, which led to the position of `after`.
    ///
    /// That position was seen one ply deeper than this one, and may show a danger that every move
    /// would have met. So before a move is graded, the best is searched as deeply by `analyze`.
    pub(super) fn grade_move(
        &self,
        played: Move,
        after: &PositionAnalysis,
        analyze: impl FnOnce(&Game) -> io::Result<PositionAnalysis>,
    ) -> io::Result<MoveReview> {
        let (best, got) = (self.before.line.first(), 1.0 - self.curve.win_rate(after.value));
        if best == Some(&played) {
            return Ok(MoveReview::default());
        }
        let mut loss = self.curve.win_rate(self.before.value) - got;
        if let Some(&best) =
            best.filter(|_| Grade::of(loss).is_some() && self.before.mate.is_none())
        {
            let alternative = analyze(&game_after(self.game, best))?;
            loss = loss.min(1.0 - self.curve.win_rate(alternative.value) - got);
        }
        let is_mistake = Grade::of(loss).is_some();
        // Another check that also mates is no miss. If the solver cannot tell, the search's word counts.
        let lets_mate_go = after.is_mated.map_or(is_mistake, |is_mated| !is_mated);
        let events = [
            (Event::MissedMate, self.before.mate.is_some() && lets_mate_go),
            (Event::MissedDeclaration, self.should_declare()),
            (Event::MissedRepetition, is_mistake && self.can_repeat()),
            (Event::AvoidableRepetition, is_mistake && after.repeats()),
        ];
        Ok(MoveReview::new(loss.max(0.0), events))
    }

    /// Grades a player who resigned, or otherwise failed to win, with the move still to make.
    pub(super) fn grade_giving_up(&self, outcome: Outcome) -> MoveReview {
        let us = self.game.position().side_to_move();
        if [Outcome::Win(us), Outcome::Ongoing].contains(&outcome) || self.game.standing().is_some()
        {
            return MoveReview::default();
        }
        let would_declare = self.game.rules().declare(self.game.position());
        let events = [
            (Event::MissedMate, self.before.mate.is_some()),
            (Event::MissedDeclaration, would_declare.is_some_and(|it| it != outcome)),
            (Event::MissedRepetition, self.can_repeat() && outcome != Outcome::Draw),
            (Event::MissedWin, matches!(self.before.value, ScoreValue::MateIn(_))),
        ];
        MoveReview::new(0.0, events.into_iter().find(|&(_, is_so)| is_so))
    }

    /// One's own perpetual check is no way out.
    fn can_repeat(&self) -> bool {
        self.before.repeats() && !matches!(self.before.value, ScoreValue::MatedIn(_))
    }

    fn should_declare(&self) -> bool {
        self.before.line.is_empty() && self.game.rules().declare(self.game.position()).is_some()
    }
}

impl MoveReview {
    fn new(loss: f64, events: impl IntoIterator<Item = (Event, bool)>) -> Self {
        let events = events.into_iter().filter_map(|(event, is_so)| is_so.then_some(event));
        Self { loss, events: events.collect() }
    }

    pub(crate) fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss)
    }
}
