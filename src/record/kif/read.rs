//! Reading KIF and KI2: what each line is, and the part above the moves.

use super::diagram::{self, split_side};
use super::handicaps::{self, Dialect};
use super::syntax::{self, ANNOTATIONS, HANDICAP, SUMMARY, VARIATION, split_header};
use super::{end_words, references};
use crate::record::builder::RecordBuilder;
use crate::record::error::{Problem, ReadError};
use crate::record::japanese::ParsedMove;
use crate::record::japanese::symbols::take_number;
use crate::record::lines::{NumberedLine, trim};
use crate::record::read::{GameReader, Syntax, begins_usi};
use crate::record::stray_moves::holds_moves;
use crate::record::{Entry, csa, header, one_line};

#[derive(Default)]
pub(in crate::record) struct Reader {
    pub(super) builder: RecordBuilder,
    layout: Layout,
    unknown_handicap: Option<String>,
    pub(super) section: Section,
    /// Whether a ruled line or a signature has come since the last move.
    pub(super) is_in_footer: bool,
}

/// What must be known of a game's lines before the first is read.
#[derive(Clone, Copy, Default)]
struct Layout {
    dialect: Dialect,
    /// Whether a program says that it wrote them.
    is_declared: bool,
    /// The number of the first move, if moves have numbers.
    first_number: Option<u32>,
    /// Whether each side's name has a line of its own.
    has_name: [bool; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    MainLine,
    Variation,
    /// The rest of a variation that could not be read.
    Skipped,
}

/// Whether no other format has a line like this one.
pub(in crate::record) fn recognises(line: &str) -> bool {
    Reader::is_body(line) || Reader::begins_game(line)
}

/// Whether `line`, above the moves of a file that we write, is a header and nothing more.
pub(super) fn is_plain_header(line: &str) -> bool {
    let layout = Layout { is_declared: true, ..Layout::default() };
    let (line, mut reader) = (trim(line), Reader { layout, ..Reader::default() });
    let is_foreign = begins_usi(line) || csa::recognises(line);
    let is_split = syntax::find_next_file(line).or(csa::find_next_file(line)).is_some();
    !is_foreign
        && !is_split
        && reader.read_line(line).is_ok()
        && !reader.builder.record.headers.is_empty()
}

impl GameReader for Reader {
    const SYNTAX: Syntax = Syntax::Kif;

    fn is_body(line: &str) -> bool {
        syntax::is_heading(line)
            || syntax::lists_moves(line)
            || syntax::numbered_move(line).is_some()
    }

    fn begins_game(line: &str) -> bool {
        syntax::is_declaration(line) || syntax::is_opening_header(line)
    }

    fn begins_game_after(line: &str, previous: &str) -> bool {
        let is_kif = |line| syntax::split_number(line).is_some() && !syntax::lists_moves(line);
        let follows_heading = syntax::is_heading(previous) || previous.starts_with(VARIATION);
        syntax::lists_moves(line) && is_kif(previous)
            || syntax::is_heading(line) && !follows_heading
    }

    fn interrupts_header(line: &str, first: &str) -> bool {
        let is_next_file = syntax::is_declaration(line) && syntax::is_declaration(first);
        is_next_file || begins_usi(line) || csa::recognises(line)
    }

    /// Where the name of a handicap has two meanings, the moves tell which.
    fn read(lines: &[NumberedLine]) -> Result<Option<Entry>, ReadError> {
        let layout = Layout::of(lines);
        let read = |dialect| Self::read_in(Layout { dialect, ..layout }, lines);
        let other =
            if layout.dialect == Dialect::Lishogi { Dialect::Standard } else { Dialect::Lishogi };
        let is_disputed =
            |name| handicaps::read(name, other) != handicaps::read(name, layout.dialect);
        if !header_value(lines, HANDICAP).is_some_and(is_disputed) {
            return read(layout.dialect);
        }
        let legal_moves = |read: &Result<Option<Entry>, _>| {
            Some(read.as_ref().ok()?.as_ref()?.record.legal_turns().count())
        };
        let (usual, other) = (read(layout.dialect), read(other));
        if legal_moves(&other) > legal_moves(&usual) { other } else { usual }
    }
}

impl Layout {
    fn of(lines: &[NumberedLine]) -> Self {
        let texts = || lines.iter().map(|&(_, line)| line);
        let is_lishogi = header_value(lines, header::SITE).is_some_and(|it| it.contains("lishogi"));
        let mut has_name = [false; 2];
        texts().filter_map(syntax::split_name).for_each(|(side, _)| has_name[side] = true);
        Self {
            dialect: if is_lishogi { Dialect::Lishogi } else { Dialect::Standard },
            is_declared: texts().any(syntax::is_declaration),
            first_number: texts().find_map(syntax::numbered_move),
            has_name,
        }
    }
}

fn header_value<'a>(lines: &[NumberedLine<'a>], key: &str) -> Option<&'a str> {
    let above_moves = lines.iter().take_while(|(_, line)| !Reader::is_body(line));
    let mut headers = above_moves.filter_map(|(_, line)| split_header(line));
    headers.find(|(found, _)| *found == key).map(|(_, value)| value)
}

impl Reader {
    fn read_in(layout: Layout, lines: &[NumberedLine]) -> Result<Option<Entry>, ReadError> {
        let mut reader = Self { layout, ..Self::default() };
        for &(number, line) in lines {
            reader.builder.line = number;
            match reader.read_line(trim(&references::decode(line))) {
                Err(problem) if reader.section == Section::MainLine => {
                    return Err(problem.at(number));
                }
                Err(problem) => reader.skip_variation(problem),
                Ok(()) => {}
            }
        }
        reader.check_handicap().map_err(|problem| problem.at(reader.builder.line))?;
        reader.builder.finish(lines, Self::SYNTAX)
    }

    /// A damaged variation does not make the game itself doubtful.
    fn skip_variation(&mut self, problem: Problem) {
        self.builder.warn(Problem::InVariation(problem.into()));
        self.builder.tree.cut_short();
        self.section = Section::Skipped;
    }

    fn read_line(&mut self, line: &str) -> Result<(), Problem> {
        let has_begun = self.builder.tree.has_begun();
        match line.strip_prefix(VARIATION) {
            Some(text) if has_begun => return self.begin_variation(text),
            _ if self.section == Section::Skipped => {}
            _ if line.starts_with(ANNOTATIONS) => self.read_annotation(line),
            _ if line.starts_with(SUMMARY) => self.read_with_comment(line, Self::read_summary)?,
            _ if syntax::is_heading(line) && !holds_moves(line) => _ = self.builder.start(),
            _ if syntax::lists_moves(line) => self.read_with_comment(line, Self::read_moves)?,
            _ if self.is_numbered(line) => self.read_with_comment(line, Self::read_numbered)?,
            _ if holds_moves(line) && !self.may_quote_moves(line) => self.read_stray_moves(line)?,
            _ if has_begun => self.read_text_among_moves(line)?,
            _ => self.read_preamble(line)?,
        }
        Ok(())
    }

    /// Reads a line of moves with `read`, and then any comment that follows them.
    fn read_with_comment(
        &mut self,
        line: &str,
        read: fn(&mut Self, &str) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let (moves, comment) = line.split_at(line.find(ANNOTATIONS).unwrap_or(line.len()));
        // Without numbers, nothing would show that these were meant to be played.
        if syntax::lists_moves(line) && holds_moves(comment) {
            return Err(Problem::MovesInText(one_line(comment)));
        }
        read(self, moves.trim_end())?;
        self.read_annotation(comment);
        Ok(())
    }

    fn read_annotation(&mut self, line: &str) {
        let (mut symbols, tree) = (line.chars(), &mut self.builder.tree);
        match (symbols.next(), symbols.as_str()) {
            (None, _) => {}
            (Some('&'), name) => tree.bookmark(name),
            (Some('#'), text) => self.builder.program_comment(text),
            (_, text) if end_words::is_closing_comment(text) => end_words::close(text, tree),
            (_, text) => tree.comment(text),
        }
    }

    /// Whether `line` is a numbered move or ending, and not text that begins with a number.
    fn is_numbered(&self, line: &str) -> bool {
        let Some((number, _)) = syntax::split_number(line) else { return false };
        let is_next = match self.builder.tree.has_begun() {
            true => !self.is_in_footer || number as usize == self.next_number(),
            false => number == 1 && self.builder.has_position(),
        };
        is_next || syntax::numbered_move(line).is_some()
    }

    /// Whether moves in `line` are surely not among those of the game.
    fn may_quote_moves(&self, line: &str) -> bool {
        let is_orderly = self.layout.is_declared || self.layout.first_number.is_some();
        let is_header =
            is_orderly && !self.builder.tree.has_begun() && split_header(line).is_some();
        is_header || syntax::is_description(line) || earlier_play(line).is_some()
    }

    /// Reads a line that holds moves after some other text.
    fn read_stray_moves(&mut self, line: &str) -> Result<(), Problem> {
        let (tree, problem) = (&mut self.builder.tree, Problem::MovesInText(one_line(line)));
        match (self.layout.first_number, syntax::moves_after_label(line)) {
            _ if tree.has_ended() => self.builder.warn(Problem::MovesAfterEnd(one_line(line))),
            // The numbers show that no move is missing.
            (Some(1), _) if !tree.has_begun() && !syntax::is_heading(line) => tree.comment(line),
            (None, Some(moves)) => self.read_with_comment(moves, Self::read_moves)?,
            _ => return Err(problem),
        }
        Ok(())
    }

    /// Reads a line above the moves. What is not understood is a title or the frame of a diagram.
    fn read_preamble(&mut self, line: &str) -> Result<(), Problem> {
        if line.starts_with(['|', '｜']) {
            self.builder.draw_rank(diagram::read_rank(line)?)?;
        } else if let Some((side, "番")) = split_side(line) {
            self.builder.set_side_to_move(side);
        } else if let Some(text) = earlier_play(line) {
            self.read_earlier_play(text.trim_start());
        } else if let Some((side, text)) = syntax::split_name(line) {
            let names = &mut self.builder.record.names;
            match syntax::split_names(text, !side).filter(|_| !self.layout.has_name[!side]) {
                Some((ours, theirs)) => (names[side], names[!side]) = (ours.into(), theirs.into()),
                None => names[side] = text.to_owned(),
            }
        } else if let Some((key, value)) = split_header(line) {
            match split_side(key) {
                Some((side, rest)) if syntax::is_hand(rest) => {
                    self.builder.start().hands[side] = diagram::read_hand(value)?;
                }
                _ if key.ends_with("持駒") => {
                    return Err(Problem::expected("a side's hand", line));
                }
                _ if key == HANDICAP => self.read_handicap(value),
                _ => self.builder.header(key, value),
            }
        }
        Ok(())
    }

    /// Reads what follows 手数＝ under a diagram, as in `41 ▲２四歩 まで`.
    fn read_earlier_play(&mut self, mut text: &str) {
        let builder = &mut self.builder;
        let plies = take_number(&mut text).filter(|_| builder.has_diagram());
        builder.set_plies_before(plies.unwrap_or(0));
        if let Some(last) = plies.and_then(|_| ParsedMove::take(&mut text)) {
            builder.tree.position.last_square = last.to;
            last.mover.into_iter().for_each(|mover| builder.presume_side_to_move(!mover));
        }
    }

    fn read_handicap(&mut self, name: &str) {
        match handicaps::read(name, self.layout.dialect) {
            _ if self.builder.has_diagram() => {}
            Some(position) => {
                let (start, named) = (self.builder.start(), position.to_setup());
                (start.board, start.side_to_move) = (named.board, named.side_to_move);
                if named.hands != <[_; 2]>::default() {
                    start.hands = named.hands;
                }
            }
            None => self.unknown_handicap = Some(one_line(name)),
        }
    }

    pub(super) fn check_handicap(&self) -> Result<(), Problem> {
        let unknown = self.unknown_handicap.clone().filter(|_| !self.builder.has_diagram());
        unknown.map_or(Ok(()), |name| Err(Problem::Handicap(name)))
    }
}

fn earlier_play(line: &str) -> Option<&str> {
    line.strip_prefix("手数")?.strip_prefix(['＝', '='])
}
