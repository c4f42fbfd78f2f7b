//! Going through a game on every core.

use std::io;

use anyhow::ensure;
use rayon::prelude::*;

use super::model::ReviewedPly;
use super::move_review::MoveGrader;
use super::position_analysis::PositionAnalysis;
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
        let each_ply = || (0..moves.len() + 1).into_par_iter().with_max_len(1);
        let analyze = |ply| self.analyze(&game_at(ply)).inspect(|_| on_position());
        let analyses = each_ply().map(analyze).collect::<io::Result<Vec<_>>>()?;

        let review_ply = |ply: usize| {
            let (game, played) = (game_at(ply), moves.get(ply).copied());
            let grader = MoveGrader { game: &game, before: &analyses[ply], curve: self.curve };
            let move_review = match played {
                Some(mv) => grader.grade_move(mv, &analyses[ply + 1], |game| self.analyze(game))?,
                None => grader.grade_giving_up(outcome),
            };
            let (position, analysis) = (game.position().clone(), analyses[ply].clone());
            Ok(ReviewedPly { position, analysis, played, move_review })
        };
        let plies = each_ply().map(review_ply).collect::<io::Result<_>>()?;
        Ok(Review { plies, curve: self.curve })
    }

    fn analyze(&self, game: &Game) -> io::Result<PositionAnalysis> {
        PositionAnalysis::new(game, &mut self.searchers.get(), self.limits)
    }
}
