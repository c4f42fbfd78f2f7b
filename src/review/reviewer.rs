//! Going through a game on every core.

use std::io;

use anyhow::ensure;
use rayon::prelude::*;

use super::appraisal::Appraisal;
use super::critique::Decision;
use super::model::Moment;
use super::{Curve, Review};
use crate::board::Move;
use crate::engine::{Limits, SearcherPool};
use crate::record::Record;
use crate::rules::{Game, Outcome, Rules};

/// The longest game that is reviewed.
const MAX_PLIES: usize = 2000;

/// It works on the rayon pool for which its searchers were made.
pub(crate) struct Reviewer {
    pub(crate) searchers: SearcherPool,
    pub(crate) limits: Limits,
    pub(crate) curve: Curve,
}

impl Reviewer {
    /// Reviews the legal moves of `record`, whose game ended in `outcome`. `on_position` is called
    /// once for each position searched.
    pub(crate) fn review(
        &self,
        record: &Record,
        rules: Rules,
        outcome: Outcome,
        on_position: &(dyn Fn() + Sync),
    ) -> anyhow::Result<Review> {
        let moves: Vec<Move> = record.legal_turns().map(|(_, turn)| turn.mv).collect();
        ensure!(moves.len() <= MAX_PLIES, "the game is longer than the limit of {MAX_PLIES} plies");
        let game_at = |ply: usize| {
            let mut game = Game::new(record.start.clone(), rules);
            moves[..ply].iter().for_each(|&mv| game.play(mv).expect("these are the legal ones"));
            if ply < moves.len() {
                game.play_on();
            }
            game
        };
        let plies = || (0..moves.len() + 1).into_par_iter().with_max_len(1);
        let appraise = |ply| self.appraise(&game_at(ply)).inspect(|_| on_position());
        let appraisals = plies().map(appraise).collect::<io::Result<Vec<_>>>()?;

        let moment = |ply: usize| {
            let (game, played) = (game_at(ply), moves.get(ply).copied());
            let decision = Decision { game: &game, before: &appraisals[ply], curve: self.curve };
            let critique = match played {
                Some(mv) => decision.judge(mv, &appraisals[ply + 1], |game| self.appraise(game))?,
                None => decision.judge_giving_up(outcome),
            };
            let (position, appraisal) = (game.position().clone(), appraisals[ply].clone());
            Ok(Moment { position, appraisal, played, critique })
        };
        let moments = plies().map(moment).collect::<io::Result<_>>()?;
        Ok(Review { moments, curve: self.curve })
    }

    fn appraise(&self, game: &Game) -> io::Result<Appraisal> {
        Appraisal::new(game, &mut self.searchers.get(), self.limits)
    }
}
