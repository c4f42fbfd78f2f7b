//! The engine's events as USI lines.

use super::remarks::describe;
use crate::engine::{Analysis, Decision, Event, LineEnd, MateProgress, Remark, Source, Warning};
use crate::mate::{Answer, Mate};
use crate::record::{BookMove, EndWord};
use crate::rules::{Outcome, Reason};
use crate::search::{Choice, ScoreValue};
use crate::usi::protocol::{BestMove, Checkmate, Info, Reply};

/// How much is shown of a line that the mate solver is only trying.
const UNPROVED_PLIES: usize = 15;

pub(super) struct Printer {
    /// Whether a PV ends with a word such as `rep_draw`, which not every frontend can read.
    pub(super) shows_end_words: bool,
}

impl Printer {
    pub(super) fn lines(&self, event: Event) -> Vec<Reply> {
        match event {
            Event::Warning(warning) => vec![Reply::note(warning_text(warning))],
            Event::Network(path, summary) => {
                vec![Reply::note(format_args!("network '{:.200}': {summary}", path.display()))]
            }
            Event::Remark(remark) => vec![Reply::note(describe(remark))],
            Event::Progress(analysis) => self.pv_lines(&analysis).collect(),
            Event::Decision(decision) => self.decision(decision),
            Event::MateProgress(progress) => vec![mate_info(progress)],
            Event::MateAnswer(Some((answer, progress))) => mate_answer(answer, progress),
            Event::MateAnswer(None) => vec![Reply::Checkmate(Checkmate::Timeout)],
        }
    }

    fn decision(&self, Decision { choice, ponder, source }: Decision) -> Vec<Reply> {
        let mut lines = match source {
            Some(Source::Book(book_move)) => vec![Reply::note("book move"), book_info(book_move)],
            Some(Source::Search(analysis)) => self.last_pv_lines(&analysis),
            None => Vec::new(),
        };
        lines.push(Reply::BestMove(match choice {
            Choice::Move(mv) => BestMove::Move { mv, ponder },
            Choice::Declare => BestMove::Win,
            Choice::Resign => BestMove::Resign,
        }));
        lines
    }

    /// Clients take the score from the very last line, so under MultiPV the best is written again.
    fn last_pv_lines(&self, analysis: &Analysis) -> Vec<Reply> {
        let end = analysis.ends[0].map(|end| Reply::note(describe(Remark::BestLine(end))));
        let best_again = self.pv_lines(analysis).take(usize::from(analysis.ends.len() > 1));
        end.into_iter().chain(self.pv_lines(analysis)).chain(best_again).collect()
    }

    fn pv_lines(&self, Analysis { report, ends }: &Analysis) -> impl Iterator<Item = Reply> {
        report.lines.iter().zip(ends).zip(1..).map(move |((line, end), rank)| {
            // A PV begins with the answer, so a declaration made at once is always written.
            let end = end.filter(|_| self.shows_end_words || line.moves.is_empty());
            Reply::Info(Info {
                depth: Some(report.depth),
                selective_depth: Some(report.selective_depth),
                multi_pv: Some(rank),
                score: Some(line.value()),
                bound: Some(line.bound),
                hashfull: Some(report.hashfull),
                pv: line.moves.clone(),
                pv_end: end.and_then(end_word).map(|word| word.to_string()),
                ..Info::with_speed(report.nodes, report.elapsed)
            })
        })
    }
}

/// The word that YaneuraOu puts after such a PV. It speaks of the side to move there.
fn end_word(end: LineEnd) -> Option<EndWord> {
    Some(match end.reason {
        Reason::Sennichite => EndWord::RepDraw,
        Reason::PerpetualCheck if end.outcome == Outcome::Win(end.to_move) => EndWord::RepWin,
        Reason::PerpetualCheck => EndWord::RepLose,
        Reason::Declaration => EndWord::Win,
        _ => return None,
    })
}

fn book_info(BookMove { mv, reply, score, depth, .. }: BookMove) -> Reply {
    Reply::Info(Info {
        depth: Some(depth.unwrap_or(0).into()),
        score: score.map(|score| ScoreValue::Centipawns(score.into())),
        nodes: Some(0),
        pv: [mv].into_iter().chain(reply).collect(),
        ..Info::default()
    })
}

fn mate_info(MateProgress { mut line, plies, nodes, hashfull, elapsed }: MateProgress) -> Reply {
    let depth = Some(line.len() as u32);
    if plies.is_none() {
        line.truncate(UNPROVED_PLIES);
    }
    // The defender moves first in a mate of even length.
    let score = |it| if it % 2 == 1 { ScoreValue::MateIn(it) } else { ScoreValue::MatedIn(it) };
    let (score, hashfull) = (plies.map(score), Some(hashfull));
    Reply::Info(Info { depth, score, hashfull, pv: line, ..Info::with_speed(nodes, elapsed) })
}

fn mate_answer(answer: Answer, progress: MateProgress) -> Vec<Reply> {
    let (note, checkmate) = match answer {
        Answer::Mate(Mate { moves, plies, is_shortest }) => {
            let proof = if is_shortest { "proved" } else { "not proved" };
            let note = Reply::note(format_args!("mate in {plies}, {proof} to be the shortest"));
            (Some(note), Checkmate::Line(moves))
        }
        Answer::NoMate => (None, Checkmate::NoMate),
        Answer::Unknown => (None, Checkmate::Timeout),
    };
    note.into_iter().chain([mate_info(progress), Reply::Checkmate(checkmate)]).collect()
}

fn warning_text(warning: Warning) -> String {
    match warning {
        Warning::NoPosition => "there is no position, since the last one was bad".to_owned(),
        Warning::NoNetwork(error) => {
            let path = error.path.to_string_lossy();
            format!("cannot play without the network in EvalDir '{path:.200}': {}", error.cause)
        }
        Warning::DoubtfulNetwork(doubt) => format!("warning: {doubt}"),
        Warning::NoSearcher(error) => format!("cannot play: {error}"),
        Warning::NoSolver(error) => format!("cannot solve: {error}"),
        Warning::HashLowered(mb, error) => format!("USI_Hash is lowered to {mb} MB: {error}"),
        Warning::ThreadsRefused(error) => format!("Threads is not applied: {error}"),
        Warning::NoBook(file, error) => {
            format!("playing without the book '{:.200}': {error}", file.to_string_lossy())
        }
        Warning::BadBookLines(count, first) => {
            format!("book: skipped {count} bad line(s), the first at {first}")
        }
        Warning::IllegalRootMove(mv) => format!("go: ignoring illegal searchmoves such as {mv}"),
    }
}
