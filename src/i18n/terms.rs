//! What results, reasons and fouls are called in a sentence.

use super::Locale;
use crate::board::Foul;
use crate::record::Cause;
use crate::rules::{Outcome, Reason};

const FOUL_IN_JAPANESE: &str = "反則";

impl Locale {
    /// As in "Black wins by checkmate".
    pub(super) fn ending(self, outcome: Option<Outcome>, cause: Cause) -> String {
        let result = self.outcome(outcome, cause);
        match cause_names(cause) {
            Some((by, because)) => tr!(self, "{result} by {by}", "{because}により{result}"),
            None => result,
        }
    }

    pub(super) fn foul(self, foul: Foul) -> String {
        let name = foul_in_japanese(foul);
        tr!(self, "The foul: {foul}.", "反則の種類：{name}。")
    }

    fn outcome(self, outcome: Option<Outcome>, cause: Cause) -> String {
        match outcome {
            Some(Outcome::Win(color)) => {
                let winner = self.side(color);
                tr!(self, "{winner} wins", "{winner}の勝ち")
            }
            Some(Outcome::Draw) => tr!(self, "Draw", "引き分け"),
            Some(Outcome::Ongoing) if cause == Cause::Stated(Reason::Aborted) => {
                let name = reason_in_japanese(Reason::Aborted);
                tr!(self, "Broken off", "{name}")
            }
            Some(Outcome::Ongoing) => tr!(self, "Unfinished", "未終局"),
            None => tr!(self, "Ended", "終局"),
        }
    }
}

/// In English and Japanese.
fn cause_names(cause: Cause) -> Option<(&'static str, &'static str)> {
    let reason = match cause {
        Cause::Stated(reason) => reason,
        Cause::Foul => return Some(("the opponent's foul", FOUL_IN_JAPANESE)),
        Cause::Disconnection => return Some(("the opponent's disconnection", "接続切れ")),
        Cause::Unstated => return None,
    };
    let english = match reason {
        Reason::Checkmate => "checkmate",
        Reason::NoLegalMoves => "leaving no legal move",
        Reason::Resignation => "resignation",
        Reason::Sennichite => "repetition (sennichite)",
        Reason::PerpetualCheck => "the opponent's perpetual check",
        Reason::Declaration => "declaration",
        Reason::FailedDeclaration => "the opponent's failed declaration",
        Reason::Impasse => "impasse (jishōgi)",
        Reason::Try => "the try rule",
        Reason::MoveLimit => "the move limit",
        Reason::IllegalMove(_) => "the opponent's illegal move",
        Reason::TimeLoss => "the opponent's loss on time",
        Reason::EngineFailure => "the opponent's engine failure",
        Reason::Adjudication => "adjudication",
        Reason::Aborted => return None,
    };
    Some((english, reason_in_japanese(reason)))
}

pub(super) fn reason_in_japanese(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "詰み",
        Reason::NoLegalMoves => "合法手なし",
        Reason::Resignation => "投了",
        Reason::Sennichite => "千日手",
        Reason::PerpetualCheck => "連続王手の千日手",
        Reason::Declaration => "入玉宣言",
        Reason::FailedDeclaration => "入玉宣言の不成立",
        Reason::Impasse => "持将棋",
        Reason::Try => "トライルール",
        Reason::MoveLimit => "手数制限",
        Reason::IllegalMove(_) => FOUL_IN_JAPANESE,
        Reason::TimeLoss => "時間切れ",
        Reason::EngineFailure => "エンジンの異常",
        Reason::Adjudication => "評価値での判定",
        Reason::Aborted => "中断",
    }
}

pub(super) fn foul_in_japanese(foul: Foul) -> &'static str {
    match foul {
        Foul::Nifu => "二歩",
        Foul::Uchifuzume => "打ち歩詰め",
        Foul::DeadPiece => "行き所のない駒",
        Foul::KingLeftInCheck => "王手放置",
        Foul::BadPromotion => "成れない駒の成り",
        Foul::ImpossibleMove => "駒の動きに合わない指し手",
        Foul::OutOfTurn => "手番違い",
    }
}
