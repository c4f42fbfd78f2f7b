//! A review as a terminal shows it.

use crate::i18n::Language;
use crate::review::Review;

const GRAPH_COLUMNS: usize = 72;
const GRAPH_ROWS: usize = 4;
/// A cell, by how many of its eighths are filled.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The graph, how each side played, and then the moves with remarks, or `all`.
pub(super) fn summary(review: &Review, all: bool, language: Language) -> Vec<String> {
    let mut lines = vec![review.graph_title(language)];
    lines.extend(graph(review));
    lines.push(String::new());
    lines.extend(review.overview(language));
    lines.push(String::new());
    for ply in 0..review.len() {
        let remarks = review.remarks(ply, language);
        if all || !remarks.is_empty() {
            lines.push(row(review, ply, language));
            lines.extend(remarks.iter().map(|remark| format!("      {remark}")));
        }
    }
    lines.pop_if(|line| line.is_empty());
    lines
}

fn graph(review: &Review) -> impl Iterator<Item = String> {
    let columns = review.len().min(GRAPH_COLUMNS);
    (0..GRAPH_ROWS).rev().map(move |row| {
        let cell = |column: usize| {
            let rate = review.win_rate(column * (review.len() - 1) / (columns - 1).max(1));
            let eighths = (rate * (8 * GRAPH_ROWS) as f64).round() as usize;
            BARS[eighths.saturating_sub(8 * row).min(8)]
        };
        let cells: String = (0..columns).map(cell).collect();
        format!("{:>4}% │{}", 100 * (row + 1) / GRAPH_ROWS, cells.trim_end())
    })
}

/// Move number `ply`, then Black's evaluation and win rate after it.
fn row(review: &Review, ply: usize, language: Language) -> String {
    let name = review.move_name(ply, language);
    let score = language.score(review.evaluation(ply).score);
    let label = review.label(ply, language).map_or(String::new(), |label| format!("  {label}"));
    format!("{ply:>4}  {score:>6} {:>3.0}%  {name}{label}", 100.0 * review.win_rate(ply))
}
