//! The problem that a record poses: its position, and who attacks.

use anyhow::{Context, ensure};

use crate::board::{Color, Move};
use crate::record::{GameLine, Record};
use crate::rules::{Game, Rules};

pub(super) struct Problem {
    pub(super) game: Game,
    pub(super) defender_first: bool,
    /// The record's moves from here on.
    pub(super) solution: Vec<Move>,
    pub(super) names: [String; 2],
    pub(super) headers: Vec<(String, String)>,
    pub(super) source: Option<Source>,
}

/// Where a problem was found.
pub(super) struct Source {
    pub(super) file: String,
    pub(super) line: usize,
}

impl Problem {
    /// The position after `ply` of the record's moves.
    pub(super) fn new(
        record: &Record,
        ply: usize,
        rules: Rules,
        must_defend: bool,
    ) -> anyhow::Result<Self> {
        let moves: Vec<Move> = record.legal_turns().map(|(_, turn)| turn.mv).collect();
        let count = moves.len();
        let moves =
            moves.get(..ply).with_context(|| format!("there are only {count} legal moves"))?;
        let line = GameLine { start: record.start.clone(), moves: moves.to_vec(), end: None };
        let mut game = line.replay(rules)?;
        game.play_on();
        let in_check = game.position().in_check();
        ensure!(in_check || !must_defend, "--defender: the side to move is not in check");
        let defender_first = in_check && (must_defend || seems_to_defend(record, &game));
        let solution = record.moves().skip(ply).collect();
        let (names, headers) = (record.names.clone(), record.headers.clone());
        Ok(Self { game, defender_first, solution, names, headers, source: None })
    }

    pub(super) fn attacker(&self) -> Color {
        let mover = self.game.position().side_to_move();
        if self.defender_first { !mover } else { mover }
    }
}

/// The start if the record's moves are a solution, and otherwise its end.
pub(super) fn usual_ply(record: &Record) -> usize {
    if checker(record, record.turns.len()).is_some() { 0 } else { record.legal_turns().count() }
}

/// A side in check may be the attacker all the same, if it has a check of its own.
fn seems_to_defend(record: &Record, game: &Game) -> bool {
    let (position, ply) = (game.position(), game.moves().len());
    let mover = position.side_to_move();
    let can_check = || position.legal_moves().into_iter().any(|mv| position.gives_check(mv));
    let attacker = checker(record, record.turns.len()).or_else(|| checker(record, ply));
    position.king(!mover).is_none()
        || attacker.map_or_else(|| ply == 0 && !can_check(), |attacker| attacker != mover)
}

/// The side that checks throughout the record's first `plies` moves, and on the last of them.
fn checker(record: &Record, plies: usize) -> Option<Color> {
    let side = record.turns[..plies].last()?.mover;
    let turns = record.legal_turns().take(plies);
    let forcing = turns.filter(|(position, turn)| match turn.mover == side {
        true => position.gives_check(turn.mv),
        false => position.in_check(),
    });
    (forcing.count() == plies).then_some(side)
}
