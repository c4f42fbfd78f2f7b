//! Playing below one's best: the weaker levels, and a varied opening.
//!
//! A weak player reads only a little way, cannot tell good moves apart, and now and then forgets
//! that the opponent has a move too. A style has a dial for each.

use rand::RngExt;

use super::{Choice, Control, Line, Report, Request, Score, ScoreValue, Searcher};
use crate::board::{MAX_MOVES, Position};
use crate::nnue::Evaluator;
use crate::rules::Game;

/// The level that has no style: the engine plays its best.
pub(crate) const FULL_STRENGTH: u8 = LEVELS.len() as u8 + 1;

/// To a player who is not looking, a mate is just another large loss.
const DECISIVE: i32 = 3000;

/// How a move is chosen from among the search's lines. Margins are in the network's unit.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// How deep it reads, if less than time allows.
    depth: Option<u32>,
    /// How many of the best moves occur to it.
    candidates: usize,
    /// It may take one of them for the best if they differ by less than this.
    slack: i32,
    /// The share of its moves that it chooses as if the opponent would pass.
    lapses: f64,
    /// The largest loss that it overlooks then.
    oversight: i32,
}

const LEVELS: [Style; 9] = [
    Style { depth: Some(1), candidates: 10, slack: 700, lapses: 0.45, oversight: 3000 },
    Style { depth: Some(1), candidates: 8, slack: 450, lapses: 0.25, oversight: 2000 },
    Style { depth: Some(1), candidates: 6, slack: 300, lapses: 0.12, oversight: 1200 },
    Style { depth: Some(2), candidates: 6, slack: 240, lapses: 0.08, oversight: 800 },
    Style { depth: Some(3), candidates: 5, slack: 180, lapses: 0.04, oversight: 600 },
    Style { depth: Some(4), candidates: 4, slack: 130, ..Style::VARIED },
    Style { depth: Some(5), candidates: 4, slack: 80, ..Style::VARIED },
    Style { depth: Some(6), candidates: 3, slack: 50, ..Style::VARIED },
    Style { depth: Some(8), candidates: 3, slack: 40, ..Style::VARIED },
];

impl Style {
    /// Full strength, but for a free choice among moves that are nearly as good as the best.
    pub(crate) const VARIED: Self =
        Self { depth: None, candidates: 4, slack: 54, lapses: 0.0, oversight: 0 };

    /// The style of a level from 1; `None` at full strength.
    pub(crate) fn of_level(level: u8) -> Option<Self> {
        LEVELS.get(usize::from(level.max(1)) - 1).copied()
    }

    /// Searches as [`Searcher::search`] does, and puts the line that this style chooses first. With
    /// the report comes the score of the best line.
    pub(crate) fn search(
        &self,
        searcher: &mut Searcher,
        (game, request, control): (&Game, &Request, &Control),
        rng: &mut impl RngExt,
        on_report: &mut dyn FnMut(&Report),
    ) -> (Report, Score) {
        let (is_lapse, shown) = (rng.random_bool(self.lapses), request.multi_pv.max(1));
        let wider = Request {
            depth: request.depth.into_iter().chain(self.depth).min(),
            multi_pv: shown.max(if is_lapse { MAX_MOVES } else { self.candidates }),
            ..request.clone()
        };
        let as_asked = |mut report: Report| {
            report.lines.truncate(shown);
            report
        };
        let mut report = searcher.search(game, &wider, control, &mut |report| {
            on_report(&as_asked(report.clone()));
        });
        let best = report.lines[0].score;
        let wins_now = best.value() == ScoreValue::MateIn(1);
        if matches!(report.choice(), Choice::Move(_)) && !wins_now {
            let evaluator = is_lapse.then_some(searcher.evaluator());
            let chosen = self.choose(game, &report.lines, evaluator, rng);
            report.lines[..=chosen].rotate_right(1);
        }
        (as_asked(report), best)
    }

    /// The rank of the line to play. With a `wishful` evaluator, the reply is forgotten.
    fn choose(
        &self,
        game: &Game,
        lines: &[Line],
        wishful: Option<&Evaluator>,
        rng: &mut impl RngExt,
    ) -> usize {
        let felt = |score: Score| score.0.clamp(-DECISIVE, DECISIVE);
        let mut appeal = |(rank, line): (usize, &Line)| {
            let mv = line.moves.first().filter(|&&mv| !game.risks_perpetual_check(mv))?;
            let value = match wishful {
                Some(_) if felt(lines[0].score) - felt(line.score) > self.oversight => return None,
                Some(evaluator) => value_if_unanswered(game.position().after(*mv), evaluator)
                    .unwrap_or(line.score.0),
                None if rank >= self.candidates => return None,
                // Trading one forced result for a slower one could put it off for ever.
                None if lines[0].score.is_forced() && line.score < lines[0].score => return None,
                None => line.score.0,
            };
            Some((value + rng.random_range(0..self.slack), rank))
        };
        lines.iter().enumerate().filter_map(&mut appeal).max().map_or(0, |(_, rank)| rank)
    }
}

/// What `position` is worth to the side that has just moved, if it could move again. Nobody forgets
/// that a check has to be answered.
fn value_if_unanswered(mut position: Position, evaluator: &Evaluator) -> Option<i32> {
    (!position.in_check()).then(|| {
        position.play_null_move();
        evaluator.evaluate(&position)
    })
}
