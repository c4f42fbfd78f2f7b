//! A record while its lines are being read.

use std::time::Duration;

use super::error::Problem;
use super::note::Note;
use super::stated_rules::Key;
use super::table::Table;
use super::{Cause, Ending, MAX_MOVES, Record, Turn};
use crate::board::{Color, Move, Piece, Position, Setup, Square};
use crate::rules::{Outcome, Reason};

pub(super) struct Draft {
    /// Its start position is settled by the first move.
    pub(super) record: Record,
    table: Table,
    has_position: bool,
    has_side_to_move: bool,
    ranks_drawn: u8,
    plies_before: u32,
    noted_plies_before: Option<u32>,
    exact_ending: Option<(Outcome, Cause)>,
}

impl Default for Draft {
    /// An even game, unless the record goes on to say otherwise.
    fn default() -> Self {
        Self {
            record: Record::new(Position::start(), &[]),
            table: Table::new(&Position::start()),
            has_position: false,
            has_side_to_move: false,
            ranks_drawn: 0,
            plies_before: 0,
            noted_plies_before: None,
            exact_ending: None,
        }
    }
}

impl Draft {
    pub(super) fn table(&self) -> &Table {
        &self.table
    }

    pub(super) fn has_position(&self) -> bool {
        self.has_position
    }

    pub(super) fn has_diagram(&self) -> bool {
        self.ranks_drawn > 0
    }

    pub(super) fn has_begun(&self) -> bool {
        !self.record.turns.is_empty() || self.record.ending.is_some()
    }

    pub(super) fn side_to_move(&self) -> Color {
        self.table.setup.side_to_move
    }

    /// Who loses by an end word that blames the side to move for a foul. An illegal move does not
    /// pass the turn, so the word means the same whether or not the record lists that move.
    pub(super) fn offender(&self) -> Color {
        let illegal = self.record.turns.get(self.record.legal_turns().count());
        illegal.map_or(self.side_to_move(), |turn| turn.mover)
    }

    pub(super) fn last_turn(&mut self) -> Option<&mut Turn> {
        self.record.turns.last_mut()
    }

    /// The start position, to be changed.
    pub(super) fn start(&mut self) -> &mut Setup {
        self.has_position = true;
        &mut self.table.setup
    }

    /// Adds the next rank of a diagram, given from file 9 to 1.
    pub(super) fn draw_rank(&mut self, cells: [Option<Piece>; 9]) -> Result<(), Problem> {
        self.ranks_drawn += 1;
        let rank = self.ranks_drawn;
        for (file, cell) in (1..=9).rev().zip(cells) {
            self.start().board[Square::new(file, rank).ok_or(Problem::RankCount(rank))?] = cell;
        }
        Ok(())
    }

    pub(super) fn set_side_to_move(&mut self, color: Color) {
        self.table.setup.side_to_move = color;
        self.has_side_to_move = true;
    }

    /// Says how many plies led to the start position. They count toward the move limit.
    pub(super) fn set_plies_before(&mut self, plies: u32) {
        self.plies_before = plies;
    }

    /// Says where the move that led to the start position went, which 同 may refer to.
    pub(super) fn set_last_square(&mut self, square: Option<Square>) {
        self.table.last_square = square;
    }

    /// Gives the first move to `color`, if the record has not said whose it is.
    pub(super) fn presume_side_to_move(&mut self, color: Color) {
        if !self.has_side_to_move && !self.has_begun() {
            self.set_side_to_move(color);
        }
    }

    pub(super) fn play(&mut self, mover: Color, mv: Move) -> Result<(), Problem> {
        // A game that was broken off may be resumed.
        if let Some(ending) = self.record.ending.take()
            && ending.cause != Cause::Stated(Reason::Aborted)
        {
            return Err(Problem::AfterEnd(super::one_line(&ending.text)));
        }
        if self.record.turns.len() == MAX_MOVES {
            return Err(Problem::TooManyMoves);
        }
        self.settle_start()?;
        self.table.play(mover, mv);
        self.record.turns.push(Turn::new(mover, mv));
        Ok(())
    }

    /// Gives the last move or the ending its time.
    pub(super) fn set_time(&mut self, time: Option<Duration>) {
        match (&mut self.record.ending, self.record.turns.last_mut()) {
            (Some(Ending { time: slot, .. }), _) | (_, Some(Turn { time: slot, .. })) => {
                *slot = time
            }
            (None, None) => {}
        }
    }

    /// Adds a comment on whatever came last.
    pub(super) fn comment(&mut self, text: &str) {
        let comments = match (&mut self.record.ending, self.record.turns.last_mut()) {
            (Some(Ending { comments, .. }), _) | (_, Some(Turn { comments, .. })) => comments,
            (None, None) => &mut self.record.comments,
        };
        comments.push(text.to_owned());
    }

    /// Takes in a comment that is not meant for readers, and may be a [`Note`].
    pub(super) fn remark(&mut self, text: &str) {
        match Note::read(text) {
            Some(Note::PliesBefore(plies)) => self.noted_plies_before = Some(plies),
            Some(Note::Ending(outcome, cause)) => self.exact_ending = Some((outcome, cause)),
            Some(Note::Rules(rules)) => self.record.rules = self.record.rules.or(rules),
            None => {
                _ = text.split_once([':', '：']).map(|(key, value)| self.state_rule(key, value))
            }
        }
    }

    pub(super) fn header(&mut self, key: &str, value: &str) {
        if !self.state_rule(key, value) {
            self.record.headers.push((key.to_owned(), value.to_owned()));
        }
    }

    fn state_rule(&mut self, key: &str, value: &str) -> bool {
        let stated = Key::of(key).and_then(|key| key.read(value));
        stated.map(|stated| self.record.rules = self.record.rules.or(stated)).is_some()
    }

    pub(super) fn finish(mut self) -> Result<Option<Record>, Problem> {
        self.settle_start()?;
        if let (Some(ending), Some((outcome, cause))) = (&mut self.record.ending, self.exact_ending)
        {
            (ending.outcome, ending.cause) = (Some(outcome), cause);
        }
        Ok((self.has_position || self.has_begun()).then_some(self.record))
    }

    fn settle_start(&mut self) -> Result<(), Problem> {
        if self.record.turns.is_empty() {
            if !matches!(self.ranks_drawn, 0 | 9) {
                return Err(Problem::RankCount(self.ranks_drawn));
            }
            self.table.setup.plies = self.noted_plies_before.unwrap_or(self.plies_before);
            self.record.start = Position::try_from(&self.table.setup)?;
        }
        Ok(())
    }
}
