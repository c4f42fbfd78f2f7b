//! Short labels in each language.

use std::time::Duration;

use super::Language;
use crate::board::{Color, Foul, Position};
use crate::judge::{foul_in_japanese, reason_in_japanese};
use crate::record::header;
use crate::rules::{Outcome, Reason};

/// The language of a game's page, and what its players are called.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub(super) language: Language,
    pub(super) sides: [&'static str; 2],
}

impl Words {
    pub(super) fn new(language: Language, start: &Position) -> Self {
        Self { language, sides: language.sides(start) }
    }

    pub(super) fn side(self, color: Color) -> &'static str {
        self.sides[color]
    }

    pub(super) fn outcome(self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(color) => self.language.wins(self.side(color)),
            Outcome::Draw => self.language.pick("Draw", "引き分け").to_owned(),
            Outcome::Ongoing => self.language.pick("No result", "勝敗なし").to_owned(),
        }
    }
}

impl Language {
    pub(super) fn wins(self, player: &str) -> String {
        format!("{player}{}", self.pick(" wins", "の勝ち"))
    }

    pub(super) fn reason(self, reason: Reason) -> String {
        if let Reason::IllegalMove(foul) = reason {
            return self.foul(foul);
        }
        let mut english = reason.in_words();
        english[..1].make_ascii_uppercase();
        self.pick(english, reason_in_japanese(reason).to_owned())
    }

    pub(super) fn foul(self, foul: Foul) -> String {
        let english = match foul {
            Foul::Nifu => "two pawns (nifu)",
            Foul::Uchifuzume => "pawn-drop mate",
            Foul::DeadPiece => "dead piece",
            Foul::KingLeftInCheck => "king left in check",
            Foul::BadPromotion => "bad promotion",
            Foul::ImpossibleMove => "impossible move",
            Foul::OutOfTurn => "out of turn",
        };
        self.pick(format!("Foul: {english}"), format!("反則：{}", foul_in_japanese(foul)))
    }

    /// A record's header key, which is Japanese.
    pub(super) fn header(self, key: &str) -> &str {
        let english = match key {
            header::EVENT => "Event",
            header::SITE => "Site",
            header::START_TIME => "Started",
            header::END_TIME => "Ended",
            header::TIME_LIMIT => "Time limit",
            header::OPENING => "Opening",
            _ => key,
        };
        self.pick(english, key)
    }

    pub(super) fn moves(self, count: usize) -> String {
        format!("{count}{}", self.pick(if count == 1 { " move" } else { " moves" }, "手"))
    }
}

/// A move's time, as finely as it was measured: `12 ms`, `1.5 s`, `0:07`, `1:02:03`.
pub(super) fn duration(time: Duration) -> String {
    let (seconds, millis) = (time.as_secs(), time.subsec_millis());
    match seconds {
        0 if !time.is_zero() => format!("{millis} ms"),
        ..60 if millis > 0 => format!("{seconds}.{} s", millis / 100),
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// `number` with its sign, to `decimals` places.
pub(super) fn signed(number: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs()).replace("inf", "∞");
    if number.is_nan() {
        "?".to_owned()
    } else if size.parse() == Ok(0.0) {
        size
    } else {
        format!("{}{size}", if number < 0.0 { '−' } else { '+' })
    }
}
