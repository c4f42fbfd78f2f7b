//! Skill levels, and a varied opening.
//!
//! A weak player reads only a little way, cannot tell good moves apart, and now and then forgets
//! that the opponent has a move too. A skill has a setting for each.

use rand::RngExt;

use super::limits::tighter;
use super::question::{Chosen, OnReport, Question};
use crate::board::{MAX_MOVES, Position};
use crate::rules::Game;
use crate::search::{Choice, Line, Report, Request, Score, ScoreValue, Searcher};

/// The level at which the engine plays its best.
pub const FULL_STRENGTH: u8 = LEVELS.len() as u8 + 1;

/// To a player who is not looking, a mate is just another large loss.
const DECISIVE: i32 = 3000;

/// How a move is chosen from among the search's lines. Margins are in the search's unit, so that a
/// level errs as much on any network.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// How deep it reads, if less than time allows.
    depth: Option<u32>,
    /// How many of the best moves occur to it.
    candidates: usize,
    /// It may take one of them for the best if they differ by less than this.
    noise: i32,
    /// The share of its moves that it chooses as if the opponent would pass.
    blunder_rate: f64,
    /// The largest loss that it overlooks then.
    max_blunder: i32,
}

const LEVELS: [Skill; 9] = [
    Skill { depth: Some(1), candidates: 10, noise: 700, blunder_rate: 0.5, max_blunder: 3000 },
    Skill { depth: Some(1), candidates: 7, noise: 360, blunder_rate: 0.2, max_blunder: 1600 },
    Skill { depth: Some(2), candidates: 6, noise: 270, blunder_rate: 0.09, max_blunder: 800 },
    Skill { depth: Some(3), candidates: 4, noise: 110, blunder_rate: 0.02, max_blunder: 500 },
    Skill { depth: Some(4), candidates: 4, noise: 105, ..Skill::VARIED },
    Skill { depth: Some(6), candidates: 3, noise: 38, ..Skill::VARIED },
    Skill { depth: Some(8), candidates: 3, noise: 24, ..Skill::VARIED },
    Skill { depth: Some(10), candidates: 2, noise: 16, ..Skill::VARIED },
    Skill { depth: Some(12), candidates: 2, noise: 12, ..Skill::VARIED },
];

impl Skill {
    /// Full strength, but for a free choice among moves that are nearly as good as the best.
    pub(super) const VARIED: Self =
        Self { depth: None, candidates: 4, noise: 54, blunder_rate: 0.0, max_blunder: 0 };

    /// The skill of a level from 1; `None` at full strength.
    pub(super) fn of_level(level: u8) -> Option<Self> {
        LEVELS.get(usize::from(level.max(1)) - 1).copied()
    }

    pub(super) fn depth(self) -> Option<u32> {
        self.depth
    }

    /// Searches more widely than is asked, and reports only the line that this skill chooses.
    pub(super) fn search(
        &self,
        searcher: &mut Searcher,
        question: Question,
        rng: &mut impl RngExt,
        on_report: OnReport,
    ) -> Chosen {
        let Question { game, request, control } = question;
        let is_blunder = rng.random_bool(self.blunder_rate);
        let wider = Request {
            depth: tighter(request.depth, self.depth),
            multi_pv: if is_blunder { MAX_MOVES } else { self.candidates },
            skips_solver: self.depth.is_some(),
            ..request.clone()
        };
        let as_asked = |mut report: Report| {
            report.lines.truncate(1);
            report
        };
        let mut report = searcher.search(game, &wider, control, &mut |report| {
            on_report(&as_asked(report.clone()));
        });
        let best_score = report.lines[0].value();
        let wins_now = best_score == ScoreValue::MateIn(1);
        if matches!(report.choice(), Choice::Move(_)) && !wins_now {
            let chosen = self.choose(game, &report.lines, searcher, is_blunder, rng);
            report.lines[..=chosen].rotate_right(1);
        }
        Chosen { report: as_asked(report), best_score }
    }

    /// The rank of the line to play. In a blunder, each move is judged by the network alone.
    fn choose(
        &self,
        game: &Game,
        lines: &[Line],
        searcher: &Searcher,
        is_blunder: bool,
        rng: &mut impl RngExt,
    ) -> usize {
        let mut noisy_scores = Vec::new();
        for (rank, line) in lines.iter().enumerate() {
            let Some(&mv) = line.moves.first() else { continue };
            if game.risks_perpetual_check(mv) || !self.considers(lines, rank, is_blunder) {
                continue;
            }
            let mut score = line.search_score;
            if is_blunder {
                score = value_if_unanswered(game.position().after(mv), searcher).unwrap_or(score);
            }
            noisy_scores.push((score + rng.random_range(0..self.noise), rank));
        }
        noisy_scores.into_iter().max().map_or(0, |(_, rank)| rank)
    }

    fn considers(&self, lines: &[Line], rank: usize, is_blunder: bool) -> bool {
        let best = &lines[0];
        let line = &lines[rank];
        if is_blunder {
            let capped = |line: &Line| line.search_score.0.clamp(-DECISIVE, DECISIVE);
            return capped(best) - capped(line) <= self.max_blunder;
        }
        // Trading one forced result for a slower one could put it off for ever.
        let is_slower = best.score.is_decisive() && line.score < best.score;
        rank < self.candidates && !is_slower
    }
}

/// What `position` is worth to the side that has just moved, if it could move again. Nobody forgets
/// that a check has to be answered.
fn value_if_unanswered(mut position: Position, searcher: &Searcher) -> Option<Score> {
    (!position.in_check()).then(|| {
        position.play_null_move();
        searcher.static_eval(&position)
    })
}
