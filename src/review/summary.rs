//! A review as a terminal shows it.

use super::Review;
use crate::judge::Language;

const GRAPH_COLUMNS: usize = 72;
const GRAPH_ROWS: usize = 4;
/// A cell, by how many of its eighths are filled.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Review {
    /// The course of the game, how each side played, and then the moves with remarks, or `all`.
    pub(crate) fn summary(&self, all: bool, language: Language) -> Vec<String> {
        let (black, plies) = (language.sides(&self.moments[0].position)[0], self.len() - 1);
        let mut lines = vec![language.pick(
            format!("{black}'s win rate over {plies} moves"),
            format!("{black}の勝率（全{plies}手）"),
        )];
        lines.extend(self.graph());
        lines.push(String::new());
        lines.extend(self.overview(language));
        lines.push(String::new());
        for ply in 0..self.len() {
            let remarks = self.remarks(ply, language);
            if all || !remarks.is_empty() {
                lines.push(self.row(ply, language));
                lines.extend(remarks.iter().map(|remark| format!("      {remark}")));
            }
        }
        lines.pop_if(|line| line.is_empty());
        lines
    }

    fn graph(&self) -> impl Iterator<Item = String> {
        let columns = self.len().min(GRAPH_COLUMNS);
        (0..GRAPH_ROWS).rev().map(move |row| {
            let cell = |column: usize| {
                let rate = self.win_rate(column * (self.len() - 1) / (columns - 1).max(1));
                let eighths = (rate * (8 * GRAPH_ROWS) as f64).round() as usize;
                BARS[eighths.saturating_sub(8 * row).min(8)]
            };
            let cells: String = (0..columns).map(cell).collect();
            format!("{:>4}% │{}", 100 * (row + 1) / GRAPH_ROWS, cells.trim_end())
        })
    }

    /// Move number `ply`, then Black's evaluation and win rate after it.
    fn row(&self, ply: usize, language: Language) -> String {
        let played = ply.checked_sub(1).map(|it| (it, self.moments[it].played));
        let name = match played {
            Some((before, Some(mv))) => self.spell(before, &[mv]),
            _ => language.pick("start", "開始局面").to_owned(),
        };
        let score = language.score(self.evaluation(ply).score);
        let label = self.label(ply, language).map_or(String::new(), |label| format!("  {label}"));
        format!("{ply:>4}  {score:>6} {:>3.0}%  {name}{label}", 100.0 * self.win_rate(ply))
    }
}
