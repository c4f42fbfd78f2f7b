//! What the search and the mate solver make of one position.

use std::io;
use std::time::Duration;

use crate::board::{Color, Move};
use crate::engine::Limits;
use crate::mate::{Answer, MAX_PLIES, Mate, SolveOptions, Solver};
use crate::rules::{Game, Outcome, Reason};
use crate::search::{ScoreValue, Searcher};

/// The mate solver may take half as many nodes as the search did, and at least this many.
const LEAST_MATE_NODES: u64 = 20_000;
const MATE_HASH_MB: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct PositionAnalysis {
    /// For the side to move.
    pub(crate) value: ScoreValue,
    /// Best play. It is empty if the game is over, or the best is to declare.
    pub(crate) line: Vec<Move>,
    /// The ending that stands, or that the line reaches.
    pub(super) ending: Option<(Outcome, Reason)>,
    /// A mate by checks for the side to move.
    pub(crate) mate: Option<Mate>,
    /// Whether the side to move is in a check that leads to mate; `None` if the solver cannot tell.
    pub(super) is_mated: Option<bool>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) time: Duration,
}

impl PositionAnalysis {
    /// Takes an ending that stands as final. Each search starts afresh, so that a review does not
    /// depend on which thread had which position.
    pub(super) fn new(game: &Game, searcher: &mut Searcher, limits: Limits) -> io::Result<Self> {
        if let Some(verdict) = game.standing() {
            let value = match verdict.outcome {
                Outcome::Win(it) if it == game.position().side_to_move() => ScoreValue::MateIn(0),
                Outcome::Win(_) => ScoreValue::MatedIn(0),
                Outcome::Draw | Outcome::Ongoing => ScoreValue::Centipawns(0),
            };
            let (line, mate, depth, nodes, time) = Default::default();
            let ending = Some((verdict.outcome, verdict.reason));
            let is_mated = Some(value == ScoreValue::MatedIn(0));
            return Ok(Self { value, line, ending, mate, is_mated, depth, nodes, time });
        }
        searcher.new_game();
        let mut report = limits.search(searcher, game, &[]);
        let best = report.lines.swap_remove(0);
        let mut analysis = Self {
            value: best.value(),
            ending: best.ending(game),
            line: best.moves,
            mate: None,
            is_mated: Some(false),
            depth: report.depth,
            nodes: report.nodes,
            time: report.elapsed,
        };
        if let Answer::Mate(mate) = analysis.solve_mate(game)? {
            analysis.set_mate_line(
                mate.plies,
                mate.moves.clone(),
                game.position().side_to_move(),
                game,
            );
            analysis.mate = Some(mate);
        } else if game.position().in_check() {
            analysis.is_mated = analysis.solve_evasions(game)?;
        }
        Ok(analysis)
    }

    /// Asks the solver about `game`, with an effort like that spent on this position.
    fn solve_mate(&self, game: &Game) -> io::Result<Answer> {
        if game.standing().is_some() {
            return Ok(Answer::NoMate);
        }
        let max_plies = game.rules().plies_left_to_mate(game.position()).unwrap_or(MAX_PLIES);
        let solve_options = SolveOptions { max_plies, ..SolveOptions::default() };
        let mut solver = Solver::new(game, solve_options, MATE_HASH_MB)?;
        Ok(solver.solve_within((self.nodes / 2).max(LEAST_MATE_NODES)))
    }

    /// Whether every answer to the check is mated. The search's own choice is the likeliest not to be.
    fn solve_evasions(&mut self, game: &Game) -> io::Result<Option<bool>> {
        let mut defences = game.position().legal_moves();
        defences.sort_by_key(|mv| self.line.first() != Some(mv));
        let mut longest = (0, Vec::new());
        for defence in defences {
            match self.solve_mate(&game_after(game, defence))? {
                Answer::Mate(mate) if mate.plies >= longest.0 => {
                    longest = (mate.plies + 1, [&[defence], &mate.moves[..]].concat());
                }
                Answer::Mate(_) => {}
                Answer::NoMate => return Ok(Some(false)),
                Answer::Unknown => return Ok(None),
            }
        }
        self.set_mate_line(longest.0, longest.1, !game.position().side_to_move(), game);
        Ok(Some(true))
    }

    /// Takes the solver's mate for best play, unless the search has a quicker end.
    fn set_mate_line(&mut self, plies: u32, line: Vec<Move>, winner: Color, game: &Game) {
        let is_ours = winner == game.position().side_to_move();
        self.value = match self.value {
            ScoreValue::MateIn(quicker) if is_ours && quicker < plies => return,
            ScoreValue::MatedIn(quicker) if !is_ours && quicker < plies => return,
            _ if is_ours => ScoreValue::MateIn(plies),
            _ => ScoreValue::MatedIn(plies),
        };
        (self.line, self.ending) = (line, Some((Outcome::Win(winner), Reason::Checkmate)));
    }

    /// Whether best play ends in a repetition: a draw, or a perpetual check.
    pub(super) fn repeats(&self) -> bool {
        matches!(self.ending, Some((_, Reason::Sennichite | Reason::PerpetualCheck)))
    }
}

pub(super) fn game_after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).expect("only legal moves are reviewed");
    next
}
