//! A review as comments in the record.

use crate::i18n::Language;
use crate::record::{Record, VARIATION};
use crate::review::Review;

/// Begins each comment that a review adds to a record.
const MARK: &str = "[tachiai] ";
/// How the comments of an earlier review begin.
const OLD_MARKS: [&str; 3] = [MARK, "*解析", "*Engines"];

/// `record`, the game reviewed, with the analysis and the remarks in place of any earlier ones.
pub(super) fn annotate(review: &Review, mut record: Record, language: Language) -> Record {
    record.analysis = (0..review.len()).map(|ply| review.evaluation(ply)).collect();
    let replace = |comments: &mut Vec<String>, remarks: Vec<String>| {
        let is_earlier_review =
            |text: &str| OLD_MARKS.iter().any(|it| text.trim_start().starts_with(it));
        comments.retain(|comment| !is_earlier_review(comment));
        comments.extend(remarks.iter().map(|remark| format!("{MARK}{remark}")));
    };
    replace(
        &mut record.comments,
        [review.overview(language), review.remarks(0, language)].concat(),
    );
    for (ply, turn) in (1..review.len()).zip(&mut record.turns) {
        turn.evaluation.take_if(|evaluation| evaluation.is_review);
        replace(&mut turn.comments, review.remarks(ply, language));
    }
    record
}

/// Whether the text of a record has been through [`annotate`], and gained no variation since.
pub(super) fn has_annotated(text: &str) -> bool {
    text.contains(MARK) && !text.contains(VARIATION)
}
