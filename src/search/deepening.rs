//! Iterative deepening: one ply deeper each time, in a window around the last score.

use std::time::Duration;

use super::node::NodeKind;
use super::score::Window;
use super::worker::Worker;
use super::{Bound, Line, MAX_DEPTH, Report, Score};
use crate::board::{Move, Position};
use crate::rules::Outcome;

/// Half the width of the first aspiration window.
const ASPIRATION: i32 = 24;
/// Earlier iterations swing too much for a narrow window to pay.
const FIRST_ASPIRING_ITERATION: i32 = 4;
/// A failed window is reported only once the search is slow enough for anyone to see it.
const QUIET_START: Duration = Duration::from_secs(2);

/// How the best move and score have gone from one iteration to the next.
#[derive(Default)]
struct Trend {
    best: Option<(Move, Score)>,
    iterations_unchanged: i32,
    fall: i32,
}

impl Trend {
    fn note(&mut self, (mv, score): (Move, Score)) {
        if let Some((last_move, last_score)) = self.best.replace((mv, score)) {
            self.iterations_unchanged =
                if mv == last_move { self.iterations_unchanged + 1 } else { 0 };
            self.fall = self.fall / 2 + (last_score - score);
        }
    }

    /// How much longer than usual the position deserves.
    fn difficulty(&self, effort_on_best: f64) -> f64 {
        let doubt = 1.3 - 0.06 * f64::from(self.iterations_unchanged.min(8));
        let worry = 1.0 + f64::from(self.fall.clamp(-60, 200)) / 400.0;
        doubt * worry * (1.9 - 1.3 * effort_on_best)
    }
}

impl Worker<'_> {
    /// Searches until a limit is reached, and returns the best lines.
    pub(super) fn deepen(&mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let request = self.job.request;
        let last_iteration =
            request.depth.map_or(MAX_DEPTH, |d| d.clamp(1, MAX_DEPTH as u32) as i32);
        let mut trend = Trend::default();
        let mut last_lines = None;
        while self.iteration < last_iteration {
            self.iteration += 1;
            for rank in 0..self.line_count() {
                self.root.look_for(rank);
                self.aspire(on_report);
                if self.is_stopped {
                    self.iteration = (self.iteration - 1).max(1);
                    let report = self.report();
                    return Report { lines: last_lines.unwrap_or(report.lines), ..report };
                }
                self.root.settle();
            }
            // Lines from two iterations cannot be ranked together.
            last_lines = (self.line_count() > 1).then(|| self.lines());
            if self.leads {
                trend.note(self.root.best());
                if self.iteration == last_iteration || self.has_thought_enough(&trend) {
                    break;
                }
                on_report(&self.report());
            }
        }
        self.report()
    }

    fn line_count(&self) -> usize {
        self.job.request.multi_pv.clamp(1, self.root.len())
    }

    /// Searches the root in ever wider windows until the score falls inside one.
    fn aspire(&mut self, on_report: &mut dyn FnMut(&Report)) {
        let expected = self.root.holder().map(|(_, score)| score);
        let expected = expected.filter(|_| self.iteration >= FIRST_ASPIRING_ITERATION);
        let mut margin = ASPIRATION + expected.map_or(0, |score| score.0.abs() / 24);
        let around = |score: Score, margin: i32| Window {
            alpha: (score - margin).max(-Score::INFINITE),
            beta: (score + margin).min(Score::INFINITE),
        };
        let mut window = expected.map_or(Window::FULL, |score| around(score, margin));
        let mut depth = self.iteration;
        loop {
            let score = self.search(self.job.game.position(), 0, depth, window, NodeKind::Pv);
            let bound = if self.is_stopped {
                return;
            } else if score <= window.alpha {
                window = Window { beta: window.alpha + margin / 2, ..around(score, margin) };
                depth = self.iteration;
                Bound::Upper
            } else if score >= window.beta {
                window.beta = around(score, margin).beta;
                // A move that looks this good is confirmed sooner at a smaller depth.
                depth = (depth - 1).max(self.iteration - 3).max(1);
                Bound::Lower
            } else {
                return;
            };
            margin += margin / 2;
            window.beta = window.beta.min(Score::INFINITE);
            if self.leads && self.line_count() == 1 && self.job.started.elapsed() > QUIET_START {
                let mut report = self.report();
                (report.lines[0].score, report.lines[0].bound) = (score, bound);
                on_report(&report);
            }
        }
    }

    fn has_thought_enough(&mut self, trend: &Trend) -> bool {
        if self.job.request.soft_nodes.is_some_and(|enough| self.share_nodes() >= enough) {
            return true;
        }
        let Some((spent, budget)) = self.job.time_on_clock() else { return false };
        let (_, score) = self.root.best();
        let is_settled =
            score.plies_to_end().is_some_and(|plies| self.iteration > 2 * plies as i32 + 6);
        if self.line_count() == 1 && (is_settled || self.root.len() == 1 && self.iteration >= 6) {
            return true;
        }
        // Time spent pondering counts as thought, though the clock does not charge it.
        let thought = self.job.started.elapsed().max(spent);
        let saved_time =
            (budget.target - budget.free).mul_f64(trend.difficulty(self.root.effort_on_best()));
        spent >= budget.free && thought >= budget.free + saved_time
    }

    fn lines(&self) -> Vec<Line> {
        let position = self.job.game.position();
        let draw = self.job.draw[position.side_to_move()];
        let mut lines: Vec<Line> = self.root.lines(self.line_count()).collect();
        for line in &mut lines {
            let end = line.moves.iter().fold(position.clone(), |at, &mv| at.after(mv));
            if self.rules.plies_left(&end) == Some(0) && !line.score.is_forced() {
                line.score = draw;
            }
            line.declares = self.declaration_explains(&end, line);
        }
        if let Some(outcome) = self.rules.declare(position).filter(|_| !self.root.is_restricted()) {
            match outcome {
                Outcome::Draw => lines.push(Line::without_moves(draw, true)),
                _ => lines.insert(0, Line::without_moves(Score::win_at(1), true)),
            }
        }
        lines.sort_by_key(|line| -line.score);
        lines.truncate(self.job.request.multi_pv.max(1));
        lines
    }

    fn report(&mut self) -> Report {
        Report {
            depth: self.iteration as u32,
            selective_depth: self.deepest_ply as u32,
            nodes: self.share_nodes(),
            elapsed: self.job.started.elapsed(),
            hashfull: self.table.fullness(),
            lines: self.lines(),
        }
    }

    /// Whether `line` owes its score to a declaration in its last position, `end`.
    fn declaration_explains(&self, end: &Position, line: &Line) -> bool {
        match self.rules.declare(end) {
            Some(Outcome::Draw) => {
                line.score == self.job.draw[self.job.game.position().side_to_move()]
            }
            Some(_) => line.score.plies_to_end() == Some(line.moves.len() as u32 + 1),
            None => false,
        }
    }
}
