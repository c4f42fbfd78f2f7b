//! End words such as 投了, and the closing line まで…手で….

use super::diagram::split_side;
use crate::board::Color;
use crate::record::draft::Draft;
use crate::record::ending::Word;
use crate::record::{Cause, Ending};
use crate::rules::{Outcome, Reason};

/// What to look for in an ending, the more exact first.
const WORDS: [(&str, Word); 18] = [
    ("投了", Word::Resigns),
    ("反則勝", Word::WinsByFoul),
    ("反則手にて", Word::WinsByFoul),
    ("反則", Word::LosesByFoul),
    ("切れ負", Word::TimeUp),
    ("時間切", Word::TimeUp),
    ("Time-up", Word::TimeUp),
    ("入玉勝", Word::Declares),
    ("宣言", Word::Declares),
    ("千日手", Word::Sennichite),
    ("持将棋", Word::Impasse),
    ("最大手数", Word::MoveLimit),
    ("引き分け", Word::Draw),
    ("中断", Word::Aborted),
    ("封じ手", Word::Aborted),
    ("不詰", Word::Aborted),
    ("接続切", Word::Aborted),
    ("詰", Word::IsMated),
];

/// What `text`, an end word or closing line, claims.
pub(super) fn read(text: &str, draft: &Draft) -> Ending {
    let to_move = draft.side_to_move();
    let (win, loss) = (Some(Outcome::Win(to_move)), Some(Outcome::Win(!to_move)));
    let named = named_outcome(text);
    let ending = match WORDS.iter().find(|(word, _)| text.contains(word)) {
        Some((_, Word::Sennichite)) if text.contains("連続王手") => {
            Ending::claiming(Cause::Stated(Reason::PerpetualCheck), None, text)
        }
        Some((_, word @ Word::LosesByFoul)) => word.ending(draft.offender(), text),
        Some((_, word)) => word.ending(to_move, text),
        None if text.contains("トライ") => {
            Ending::claiming(Cause::Stated(Reason::Try), loss, text)
        }
        None if text.contains("不戦勝") => Ending::claiming(Cause::Unstated, win, text),
        None if text.contains("不戦敗") => Ending::claiming(Cause::Unstated, loss, text),
        // KI2 has no word for resignation: it only names the winner.
        None if named == loss => Word::Resigns.ending(to_move, text),
        None => Ending::claiming(Cause::Unstated, None, text),
    };
    Ending { outcome: named.or(ending.outcome), ..ending }
}

/// Whether a comment is 81Dojo's stand-in for an end word.
pub(in crate::record) fn is_closing_comment(text: &str) -> bool {
    matches!(text.strip_suffix("にて終局"), Some("反則手" | "時間切れ" | "接続切れ"))
}

/// The result in words such as 先手の勝ち or 後手の反則負け.
pub(super) fn named_outcome(text: &str) -> Option<Outcome> {
    let (side, rest) = text.char_indices().rev().find_map(|(at, _)| split_side(&text[at..]))?;
    let winner = if rest.contains(['負', '敗']) { !side } else { side };
    rest.contains(['勝', '負', '敗']).then_some(Outcome::Win(winner))
}

pub(super) fn spell(word: Word) -> &'static str {
    match word {
        Word::Resigns => "投了",
        Word::IsMated => "詰み",
        Word::TimeUp => "切れ負け",
        Word::Declares => "入玉勝ち",
        Word::LosesByFoul => "反則負け",
        Word::WinsByFoul => "反則勝ち",
        Word::Sennichite => "千日手",
        Word::Impasse | Word::MoveLimit | Word::Draw => "持将棋",
        Word::Aborted => "中断",
    }
}

/// What follows まで…手で.
pub(super) fn summary(ending: &Ending, to_move: Color, sides: [&str; 2]) -> String {
    match (ending.word(to_move), ending.outcome) {
        (word @ (Word::LosesByFoul | Word::WinsByFoul | Word::Declares), _) => {
            format!("{}の{}", sides[to_move], spell(word))
        }
        (_, Some(Outcome::Win(winner))) => format!("{}の勝ち", sides[winner]),
        (word, _) => spell(word).to_owned(),
    }
}
