//! Searching for several lines, without those that decline a free promotion for nothing.
//!
//! Such a move scores like the promotion wherever the piece is taken at once, so it would fill a
//! line, and a level would play it.

use super::book::nears_repetition;
use crate::board::{Move, Scope};
use crate::rules::Game;
use crate::search::{Control, Line, Report, Request, ScoreValue, Searcher};

/// Searches as [`Searcher::search`] does. Of several lines, one declines a free promotion only if
/// it is provably better than promoting, or if `request` names its moves.
pub(super) fn search(
    searcher: &mut Searcher,
    (game, request, control): (&Game, &Request, &Control),
    on_report: &mut dyn FnMut(&Report),
) -> Report {
    let position = game.position();
    let declining = position.moves_in(Scope::DeclinedPromotions).to_vec();
    if request.multi_pv <= 1 || !request.root_moves.is_empty() || declining.is_empty() {
        return searcher.search(game, request, control, on_report);
    }
    // Each one that is kept costs a line. Declining serves to avoid mate by a pawn drop, or to repeat
    // a position. All are kept where a declaration is open, since named moves would rule it out.
    let may_declare = game.rules().declare(position).is_some();
    let (kept, left_out): (Vec<Move>, Vec<Move>) = declining
        .iter()
        .partition(|&&mv| may_declare || position.gives_check(mv) || nears_repetition(game, mv));
    let mut wider = Request { multi_pv: request.multi_pv + kept.len(), ..request.clone() };
    if !left_out.is_empty() {
        wider.root_moves = position.legal_moves();
        wider.root_moves.retain(|mv| !left_out.contains(mv));
    }
    let as_asked = |report: &Report| {
        let is_shown = |line: &&Line| match line.moves.first() {
            Some(mv) if kept.contains(mv) => beats_promoting(line, &report.lines),
            _ => true,
        };
        let lines: Vec<_> =
            report.lines.iter().filter(is_shown).take(request.multi_pv).cloned().collect();
        // A search that is stopped at once may have found nothing else.
        if lines.is_empty() { report.clone() } else { Report { lines, ..report.clone() } }
    };
    as_asked(&searcher.search(game, &wider, control, &mut |report| on_report(&as_asked(report))))
}

/// Whether a forced result sets `line` above the one that promotes instead.
fn beats_promoting(line: &Line, lines: &[Line]) -> bool {
    let path = |line: &Line| line.moves.first().map(|mv| (mv.origin(), mv.to()));
    let twin = lines.iter().find(|it| path(it) == path(line) && it.moves[0].promotes());
    // A move that has no line is no better than the last that has.
    let twin = twin.or(lines.last()).unwrap_or(line);
    match (line.value(), twin.value()) {
        (ScoreValue::MateIn(_), _) => line.score > twin.score,
        (ScoreValue::Centipawns(_), ScoreValue::MatedIn(_)) => true,
        _ => false,
    }
}
