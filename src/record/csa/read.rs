//! Reading CSA, versions 1 to 3.

use std::time::Duration;

use super::{end_words, read_kind, read_place, split_sign, start};
use crate::board::{Color, Move};
use crate::record::draft::Draft;
use crate::record::error::Problem;
use crate::record::read::{LineReader, Syntax};
use crate::record::table::{Table, drop_move};
use crate::record::{Cause, Evaluation, Record, header, score};

#[derive(Default)]
pub(in crate::record) struct Reader {
    draft: Draft,
}

/// Whether no other format has a line like this one.
pub(in crate::record) fn recognises(line: &str) -> bool {
    Reader::begins_game(line) || is_move(line) || line == "/" || is_header(line)
}

fn is_header(line: &str) -> bool {
    matches!(line.as_bytes(), [b'$', b'A'..=b'Z', ..]) && line.contains(':')
}

fn is_version(line: &str) -> bool {
    matches!(line.as_bytes(), [b'V', b'1'..=b'9'] | [b'V', b'1'..=b'9', b'.' | b',', ..])
}

fn is_name(line: &str) -> bool {
    matches!(line.as_bytes(), [b'N', b'+' | b'-', ..])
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

impl LineReader for Reader {
    const SYNTAX: Syntax = Syntax::Csa;

    fn is_body(line: &str) -> bool {
        is_move(line) || matches!(line, "+" | "-" | "/") || line.starts_with('%')
    }

    fn begins_game(line: &str) -> bool {
        is_version(line) || is_name(line) || is_position(line)
    }

    fn begins_game_after(_: &str, previous: &str) -> bool {
        previous == "/"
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
        match line.strip_prefix("'* ") {
            Some(text) if !is_first && self.read_evaluation(text).is_some() => Ok(()),
            _ => self.read_statement(line),
        }
    }

    fn finish(self) -> Result<Option<Record>, Problem> {
        self.draft.finish()
    }
}

impl Reader {
    fn read_statement(&mut self, statement: &str) -> Result<(), Problem> {
        let draft = &mut self.draft;
        let mut symbols = statement.chars();
        match (symbols.next(), symbols.as_str()) {
            (None, _) | (Some('/'), "") => {}
            (Some('\''), text) => self.read_comment(text),
            (Some('$'), text) => self.read_header(text),
            (Some('N'), text) if is_name(statement) => {
                let color = if text.starts_with('+') { Color::Black } else { Color::White };
                draft.record.names[color] = text[1..].trim_start().to_owned();
            }
            _ if is_position(statement) && !draft.has_begun() => start::read(draft, statement)?,
            (Some('+'), "") if !draft.has_begun() => draft.set_side_to_move(Color::Black),
            (Some('-'), "") if !draft.has_begun() => draft.set_side_to_move(Color::White),
            _ if is_move(statement) => {
                let (mover, mv) = read_move(draft.table(), statement)?;
                draft.presume_side_to_move(mover);
                draft.play(mover, mv)?;
            }
            (Some('T'), seconds) if seconds.parse::<f64>().is_ok() => {
                let time = seconds.parse().ok().map(Duration::try_from_secs_f64);
                draft.set_time(time.and_then(Result::ok));
            }
            (Some('%'), _) if draft.record.ending.is_none() => {
                draft.record.ending = Some(end_words::read(statement, draft));
            }
            // A version, or a title above the game or a signature below it.
            _ if !draft.has_position() && !draft.has_begun() => {}
            _ if draft.record.ending.is_some() => {}
            _ => return Err(Problem::expected("a move or other CSA statement", statement)),
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str) {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let known = header::IN_CSA.iter().find(|(_, known)| *known == key);
        let key = known.map_or(key, |(key, _)| key);
        self.draft.header(key, value.trim_start());
    }

    fn read_comment(&mut self, text: &str) {
        if text.strip_prefix("**").is_some_and(|text| self.read_evaluation(text).is_some()) {
            // It is kept as an evaluation.
        } else if let Some(text) = text.strip_prefix('*') {
            self.draft.comment(text);
        } else if let Some(text) = text.strip_prefix('$') {
            self.read_header(text);
        } else if let Some(text) = text.strip_prefix("summary:") {
            self.read_summary(text);
        } else {
            self.draft.remark(text);
        }
    }

    fn read_summary(&mut self, text: &str) {
        let summary =
            end_words::read_summary(text, &self.draft.record.names, self.draft.side_to_move());
        match &mut self.draft.record.ending {
            Some(ending) => {
                ending.amend(&summary.text, summary.outcome);
                if summary.cause != Cause::Unstated {
                    ending.cause = summary.cause;
                }
            }
            ending => *ending = Some(summary),
        }
    }

    /// Reads `-85 +7776FU -3334FU #1234`. Some engines give the line in USI, or begin it with the
    /// move played.
    fn read_evaluation(&mut self, text: &str) -> Option<()> {
        let mut words = text.split_whitespace().peekable();
        let score = score::from_number(words.next()?.parse().ok()?);
        let nodes = text.rsplit_once('#').and_then(|(_, nodes)| nodes.parse().ok());
        let mut table = self.draft.table().clone();
        let played = self.draft.record.turns.last().map(|turn| turn.mv);
        let just_moved = super::SIGNS[!table.setup.side_to_move];
        words.next_if(|word| word.starts_with(just_moved) || word.parse().ok() == played);
        let play = |word: &str| {
            let mv = read_move(&table, word).map(|(_, mv)| mv).or_else(|_| word.parse()).ok()?;
            table.play(table.setup.side_to_move, mv);
            Some(mv)
        };
        let line = words.map_while(play).collect();
        let evaluation = Evaluation { nodes, pv: line, ..Evaluation::new(score) };
        if self.draft.record.ending.is_none() {
            self.draft.last_turn()?.evaluation.get_or_insert(evaluation);
        }
        Some(())
    }
}

/// Reads a move such as `+7776FU`, which names the piece as it lands.
fn read_move(table: &Table, text: &str) -> Result<(Color, Move), Problem> {
    let fields = || {
        let (mover, rest) = split_sign(text)?;
        let bytes = rest.as_bytes();
        Some((
            mover,
            read_place(bytes.get(..2)?)?,
            read_place(bytes.get(2..4)?)??,
            read_kind(&bytes[4..])?,
        ))
    };
    let (mover, from, to, landed) =
        fields().ok_or_else(|| Problem::expected("a move such as +7776FU", text))?;
    let Some(from) = from else { return Ok((mover, drop_move(landed, to)?)) };
    let promotes = landed.is_promoted() && table.kind_on(from, mover) == Some(landed.unpromoted());
    let named = if promotes { landed.unpromoted() } else { landed };
    Ok((mover, table.board_move(mover, named, Move::new(from, to, promotes))?))
}
