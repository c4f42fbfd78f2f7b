//! Reading CSA, versions 1 to 3.

use std::time::Duration;

use super::{SIGNS, end_words, moves, split_sign, start};
use crate::board::Color;
use crate::record::builder::RecordBuilder;
use crate::record::error::{Problem, ReadError};
use crate::record::evaluation::EvaluationComment;
use crate::record::lines::NumberedLine;
use crate::record::read::{GameReader, Syntax, begins_usi};
use crate::record::stray_moves::holds_moves;
use crate::record::{Cause, Entry, header, kif, one_line};

#[derive(Default)]
pub(in crate::record) struct Reader {
    builder: RecordBuilder,
    /// Whether each side's name has a line of its own.
    has_name: [bool; 2],
}

/// Whether no other format has a line like this one.
pub(in crate::record) fn recognises(line: &str) -> bool {
    Reader::begins_game(line) || is_move(line) || line == "/" || is_header(line)
}

/// Where the first line of another file is glued to `line`, the last of a game.
pub(in crate::record) fn find_next_file(line: &str) -> Option<usize> {
    let line =
        Some(line).filter(|it| matches!(it.as_bytes(), [b'%', ..] | [b'T', b'0'..=b'9', ..]))?;
    let end = line.find('\'').unwrap_or(line.len()).min("%+ILLEGAL_ACTION".len());
    (1..=end).find(|&at| line.get(at..).is_some_and(Reader::begins_game))
}

fn is_header(line: &str) -> bool {
    matches!(line.as_bytes(), [b'$', b'A'..=b'Z', ..]) && line.contains(':')
}

fn is_version(line: &str) -> bool {
    matches!(line.as_bytes(), [b'V', b'1'..=b'9'] | [b'V', b'1'..=b'9', b'.' | b',', ..])
}

fn is_name(line: &str) -> bool {
    split_name(line).is_some()
}

fn is_position(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'P', b'I']
            | [b'P', b'I', b'1'..=b'9' | b',', ..]
            | [b'P', b'+' | b'-', ..]
            | [b'P', b'1'..=b'9', b' ' | b'*' | b'+' | b'-', ..]
    )
}

fn is_move(line: &str) -> bool {
    matches!(line.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..])
}

impl GameReader for Reader {
    const SYNTAX: Syntax = Syntax::Csa;

    fn is_body(line: &str) -> bool {
        is_move(line) || matches!(line, "+" | "-" | "/") || line.starts_with('%')
    }

    fn begins_game(line: &str) -> bool {
        line.starts_with("'CSA ") || is_version(line) || is_name(line) || is_position(line)
    }

    fn begins_game_after(_: &str, previous: &str) -> bool {
        previous == "/"
    }

    fn interrupts_header(line: &str, _: &str) -> bool {
        begins_usi(line) || kif::Reader::is_body(line)
    }

    fn read(lines: &[NumberedLine]) -> Result<Option<Entry>, ReadError> {
        let has_name =
            |color| lines.iter().any(|(_, line)| split_name(line).is_some_and(|it| it.0 == color));
        let mut reader = Self { has_name: Color::ALL.map(has_name), ..Self::default() };
        for (index, &(number, line)) in lines.iter().enumerate() {
            reader.builder.line = number;
            let next = lines.get(index + 1).map_or("", |&(_, next)| next);
            let (line, glued) =
                line.split_at(reader.find_glued_move(line, next).unwrap_or(line.len()));
            let read = reader.read_line(line).and_then(|()| reader.read_line(glued));
            read.map_err(|problem| problem.at(number))?;
        }
        reader.builder.finish(lines, Self::SYNTAX)
    }
}

impl Reader {
    /// Where a move begins that has lost the line end between it and a comment. A comment may
    /// quote a move, so the `next` line must show that one is missing.
    fn find_glued_move(&mut self, line: &str, next: &str) -> Option<usize> {
        let tree = &mut self.builder.tree;
        let (text, time) =
            line.rsplit_once(",T").map_or((line, None), |(text, time)| (text, Some(time)));
        let at = text.len().checked_sub(moves::LENGTH).filter(|_| line.starts_with('\''))?;
        let (comment, mv) = text.split_at_checked(at).filter(|(comment, _)| comment.len() > 1)?;
        let (mover, _) = moves::read(&tree.position, mv).ok()?;
        let is_pv = comment.starts_with("'*") && comment.ends_with(' ');
        let has_spare_time = (time.is_some() || read_seconds(next).is_some())
            && tree.last_time().is_none_or(|time| time.is_some());
        let is_answered = is_move(next) && next.starts_with(SIGNS[!mover]);
        let could_move = mover == tree.side_to_move() && !tree.has_ended() && !is_pv;
        (could_move && (has_spare_time || is_answered)).then_some(at)
    }

    fn read_line(&mut self, mut line: &str) -> Result<(), Problem> {
        let mut is_first = true;
        // Commas part statements, except in those that hold free text.
        while !line.starts_with(['\'', '$']) && !is_name(line) {
            let Some((statement, rest)) = line.split_once(',') else { break };
            self.read_statement(statement.trim_end())?;
            (line, is_first) = (rest.trim_start(), false);
        }
        // After a move on the same line, one star is enough for an evaluation.
        match line.strip_prefix('\'').filter(|text| !is_first && text.starts_with("* ")) {
            Some(text) if EvaluationComment::parse(text).is_some() => {
                self.builder.tree.comment(text)
            }
            _ => self.read_statement(line)?,
        }
        Ok(())
    }

    fn read_statement(&mut self, statement: &str) -> Result<(), Problem> {
        let builder = &mut self.builder;
        let (has_begun, mut symbols) = (builder.tree.has_begun(), statement.chars());
        match (symbols.next(), symbols.as_str()) {
            (None, _) | (Some('/'), "") => {}
            (Some('\''), text) => self.read_comment(text),
            (Some('$'), text) => self.read_header(text),
            _ if is_name(statement) => self.read_names(statement),
            _ if is_position(statement) && !has_begun => start::read(builder, statement)?,
            (Some('+'), "") if !has_begun => builder.set_side_to_move(Color::Black),
            (Some('-'), "") if !has_begun => builder.set_side_to_move(Color::White),
            _ if is_move(statement) => {
                let (mover, mv) = moves::read(&builder.tree.position, statement)?;
                builder.presume_side_to_move(mover);
                builder.play(mover, mv)?;
            }
            _ if read_seconds(statement).is_some() => self.read_time(statement)?,
            (Some('%'), _) if !builder.tree.has_ended() => {
                *builder.tree.ending() = Some(end_words::read(statement, &builder.tree));
            }
            _ => self.read_other_text(statement)?,
        }
        Ok(())
    }

    /// Passes over a version, a title above the game or a signature below it.
    fn read_other_text(&mut self, text: &str) -> Result<(), Problem> {
        let builder = &mut self.builder;
        let is_above = !builder.has_position() && !builder.tree.has_begun();
        match (is_above, builder.tree.has_ended(), holds_moves(text)) {
            (true, _, true) => return Err(Problem::MovesInText(one_line(text))),
            (_, true, true) => builder.warn(Problem::MovesAfterEnd(one_line(text))),
            // The server's summary of a game states its rules with no mark.
            (true, _, false) => builder.program_comment(text),
            (_, true, false) => {}
            _ => return Err(Problem::expected("a move or other CSA statement", text)),
        }
        Ok(())
    }

    /// A time with no move to belong to shows that one was lost.
    fn read_time(&mut self, statement: &str) -> Result<(), Problem> {
        let has_ended = self.builder.tree.has_ended();
        let stray = || Problem::StrayTime(one_line(statement));
        let slot = self.builder.tree.last_time().ok_or_else(stray)?;
        if slot.is_some() && !has_ended {
            self.builder.warn(stray());
        } else {
            *slot = read_seconds(statement).and_then(|it| Duration::try_from_secs_f64(it).ok());
        }
        Ok(())
    }

    /// Reads `N+name`, or both names on one line.
    fn read_names(&mut self, statement: &str) {
        let Some((color, text)) = split_name(statement) else { return };
        let is_gap = |symbol: char| symbol.is_whitespace() || ",/".contains(symbol);
        let both = text.split_once(&format!("N{}", SIGNS[!color]));
        let names = &mut self.builder.record.names;
        match both.filter(|(ours, _)| ours.ends_with(is_gap) && !self.has_name[!color]) {
            Some((ours, theirs)) => {
                (names[color], names[!color]) =
                    (ours.trim_end_matches(is_gap).into(), theirs.trim_start().into());
            }
            None => names[color] = text.to_owned(),
        }
    }

    fn read_header(&mut self, text: &str) {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let known = header::IN_CSA.iter().find(|(_, known)| *known == key);
        self.builder.header(known.map_or(key, |(key, _)| key), value.trim_start());
    }

    fn read_comment(&mut self, text: &str) {
        if let Some(text) = text.strip_prefix('*') {
            self.builder.tree.comment(text);
        } else if let Some(text) = text.strip_prefix('$') {
            self.read_header(text);
        } else if let Some(text) = text.strip_prefix("summary:") {
            self.read_summary(text);
        } else {
            self.builder.program_comment(text);
        }
    }

    fn read_summary(&mut self, text: &str) {
        let RecordBuilder { record, tree, .. } = &mut self.builder;
        let summary = end_words::read_summary(text, &record.names, tree.side_to_move());
        match tree.ending() {
            Some(ending) => {
                ending.amend(&summary.text, summary.outcome);
                if summary.cause != Cause::Unstated {
                    ending.cause = summary.cause;
                }
            }
            ending => *ending = Some(summary),
        }
    }
}

fn split_name(line: &str) -> Option<(Color, &str)> {
    split_sign(line.strip_prefix('N')?).map(|(color, name)| (color, name.trim_start()))
}

/// Reads `T12`, which may have more statements after it.
fn read_seconds(line: &str) -> Option<f64> {
    line.strip_prefix('T')?.split(',').next()?.trim_end().parse().ok()
}
