//! What the referee sees, in words for `info string`.

use std::cmp::Reverse;
use std::fmt;

use crate::board::{Color, Position, Square};
use crate::record::EndWord;
use crate::rules::{
    Condition, Declaration, EnteringKing, Game, Outcome, Reason, Requirement, has_entered,
};
use crate::search::Line;

/// How many moves before the limit it is announced.
const LIMIT_WARNINGS: [u32; 3] = [50, 30, 10];

/// All that a player should know about how `game` has ended or soon may.
pub(super) fn on_position(game: &Game) -> Vec<String> {
    let mut remarks = Vec::from_iter(verdict(game));
    let mut game = game.clone();
    game.play_on();
    if game.standing().is_none() {
        remarks.extend(repetition(&game));
        remarks.extend(perpetual_check(&game));
        remarks.extend(last_repeats(&game));
        remarks.extend(Color::ALL.into_iter().filter_map(|color| entering_king(&game, color)));
        remarks.extend(move_limit(&game));
    }
    remarks
}

fn verdict(game: &Game) -> Option<String> {
    let verdict = game.standing().or(game.verdict())?;
    let result = result(verdict.outcome, verdict.reason);
    let number = game.start().plies() as usize + verdict.ply;
    Some(match game.standing() {
        Some(_) => format!("game over: {result}"),
        None => format!("playing on after the end at move {number}: {result}"),
    })
}

fn repetition(game: &Game) -> Option<String> {
    let ordinal = match game.history().times_stood() {
        2 => "second",
        3 => "third",
        _ => return None,
    };
    let left = game.history().occurrences_left();
    Some(format!(
        "repetition: {ordinal} occurrence of this position; {left} more will end the game"
    ))
}

fn perpetual_check(game: &Game) -> Option<String> {
    let checker = game.perpetual_checker()?;
    Some(format!("perpetual check: {checker} loses if this run of checks keeps repeating"))
}

/// The moves that make a fourth occurrence, which they may do from a position that is new.
fn last_repeats(game: &Game) -> impl Iterator<Item = String> {
    let mut history = game.history().clone();
    game.position().legal_moves().into_iter().filter_map(move |mv| {
        let ending = game.rules().rule_ending_after(&game.position().after(mv), &mut history);
        let (outcome, reason @ (Reason::Sennichite | Reason::PerpetualCheck)) = ending? else {
            return None;
        };
        Some(format!("repetition: {mv} would end the game: {}", result(outcome, reason)))
    })
}

fn entering_king(game: &Game, color: Color) -> Option<String> {
    let (rules, position) = (game.rules(), game.position());
    let any_entered = Color::ALL.into_iter().any(|color| has_entered(position, color));
    let declaration = rules.declaration(position, color);
    if !any_entered || !declaration.before_limit {
        return None;
    }
    let Declaration { points, pieces, credit, .. } = declaration;
    let credit = if credit > 0 { format!(" ({credit} for missing pieces)") } else { String::new() };
    let prospect = match (declaration.points_to_win, rules.entering_king) {
        (Some(_), _) => prospect(&declaration),
        (None, EnteringKing::Try) => {
            format!("to win by try it needs its king on {}", Square::king_start(!color))
        }
        (None, _) => "these rules have no declaration".to_owned(),
    };
    let automatic = rules.points_to_win_automatically(color).map_or(String::new(), |needed| {
        format!("; {}", automatic_prospect(position, points, needed))
    });
    let (points, pieces) = (count(points, "point"), count(pieces, "piece"));
    Some(format!(
        "entering king: {color} has {points}{credit} and {pieces} in the camp; {prospect}{automatic}"
    ))
}

/// What a side still lacks for a declaration that wins.
fn prospect(declaration: &Declaration) -> String {
    let mut missed: Vec<_> = declaration.checklist().filter(|it| !it.is_met).collect();
    // Points come first, then pieces, then the rest.
    missed.sort_by_key(|it| Reverse(it.amount.map(|amount| amount.needs)));
    let lacks = list(missed.into_iter().map(lack));
    match declaration.outcome() {
        Some(Outcome::Win(_)) => "a declaration wins".to_owned(),
        Some(_) => format!("a declaration draws, and to win it needs {lacks}"),
        None => format!("to win by declaration it needs {lacks}"),
    }
}

fn lack(Condition { requirement, amount, .. }: Condition) -> Option<String> {
    let more = |noun| short(amount?.has, amount?.needs, noun);
    match requirement {
        Requirement::PointsToWin => more("more point"),
        Requirement::PiecesInCamp => more("more piece"),
        Requirement::KingInCamp => Some("its king in the camp".to_owned()),
        Requirement::NotInCheck => Some("to be out of check".to_owned()),
        Requirement::PointsToDraw | Requirement::AllowedByRules | Requirement::BeforeLimit => None,
    }
}

/// What a side still lacks for the automatic win.
fn automatic_prospect(position: &Position, points: u32, points_to_win: u32) -> String {
    let both_entered = Color::ALL.into_iter().all(|color| has_entered(position, color));
    let lacks = list([
        short(points, points_to_win, "more point"),
        (!both_entered).then(|| "both kings entered".to_owned()),
        position.in_check().then(|| "no king in check".to_owned()),
    ]);
    format!("to win automatically it needs {lacks}")
}

fn short(have: u32, needed: u32, noun: &str) -> Option<String> {
    (have < needed).then(|| count(needed - have, noun))
}

fn list(items: impl IntoIterator<Item = Option<String>>) -> String {
    items.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn move_limit(game: &Game) -> Option<String> {
    let (limit, left) = (game.rules().move_limit?, game.rules().plies_left(game.position())?);
    if left == 0 {
        return Some(format!(
            "move limit: past move {limit}, play lasts only as long as the checks"
        ));
    }
    // A player sees only every other position.
    let is_due = LIMIT_WARNINGS.iter().any(|&warning| left == warning || left == warning - 1);
    is_due.then(|| format!("move limit: {left} moves left until the draw at move {limit}"))
}

/// The ending, other than a mate, that a line of the search reaches or repeats its way to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LineEnd {
    outcome: Outcome,
    reason: Reason,
    to_move: Color,
}

impl LineEnd {
    pub(super) fn of(game: &Game, line: &Line) -> Option<Self> {
        let (outcome, reason) = line.ending(game)?;
        let first = game.position().side_to_move();
        let to_move = if line.moves.len().is_multiple_of(2) { first } else { !first };
        let shows_in_score = matches!(reason, Reason::Checkmate | Reason::NoLegalMoves);
        (!shows_in_score).then_some(Self { outcome, reason, to_move })
    }

    /// The word that YaneuraOu puts after such a PV. It speaks of the side to move there.
    pub(super) fn word(self) -> Option<EndWord> {
        Some(match self.reason {
            Reason::Sennichite => EndWord::RepDraw,
            Reason::PerpetualCheck if self.outcome == Outcome::Win(self.to_move) => EndWord::RepWin,
            Reason::PerpetualCheck => EndWord::RepLose,
            Reason::Declaration => EndWord::Win,
            _ => return None,
        })
    }
}

impl fmt::Display for LineEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "best line: {}", result(self.outcome, self.reason))
    }
}

fn result(outcome: Outcome, reason: Reason) -> String {
    let cause = match (reason, outcome) {
        (Reason::PerpetualCheck, Outcome::Win(winner)) => format!("{}'s perpetual check", !winner),
        (Reason::Sennichite, _) => "repetition (sennichite)".to_owned(),
        (Reason::NoLegalMoves, _) => "leaving no legal move".to_owned(),
        (Reason::Impasse, _) => "impasse points".to_owned(),
        _ => reason.in_words(),
    };
    match outcome {
        Outcome::Win(winner) => format!("{winner} wins by {cause}"),
        Outcome::Draw | Outcome::Ongoing => format!("draw by {cause}"),
    }
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
