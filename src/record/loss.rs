//! What a format cannot hold of a record.

use std::time::Duration;

use super::model::Line;
use super::{Evaluation, Format, Record, Turn, one_line, score};

/// A part of a record that writing it would leave out, in whole or in part. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Loss {
    /// The moves of the main line from an illegal one on.
    #[strum(to_string = "the moves from an illegal one on")]
    IllegalMoves,
    /// How the game ended.
    #[strum(to_string = "the exact ending")]
    Ending,
    /// Variations, or moves of them.
    Variations,
    /// The players' names.
    Names,
    /// Headers.
    Headers,
    /// The stated rules.
    #[strum(to_string = "the stated rules")]
    Rules,
    /// Comments.
    Comments,
    /// KIF's bookmarks (shiori).
    Bookmarks,
    /// The times of moves.
    Times,
    /// Only the fractions of those times.
    #[strum(to_string = "fractions of a second")]
    Fractions,
    /// Evaluations.
    Evaluations,
    /// Only what goes with their scores, such as the depth or the length of a mate.
    #[strum(to_string = "details of evaluations")]
    SearchDetails,
}

impl Record {
    /// What would be missing if the record were written in `format` and read back.
    ///
    /// ```
    /// use tachiai::record::{Format, Loss, Record};
    ///
    /// let record: Record = "▲７六歩 △３四歩\n変化：2手\n△８四歩".parse()?;
    /// assert_eq!(record.losses(Format::Kif), []);
    /// assert_eq!(record.losses(Format::Csa), [Loss::Variations]);
    /// # Ok::<(), tachiai::record::ReadError>(())
    /// ```
    pub fn losses(&self, format: Format) -> Vec<Loss> {
        let bytes = self.to_bytes(format);
        let entry = super::read(&bytes[..]).ok().and_then(|mut entries| entries.next()?.ok());
        let copy = entry.map_or_else(|| Self::new(self.start.clone(), &[]), |entry| entry.record);
        let pair = Pair::new(self, &copy);
        let all = <Loss as strum::VariantArray>::VARIANTS.iter().copied();
        all.filter(|&loss| pair.has(loss)).collect()
    }
}

/// A record and what was read back.
struct Pair<'a> {
    records: [&'a Record; 2],
    /// The lines that both have: all of them, or else the main line.
    lines: Vec<[Line<'a>; 2]>,
    has_all_variations: bool,
}

impl<'a> Pair<'a> {
    fn new(original: &'a Record, copy: &'a Record) -> Self {
        let [ours, theirs] = [original, copy].map(|record| record.main_line().with_variations());
        let lengths = |lines: &[Line]| Vec::from_iter(lines[1..].iter().map(|it| it.turns.len()));
        let has_all_variations = lengths(&ours) == lengths(&theirs);
        let shared = if has_all_variations { ours.len() } else { 1 };
        let lines = ours.into_iter().zip(theirs).take(shared).map(Into::into).collect();
        Self { records: [original, copy], lines, has_all_variations }
    }

    fn has(&self, loss: Loss) -> bool {
        let seconds = |turn: &Turn| turn.time.unwrap_or_default().as_secs();
        let score = |turn: &Turn| turn.evaluation.as_ref().map(|it| score::to_number(it.score));
        match loss {
            Loss::IllegalMoves => self.differ(|record| record.turns.len()),
            Loss::Ending => self.lines.iter().any(|&lines| differ(lines, claim)),
            Loss::Variations => !self.has_all_variations,
            Loss::Names => self.differ(|record| record.names.each_ref().map(|it| tidy(it))),
            Loss::Headers => self.differ(|record| count(record.headers.iter().map(|it| &it.1))),
            Loss::Rules => self.differ(|record| record.rules),
            Loss::Comments => {
                self.has_fewer(|it| &it.comments, |it| &it.comments, |it| &it.comments)
            }
            Loss::Bookmarks => {
                self.has_fewer(|it| &it.bookmarks, |it| &it.bookmarks, |it| &it.bookmarks)
            }
            Loss::Times => self.turns_differ(seconds),
            Loss::Fractions => {
                !self.has(Loss::Times) && self.turns_differ(|turn| turn.time.unwrap_or_default())
            }
            Loss::Evaluations => self.turns_differ(score),
            Loss::SearchDetails => {
                !self.has(Loss::Evaluations)
                    && self.turns_differ(|it| it.evaluation.as_ref().map(details))
            }
        }
    }

    fn differ<T: PartialEq>(&self, part: impl Fn(&Record) -> T) -> bool {
        differ(self.records, part)
    }

    fn turns_differ<T: PartialEq>(&self, part: impl Fn(&Turn) -> T) -> bool {
        let mut turns =
            self.lines.iter().flat_map(|[ours, theirs]| ours.turns.iter().zip(theirs.turns));
        turns.any(|(ours, theirs)| part(ours) != part(theirs))
    }

    /// Whether the copy has fewer of the lines of text that the start, moves and endings carry.
    fn has_fewer(
        &self,
        of_start: fn(&Record) -> &Vec<String>,
        of_turn: fn(&Turn) -> &Vec<String>,
        of_ending: fn(&super::Ending) -> &Vec<String>,
    ) -> bool {
        let [ours, theirs] = [0, 1].map(|index| {
            let lines = self.lines.iter().map(|lines| lines[index]);
            let on_turns = lines.clone().flat_map(|line| line.turns).flat_map(of_turn);
            let on_endings = lines.filter_map(|line| line.ending).flat_map(of_ending);
            count(of_start(self.records[index]).iter().chain(on_turns).chain(on_endings))
        });
        theirs < ours
    }
}

fn differ<S, T: PartialEq>(pair: [S; 2], part: impl Fn(S) -> T) -> bool {
    let [ours, theirs] = pair.map(part);
    ours != theirs
}

fn claim(line: Line) -> Option<impl PartialEq + use<>> {
    line.ending.map(|ending| (ending.cause, ending.outcome, ending.miscount))
}

/// KIF gives a search's time in tenths of a second.
fn details(evaluation: &Evaluation) -> Evaluation {
    let time = evaluation.time.map(|time| time.as_secs()).filter(|&seconds| seconds > 0);
    Evaluation { time: time.map(Duration::from_secs), ..evaluation.clone() }
}

fn tidy(text: &str) -> String {
    one_line(text).trim().to_owned()
}

fn count<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.filter(|text| !text.trim().is_empty()).count()
}
