//! Following an opening plan for as long as the search finds its moves sound.
//!
//! A short search finds the best move's score. Each planned move in turn is then read as deeply, and
//! the first that scores nearly as well is played at once.

use super::Limits;
use super::book::nears_repetition;
use super::limits::tighter;
use super::question::{Chosen, OnReport, Question};
use super::skill::Skill;
use crate::board::Move;
use crate::opening::{Margins, PlannedMove, Style, planned_moves};
use crate::rules::Game;
use crate::search::{Clock, Line, Report, Request, Searcher};

/// No quiet opening move needs more.
const MAX_NODES: u64 = 3_000_000;
/// For pondering when the clock is to come only with the hit.
const PONDER_NODES: u64 = 100_000;
/// Any shallower, and scores swing too much to tell a sound move from a bad one.
const MIN_DEPTH: u32 = 4;
/// How much shallower a planned move may have been read when a limit comes.
const DEPTH_SLACK: u32 = 2;

/// How much strength a plan may cost.
#[derive(Clone, Copy)]
struct Tolerance {
    /// In the search's unit, so that `FV_SCALE` changes no move.
    margins: Margins,
    /// The short search's nodes for each millisecond that a move may take. A core does some 700.
    nodes_per_ms: u64,
    /// The ply at which the plan is dropped, if sooner than the repertoire would drop it.
    plies: Option<usize>,
}

/// At full strength, where no style was asked for.
const STRICT: Tolerance = Tolerance {
    margins: Margins { ordinary: 15, defining: 58 },
    nodes_per_ms: 300,
    plies: Some(24),
};
/// For a sparring partner, whose opening matters more than its last bit of strength.
const LOOSE: Tolerance =
    Tolerance { margins: Margins { ordinary: 94, defining: 203 }, nodes_per_ms: 100, plies: None };
/// The most where the best move is a capture: a pawn that is offered has to be answered.
const TACTICAL: Margins = Margins { ordinary: 22, defining: 73 };

pub(super) struct Plan {
    moves: Vec<PlannedMove>,
    margins: Margins,
    /// Whether a level, which is meant to read less, chooses when the plan fails.
    is_weakened: bool,
    /// The limits of the short search.
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl Plan {
    /// `None` where the repertoire has no move.
    pub(super) fn new(
        game: &Game,
        style: Style,
        seed: u64,
        skill: Option<Skill>,
        limits: Limits,
    ) -> Option<Self> {
        let Tolerance { margins, nodes_per_ms, plies } =
            if style == Style::Any && skill.is_none() { STRICT } else { LOOSE };
        if plies.is_some_and(|plies| game.moves().len() >= plies) {
            return None;
        }
        let mut moves = planned_moves(style, seed, game.start(), game.moves());
        moves.retain(|planned| !nears_repetition(game, planned.mv));
        if moves.is_empty() {
            return None;
        }
        let level_depth = skill.and_then(Skill::depth).map(|depth| depth.max(MIN_DEPTH));
        let depth = tighter(limits.depth, level_depth);
        let nodes_on_clock = limits.clock.map(|clock| nodes_on(clock, nodes_per_ms));
        let mut nodes = tighter(limits.nodes.map(|nodes| nodes / 3), nodes_on_clock);
        if depth.is_none() && nodes.is_none() {
            nodes = Some(PONDER_NODES);
        }
        Some(Self { moves, margins, is_weakened: skill.is_some(), depth, nodes })
    }

    /// The line of a sound planned move, or else what `search_freely` finds within the limits that
    /// are left.
    pub(super) fn search(
        &self,
        searcher: &mut Searcher,
        question: Question,
        on_report: OnReport,
        search_freely: impl FnOnce(&mut Searcher, Question, OnReport) -> Chosen,
    ) -> Chosen {
        let Self { depth, nodes, .. } = *self;
        let request = &Request { depth, nodes, is_preliminary: true, ..question.request.clone() };
        let mut short = Question { request, ..question }.ask(searcher, on_report);
        if let Some(line) = self.sound_line(&mut short.report, searcher, question) {
            short.report.lines = vec![line];
            return short;
        }
        let Some(request) = &what_is_left(question.request, &short.report) else { return short };
        let mut free = search_freely(searcher, Question { request, ..question }, &mut |report| {
            if report.depth > short.report.depth {
                let mut report = report.clone();
                add_cost(&mut report, &short.report);
                on_report(&report);
            }
        });
        // Little time may have been left.
        if free.report.depth < short.report.depth && !self.is_weakened {
            add_cost(&mut short.report, &free.report);
            return short;
        }
        add_cost(&mut free.report, &short.report);
        free
    }

    /// That of the first planned move that scores nearly as well as the best of `short`, to which
    /// the cost is added. A forced result leaves no room for plans.
    fn sound_line(
        &self,
        short: &mut Report,
        searcher: &mut Searcher,
        question: Question,
    ) -> Option<Line> {
        let best = short.lines[0].clone();
        let best_move = *best.moves.first().filter(|_| !best.score.is_decisive())?;
        let is_capture = question.game.position().piece_at(best_move.to()).is_some();
        let margins = if is_capture { self.margins.at_most(TACTICAL) } else { self.margins };
        let mut last_read = None;
        let sound = margins.first_sound(&self.moves, best_move, |mv| {
            last_read = read_move(mv, short, searcher, question);
            let line = last_read.as_ref().filter(|line| !line.score.is_decisive())?;
            Some(best.search_score - line.search_score)
        })?;
        if sound == best_move { Some(best) } else { last_read }
    }
}

/// The line that begins with `mv`, read as deeply as `report`'s, to which the cost is added. `None`
/// if a limit comes too soon. The reply is what is searched, since on a clock an only move gets no time.
fn read_move(
    mv: Move,
    report: &mut Report,
    searcher: &mut Searcher,
    question: Question,
) -> Option<Line> {
    let Question { game, request, control } = question;
    let mut game = game.clone();
    if game.play(mv).is_err() || game.standing().is_some() || control.is_stopped() {
        return None;
    }
    let depth = report.depth.saturating_sub(1).max(1);
    let request = Request {
        depth: Some(depth),
        draw_value: -request.draw_value,
        ..what_is_left(request, report)?
    };
    let reply = searcher.search(&game, &request, control, &mut |_| {});
    add_cost(report, &reply);
    let line = reply.lines.into_iter().next().filter(|_| reply.depth + DEPTH_SLACK >= depth)?;
    Some(line.preceded_by(mv))
}

/// `request`, less the nodes that `spent` took; `None` if they were all.
fn what_is_left(request: &Request, spent: &Report) -> Option<Request> {
    let nodes = request.nodes.map(|nodes| nodes.saturating_sub(spent.nodes));
    (nodes != Some(0)).then(|| Request { nodes, ..request.clone() })
}

fn add_cost(report: &mut Report, other: &Report) {
    report.nodes += other.nodes;
    report.elapsed += other.elapsed;
}

/// The short search's nodes on `clock`. On a slow machine, half of the move's time ends it first.
fn nodes_on(clock: Clock, nodes_per_ms: u64) -> u64 {
    let share = clock.main.unwrap_or_default() / 50;
    let on_clock = share.saturating_add(clock.byoyomi).saturating_add(clock.increment);
    let millis = u64::try_from(clock.move_time.unwrap_or(on_clock).as_millis());
    millis.unwrap_or(u64::MAX).saturating_mul(nodes_per_ms).min(MAX_NODES)
}
