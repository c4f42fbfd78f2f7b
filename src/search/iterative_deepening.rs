//! Iterative deepening: one ply deeper each time, in an aspiration window around the last score.

use std::time::Duration;

use super::node::NodeKind;
use super::score::Window;
use super::time::Stability;
use super::worker::Worker;
use super::{Bound, Line, MAX_DEPTH, Report, Score, params, promotion};
use crate::board::Position;
use crate::rules::Outcome;

/// A failed window is reported only once the search is slow enough for anyone to see it.
const FIRST_BOUND_REPORT: Duration = Duration::from_secs(2);
/// Shallower iterations cost more nodes than their move ordering saves.
const HASTY_FIRST_DEPTH: i32 = 4;

impl Worker<'_> {
    /// Searches until a limit is reached, and returns the best lines.
    pub(super) fn iterative_deepening(&mut self, on_report: &mut dyn FnMut(&Report)) -> Report {
        let depth_limit = self.shared.request.depth;
        let last_depth = depth_limit.map_or(MAX_DEPTH, |it| it.clamp(1, MAX_DEPTH as u32) as i32);
        let mut stability = Stability::default();
        let mut finished_lines = None;
        let mut depth_to_regain = 0;
        if self.shared.request.is_hasty && depth_limit.is_some() {
            self.root_depth = last_depth.min(HASTY_FIRST_DEPTH) - 1;
        }
        'deepening: while self.root_depth < last_depth {
            self.root_depth += 1;
            if self.root_depth < last_depth && self.role.skips_iteration(self.root_depth) {
                continue;
            }
            for pv_index in 0..self.multi_pv() {
                self.root_moves.pv_index = pv_index;
                self.aspiration_search(on_report);
                if std::mem::take(&mut self.is_refuted) {
                    self.is_stopped = false;
                    depth_to_regain = depth_to_regain.max(std::mem::take(&mut self.root_depth) - 1);
                    continue 'deepening;
                }
                if self.is_stopped {
                    self.root_depth = (self.root_depth - 1).max(1);
                    return self.report_when_stopped(finished_lines);
                }
                self.root_moves.sort();
            }
            finished_lines = Some(self.lines());
            if self.role.is_main() && self.root_depth >= depth_to_regain {
                if self.refutes_best_move() {
                    // The first iteration cannot be stopped, so there will be another move to give.
                    // The TT makes the way back to this depth short.
                    depth_to_regain = std::mem::take(&mut self.root_depth);
                    continue;
                }
                let (best_move, score) = self.root_moves.best();
                stability.update(best_move, score);
                if self.root_depth == last_depth || self.reached_soft_limit(&stability) {
                    break;
                }
                on_report(&self.report());
            }
        }
        self.report()
    }

    /// The result of a search that was stopped inside an iteration, with the lines of the one before.
    fn report_when_stopped(&mut self, finished_lines: Option<Vec<Line>>) -> Report {
        let mut report = self.report();
        match finished_lines {
            // Lines from two iterations cannot be ranked together.
            Some(lines) if self.multi_pv() > 1 => report.lines = lines,
            Some(mut lines) => {
                let latest = report.lines.remove(0);
                report.lines.insert(0, exact_line(latest, lines.remove(0)));
            }
            None => {}
        }
        // The solver may have proved its mate since the finished iteration.
        self.add_proved_mate(&mut report.lines);
        report
    }

    fn multi_pv(&self) -> usize {
        self.shared.request.multi_pv.clamp(1, self.root_moves.len())
    }

    /// Searches the root in ever wider windows until the score falls inside one.
    fn aspiration_search(&mut self, on_report: &mut dyn FnMut(&Report)) {
        let expected = self.root_moves.current().map(|(_, score)| score);
        let expected = expected.filter(|_| self.root_depth >= params::aspiration_min_depth());
        let mut delta = params::aspiration_delta()
            + self.role.extra_aspiration()
            + expected.map_or(0, |score| score.0.abs() / params::aspiration_score_divisor());
        let mut window = expected.map_or(Window::FULL, |score| Window::around(score, delta));
        let position = self.shared.game.position();
        let mut depth = self.root_depth;
        let least_depth = (self.root_depth - params::aspiration_max_reduction()).max(1);
        loop {
            let score = self.search(position, 0, depth, window, NodeKind::Pv).score;
            let bound = if self.is_stopped {
                return;
            } else if score <= window.alpha {
                let beta = (window.alpha + delta / 2).min(Score::INFINITE);
                window = Window { beta, ..Window::around(score, delta) };
                depth = self.root_depth;
                Bound::Upper
            } else if score >= window.beta {
                window.beta = Window::around(score, delta).beta;
                // A move that looks this good is confirmed sooner at a smaller depth.
                depth = (depth - 1).max(least_depth);
                Bound::Lower
            } else {
                return;
            };
            delta += delta * params::aspiration_growth() / 64;
            let is_slow = || self.shared.elapsed() > FIRST_BOUND_REPORT;
            if self.role.is_main() && self.multi_pv() == 1 && is_slow() && !self.attack.has_mate() {
                let mut report = self.report();
                report.lines[0].search_score = score;
                report.lines[0].score = self.reported(score);
                report.lines[0].bound = bound;
                on_report(&report);
            }
        }
    }

    /// Whether no new iteration should start.
    fn reached_soft_limit(&mut self, stability: &Stability) -> bool {
        if self.shared.request.soft_nodes.is_some_and(|enough| self.total_nodes() >= enough) {
            return true;
        }
        let Some((spent, limits)) = self.shared.time_on_clock() else { return false };
        let (_, score) = self.root_moves.best();
        let is_proved = self.attack.is_won() && !self.root_moves.is_restricted()
            || score.plies_to_end().is_some_and(|plies| self.root_depth > 2 * plies as i32 + 6);
        let is_only_move = self.root_moves.len() == 1 && self.root_depth >= 6;
        if self.multi_pv() == 1 && (is_proved || is_only_move) {
            return true;
        }
        // Time spent pondering counts as thought, though the clock does not charge it.
        let thought = self.shared.elapsed().max(spent);
        let factor = stability.time_factor(self.root_moves.best_move_effort());
        spent >= limits.minimum && thought >= limits.scaled_soft(factor)
    }

    fn report(&mut self) -> Report {
        Report {
            depth: self.root_depth as u32,
            selective_depth: self.seldepth as u32,
            nodes: self.total_nodes(),
            elapsed: self.shared.elapsed(),
            hashfull: self.tt.hashfull(),
            lines: self.lines(),
        }
    }

    /// The best PVs, among which a declaration at the root takes its place.
    fn lines(&self) -> Vec<Line> {
        let position = self.shared.game.position();
        let draw = self.shared.draw[position.side_to_move()];
        let mut lines: Vec<Line> = self.root_moves.lines(self.multi_pv()).collect();
        if !self.root_moves.is_restricted() {
            promotion::remove_idle_lines(&mut lines, position, draw);
        }
        for line in &mut lines {
            let end = line.moves.iter().fold(position.clone(), |at, &mv| at.after(mv));
            if self.rules.plies_left(&end) == Some(0) && !line.score.is_decisive() {
                line.score = draw;
                line.search_score = draw;
            }
            line.declares = self.ends_in_declaration(line, &end, draw);
        }
        match self.rules.declare(position).filter(|_| !self.root_moves.is_restricted()) {
            Some(Outcome::Draw) => lines.push(Line::without_moves(draw, true)),
            Some(_) => lines.insert(0, Line::without_moves(Score::win_at(1), true)),
            None => {}
        }
        lines.sort_by_key(|line| -line.score);
        lines.truncate(self.shared.request.multi_pv.max(1));
        self.add_proved_mate(&mut lines);
        lines.into_iter().map(|line| Line { score: self.reported(line.score), ..line }).collect()
    }

    /// A draw is reported as the caller valued it, whatever rounding would make of that.
    fn reported(&self, score: Score) -> Score {
        if score == self.shared.draw[self.shared.game.position().side_to_move()] {
            return Score::from_centipawns(self.shared.request.draw_value);
        }
        self.shared.scale.outward(score)
    }

    /// Whether `line` owes its score to a declaration in its last position, `end`.
    fn ends_in_declaration(&self, line: &Line, end: &Position, draw: Score) -> bool {
        match self.rules.declare(end) {
            Some(Outcome::Draw) => line.score == draw,
            Some(_) => line.score.plies_to_end() == Some(line.moves.len() as u32 + 1),
            None => false,
        }
    }
}

/// The best line, given the `latest` word of an unfinished iteration and that of the last `finished` one.
///
/// A score that failed high is only a bound, and a loss may be that of the only move tried so far.
/// Neither is the position's score, so the finished iteration's stands, though a new move is played.
fn exact_line(latest: Line, finished: Line) -> Line {
    let is_new_loss = latest.score.is_loss() && !finished.score.is_loss();
    if latest.score.is_win() || latest.bound == Bound::Exact && !is_new_loss {
        return Line { bound: Bound::Exact, ..latest };
    }
    if latest.moves.first() == finished.moves.first() {
        return finished;
    }
    let first_move = latest.moves.into_iter().take(1).collect();
    Line { moves: first_move, declares: false, ..finished }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(score: Score, bound: Bound, moves: &str) -> Line {
        let moves = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
        Line { bound, ..Line::new(score, moves) }
    }

    #[test]
    fn an_unfinished_iteration_gives_its_move_and_only_a_score_that_holds() {
        use Bound::{Exact, Lower};
        let (win, loss) = (Score::win_at(9), Score::loss_at(8));
        for (latest, expected) in [
            (line(Score(900), Lower, "7g7f 8c8d"), line(Score(40), Exact, "7g7f 3c3d")),
            (line(Score(900), Lower, "2g2f 8c8d"), line(Score(40), Exact, "2g2f")),
            (line(loss, Exact, "7g7f 8c8d"), line(Score(40), Exact, "7g7f 3c3d")),
            (line(Score(55), Exact, "2g2f 8c8d"), line(Score(55), Exact, "2g2f 8c8d")),
            (line(win, Lower, "2g2f 8c8d"), line(win, Exact, "2g2f 8c8d")),
        ] {
            let given = exact_line(latest, line(Score(40), Exact, "7g7f 3c3d"));
            assert_eq!(format!("{given:?}"), format!("{expected:?}"));
        }
    }
}
