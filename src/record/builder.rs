//! A record while its lines are being read.

use super::error::{Problem, ReadError};
use super::extension::Extension;
use super::lines::NumberedLine;
use super::stated_rules::Key;
use super::tree::TreeBuilder;
use super::unchecked::give_the_rest;
use super::{Entry, Record, StatedRules, Syntax, one_line};
use crate::board::{Color, Move, Piece, Position, Setup, Square};

/// How many warnings a game gets at most.
const MAX_WARNINGS: usize = 20;

pub(super) struct RecordBuilder {
    /// All but the moves. Its start position is settled by the first move.
    pub(super) record: Record,
    pub(super) tree: TreeBuilder,
    /// The line of the file that is being read.
    pub(super) line: usize,
    warnings: Vec<ReadError>,
    /// The side that holds every piece which is nowhere else.
    pub(super) holds_the_rest: Option<Color>,
    has_position: bool,
    has_side_to_move: bool,
    ranks_drawn: u8,
    plies_before: u32,
    noted_plies_before: Option<u32>,
}

impl Default for RecordBuilder {
    /// An even game, unless the record goes on to say otherwise.
    fn default() -> Self {
        Self {
            record: Record::new(Position::start(), &[]),
            tree: TreeBuilder::default(),
            line: 0,
            warnings: Vec::new(),
            holds_the_rest: None,
            has_position: false,
            has_side_to_move: false,
            ranks_drawn: 0,
            plies_before: 0,
            noted_plies_before: None,
        }
    }
}

impl RecordBuilder {
    pub(super) fn has_position(&self) -> bool {
        self.has_position
    }

    pub(super) fn has_diagram(&self) -> bool {
        self.ranks_drawn > 0
    }

    /// The start position, to be changed.
    pub(super) fn start(&mut self) -> &mut Setup {
        self.has_position = true;
        &mut self.tree.position.setup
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
        self.tree.position.setup.side_to_move = color;
        self.has_side_to_move = true;
    }

    /// Gives the first move to `color`, if the record has not said whose it is.
    pub(super) fn presume_side_to_move(&mut self, color: Color) {
        if !self.has_side_to_move && !self.tree.has_begun() {
            self.set_side_to_move(color);
        }
    }

    /// How many plies the record's own numbers say led to the start position.
    pub(super) fn plies_before(&self) -> usize {
        self.plies_before as usize
    }

    /// Says how many plies led to the start position. They count toward the move limit.
    pub(super) fn set_plies_before(&mut self, plies: u32) {
        self.plies_before = plies;
    }

    pub(super) fn play(&mut self, mover: Color, mv: Move) -> Result<(), Problem> {
        self.settle_start()?;
        self.tree.play(mover, mv)
    }

    pub(super) fn header(&mut self, key: &str, value: &str) {
        if !self.rule_header(key, value) {
            self.record.headers.push((key.to_owned(), value.to_owned()));
        }
    }

    /// Takes in a comment that is meant for programs, which may be ours or may state a rule.
    pub(super) fn program_comment(&mut self, text: &str) {
        match (Extension::read(text), text.split_once([':', '：'])) {
            (Some(Extension::PliesBefore(plies)), _) => self.noted_plies_before = Some(plies),
            (Some(Extension::Ending(outcome, cause)), _) => {
                self.tree.set_exact_ending(outcome, cause)
            }
            (Some(Extension::Rules(rules)), _) => self.state_rule(rules, text),
            (None, Some((key, value))) => _ = self.rule_header(key, value),
            (None, None) => {}
        }
    }

    /// Follows a header that states a rule, and returns whether it did.
    pub(super) fn rule_header(&mut self, key: &str, value: &str) -> bool {
        let Some(rule) = Key::of(key).filter(|_| !value.trim().is_empty()) else { return false };
        let (stated, text) = (rule.read(value), format!("{key}:{value}"));
        match stated {
            Some(stated) => self.state_rule(stated, &text),
            None => self.warn(Problem::UnknownRule(one_line(&text))),
        }
        stated.is_some()
    }

    fn state_rule(&mut self, stated: StatedRules, text: &str) {
        let rules = self.record.rules.or(stated);
        if rules != stated.or(self.record.rules) {
            self.warn(Problem::RestatedRule(one_line(text)));
        }
        self.record.rules = rules;
    }

    /// Notes that something on the current line is passed over.
    pub(super) fn warn(&mut self, problem: Problem) {
        self.warn_at(self.line, problem);
    }

    pub(super) fn warn_at(&mut self, line: usize, problem: Problem) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(problem.at(line));
        }
    }

    /// The game that was read from `lines`, or `None` if they held neither a position nor a move.
    pub(super) fn finish(
        mut self,
        lines: &[NumberedLine],
        syntax: Syntax,
    ) -> Result<Option<Entry>, ReadError> {
        self.settle_start().map_err(|problem| problem.at(self.line))?;
        let is_game = self.has_position || self.tree.has_begun();
        let (record, warnings) = (self.tree.finish(self.record), self.warnings);
        Ok(lines.first().filter(|_| is_game).map(|&(line, _)| Entry {
            line,
            record,
            warnings,
            syntax,
        }))
    }

    /// Fixes the start position, unless a move has done so.
    fn settle_start(&mut self) -> Result<(), Problem> {
        if !self.tree.has_moves() {
            if !matches!(self.ranks_drawn, 0 | 9) {
                return Err(Problem::RankCount(self.ranks_drawn));
            }
            let setup = &mut self.tree.position.setup;
            self.holds_the_rest.into_iter().for_each(|color| give_the_rest(setup, color));
            setup.plies = self.noted_plies_before.unwrap_or(self.plies_before);
            self.record.start = Position::try_from(&*setup)?;
        }
        Ok(())
    }
}
