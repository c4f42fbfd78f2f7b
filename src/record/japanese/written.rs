//! Reading a move in Japanese notation.

use super::approach::{narrow, reaching};
use super::symbols::{take_any, take_mark, take_piece, take_square};
use crate::board::{Color, Kind, Move, Piece, Position, Square};
use crate::record::error::Problem;
use crate::record::table::{Table, drop_move};

/// A move as KIF or KI2 spells it, before the board has been consulted.
pub(in crate::record) struct Written<'a> {
    pub(in crate::record) mover: Option<Color>,
    pub(in crate::record) from: Option<Square>,
    /// `None` for 同, the square of the move before.
    pub(in crate::record) to: Option<Square>,
    pub(in crate::record) kind: Kind,
    signs: &'a str,
    drops: bool,
    promotes: bool,
}

impl<'a> Written<'a> {
    /// Takes a move off the front of `text`, which stays as it is if none is there.
    pub(in crate::record) fn take(text: &mut &'a str) -> Option<Self> {
        let rest = &mut text.trim_start();
        let mover = take_mark(rest);
        *rest = rest.trim_start();
        let to = take_square(rest);
        if !take_any(rest, &["同", "仝"]) && to.is_none() {
            return None;
        }
        *rest = rest.trim_start();
        let kind = take_piece(rest)?;
        let after_signs = rest.trim_start_matches(['左', '右', '直', '上', '寄', '引', '行', '入']);
        let signs = std::mem::replace(rest, after_signs).strip_suffix(after_signs)?;
        let drops = take_any(rest, &["打"]);
        let promotes = !take_any(rest, &["不成", "生"]) && take_any(rest, &["成"]);
        let from = take_origin(rest);
        // A bracket with no time in it is a damaged origin.
        if rest.starts_with(['(', '（']) && !rest.contains(':') {
            return None;
        }
        *text = rest;
        Some(Self { mover, from, to, kind, signs, drops, promotes })
    }

    /// The move that is meant, which need not be legal.
    pub(in crate::record) fn resolve(&self, table: &Table, mover: Color) -> Result<Move, Problem> {
        let to = self.to.or(table.last_square).ok_or(Problem::NoPreviousMove)?;
        let move_from = |from| Move::new(from, to, self.promotes);
        if self.drops {
            return drop_move(self.kind, to);
        }
        if let Some(from) = self.from {
            return table.board_move(mover, self.kind, move_from(from));
        }
        let mut origins = reaching(&table.setup.board, Piece::new(mover, self.kind), to);
        let is_plain = self.signs.is_empty() && !self.promotes && !self.kind.is_promoted();
        let could_drop = is_plain && table.setup.hands[mover].has(self.kind);
        narrow(&mut origins, self.signs, mover, to);
        // Some programs leave pinned pieces out of account when they choose the signs.
        if origins.len() + usize::from(could_drop) > 1
            && let Ok(position) = Position::try_from(&table.setup)
        {
            let is_legal = |mv| position.try_play(mv).is_ok();
            let legal: Vec<_> =
                origins.iter().copied().filter(|&at| is_legal(move_from(at))).collect();
            if !legal.is_empty() || could_drop && is_legal(Move::drop(self.kind, to)) {
                origins = legal;
            }
        }
        match origins[..] {
            [from] => Ok(move_from(from)),
            [] if could_drop => drop_move(self.kind, to),
            [] => Err(Problem::NoPiece(self.kind, to)),
            _ => Err(Problem::Ambiguous(self.kind, to)),
        }
    }
}

/// Takes a square in brackets, such as `(77)`, off the front of `text`.
fn take_origin(text: &mut &str) -> Option<Square> {
    let rest = &mut text.trim_start().strip_prefix(['(', '（'])?;
    let from = take_square(rest)?;
    *text = rest.strip_prefix([')', '）'])?;
    Some(from)
}
