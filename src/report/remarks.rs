//! A frame's remarks, with lines that the reader can step through.

use serde::Serialize;

use super::frames::Frame;
use crate::i18n::Remark;
use crate::record::{Record, japanese};
use crate::review::{Role, ShownLine};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RemarkView {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineView>,
    /// The frame that it speaks of, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    refers_to: Option<usize>,
}

#[derive(Serialize)]
struct LineView {
    role: Role,
    /// The frame that it starts from.
    ply: usize,
    /// One for each of its moves.
    frames: Vec<Frame>,
}

impl From<Remark> for RemarkView {
    fn from(Remark { text, line, refers_to }: Remark) -> Self {
        Self { text, line: line.map(LineView::from), refers_to }
    }
}

impl From<ShownLine> for LineView {
    fn from(ShownLine { role, ply, start, mut previous, moves }: ShownLine) -> Self {
        let record = Record::new(start, &moves);
        let frames = record.legal_turns().map(|(position, turn)| {
            let name = japanese::name(&position, turn.mv, previous.replace(turn.mv));
            Frame::of_move(name, &position.after(turn.mv), turn, None)
        });
        Self { role, ply, frames: frames.collect() }
    }
}
