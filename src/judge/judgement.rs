//! Replaying a record under the referee's eye.

use super::applied_rules::AppliedRules;
use super::claim;
use super::evidence::Evidence;
use crate::board::Foul;
use crate::record::{Cause, Record, StatedRules, Turn};
use crate::rules::{Game, Outcome, Reason, Verdict};

/// All that there is to say about how a record's game ended.
#[derive(Clone, Debug)]
pub(crate) struct Judgement<'a> {
    pub(crate) record: &'a Record,
    /// The first ending, which decides the game.
    pub(crate) verdict: Finding,
    /// How the rest ended, if play went on past the verdict.
    pub(super) continuation: Option<Finding>,
    pub(crate) rules: AppliedRules,
}

/// An ending, or the lack of one.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) outcome: Outcome,
    pub(super) cause: Cause,
    pub(super) ply: usize,
    pub(super) basis: Basis,
    pub(super) evidence: Evidence,
}

/// What a finding rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Basis {
    /// The moves prove it, or bear out the declaration or count that the record claims.
    Board,
    /// No board could show it, so the record is believed.
    Record,
}

impl<'a> Judgement<'a> {
    /// Judges `record` by the rules that it states, unless `flags` say otherwise.
    pub(crate) fn new(record: &'a Record, flags: StatedRules) -> Self {
        let rules = AppliedRules::new(flags, record.rules);
        let mut game = Game::new(record.start.clone(), rules.rules);
        let mut waived = None;
        let foul = record.turns.iter().find_map(|turn| {
            if let Some(verdict) = game.standing() {
                waived.get_or_insert_with(|| Finding::on_board(&game, verdict));
            }
            let in_turn = turn.mover == game.position().side_to_move();
            let foul = if in_turn { game.play(turn.mv).err()? } else { Foul::OutOfTurn };
            Some(Finding::of_foul(&game, turn, foul))
        });
        let last = foul.unwrap_or_else(|| match game.standing() {
            Some(verdict) => Finding::on_board(&game, verdict),
            None => claim::rule_on(&mut game, record.ending.as_ref()),
        });
        let (verdict, continuation) = match waived {
            Some(first) => (first, Some(last)),
            None => (last, None),
        };
        Self { record, verdict, continuation, rules }
    }

    /// Whether the record's closing words disagree with the verdict, or with the number of moves.
    pub(super) fn has_conflict(&self) -> bool {
        let is_miscounted = self.record.ending.as_ref().is_some_and(|it| it.miscount.is_some());
        is_miscounted || self.contradicts_claim()
    }

    /// Whether the record claims another ending than the verdict.
    pub(super) fn contradicts_claim(&self) -> bool {
        self.record.ending.as_ref().is_some_and(|claim| claim::contradicts(claim, &self.verdict))
    }

    /// Whether the game ends on an impasse that is claimed but that the rules could not count.
    pub(crate) fn has_uncounted_impasse(&self) -> bool {
        let claimed = self.record.ending.as_ref().map(|claim| claim.cause);
        let is_left_to_claim = matches!(self.verdict.reason(), None | Some(Reason::Declaration));
        claimed == Some(Cause::Stated(Reason::Impasse)) && is_left_to_claim
    }

    /// For a draw, whether the preset has the game played again.
    pub(super) fn replay(&self) -> Option<bool> {
        (self.verdict.outcome == Outcome::Draw).then(|| self.rules.preset.replays_draws())
    }
}

impl Finding {
    pub(super) fn on_board(game: &Game, verdict: Verdict) -> Self {
        let Verdict { outcome, reason, ply } = verdict;
        let evidence = Evidence::of_ending(game, reason);
        Self { outcome, cause: Cause::Stated(reason), ply, basis: Basis::Board, evidence }
    }

    /// The loss by `turn`, which `game` has not taken.
    fn of_foul(game: &Game, turn: &Turn, foul: Foul) -> Self {
        Self {
            outcome: Outcome::Win(!turn.mover),
            cause: Cause::Stated(Reason::IllegalMove(foul)),
            ply: game.moves().len() + 1,
            basis: Basis::Board,
            evidence: Evidence::of_foul(game, turn.mv),
        }
    }

    /// `None` if the game is unfinished, or the record does not say exactly what ended it.
    pub(crate) fn reason(&self) -> Option<Reason> {
        match self.cause {
            Cause::Stated(reason) => Some(reason),
            Cause::Foul | Cause::Disconnection | Cause::Unstated => None,
        }
    }
}
