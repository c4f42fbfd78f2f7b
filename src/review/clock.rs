//! Which moves were made short of time, by a record's time limit and the times of its moves.

use crate::record::{Record, header};

/// Time is short with less than a sixth of it left, and in a long game with less than five minutes.
const SHORT_DIVISOR: u64 = 6;
const SHORT_SECONDS: u64 = 300;

const BYOYOMI: &str = "秒読み";
/// The header of CSA V3.
const CSA_TIME: &str = "TIME";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case", tag = "kind", content = "seconds")]
pub(crate) enum TimeTrouble {
    /// The move was made with so many seconds left.
    Left(u64),
    /// The main time was used up.
    Byoyomi,
}

/// In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TimeControl {
    pub(super) main: u64,
    pub(super) byoyomi: u64,
    pub(super) increment: u64,
}

/// An entry for each move, up to the first that has no time.
pub(super) fn time_troubles(record: &Record) -> Vec<Option<TimeTrouble>> {
    let Some(control) = TimeControl::of(record) else { return Vec::new() };
    let mut clocks = [control.main; 2];
    let troubles = record.turns.iter().map_while(|turn| {
        let (spent, clock) = (turn.time?.as_secs(), &mut clocks[turn.mover]);
        *clock = clock.saturating_add(control.increment).saturating_sub(spent);
        Some(control.trouble(*clock, spent))
    });
    troubles.collect()
}

impl TimeControl {
    fn of(record: &Record) -> Option<Self> {
        let value = |key| record.headers.iter().find(|it| it.0 == key).map(|it| it.1.as_str());
        let mut control = Self::parse(value(header::TIME_LIMIT).or(value(CSA_TIME))?)?;
        if let Some(byoyomi) = value(BYOYOMI).and_then(|text| amounts(text).into_iter().next()) {
            control.byoyomi = byoyomi.0.saturating_mul(unit(&byoyomi.1).unwrap_or(1));
        }
        Some(control)
    }

    /// Reads `10分+30秒`, `各４時間30分`, `5分+5秒加算`, and CSA's `00:25+10` and `600+0+10`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let amounts = amounts(text);
        let words = Vec::from_iter(amounts.iter().map(|(count, rest)| (*count, rest.as_str())));
        match words[..] {
            [(hours, ":"), (minutes, "+"), (byoyomi, "")] => {
                Some(Self { main: 3600 * hours + 60 * minutes, byoyomi, increment: 0 })
            }
            [(main, "+"), (byoyomi, "+"), (increment, "")] => {
                Some(Self { main, byoyomi, increment })
            }
            _ => Self::in_words(text, &words),
        }
    }

    fn in_words(text: &str, words: &[(u64, &str)]) -> Option<Self> {
        let seconds = words.iter().map_while(|&(count, rest)| Some((count * unit(rest)?, rest)));
        let mut seconds = Vec::from_iter(seconds);
        let is_per_move = seconds.last()?.1.starts_with('秒') || text.contains("分将棋");
        let per_move = seconds.pop_if(|_| is_per_move).map_or(0, |it| it.0);
        let main = seconds.iter().map(|it| it.0).sum();
        Some(if ["加算", "追加", "フィッシャー"].iter().any(|word| text.contains(word)) {
            Self { main, byoyomi: 0, increment: per_move }
        } else {
            Self { main, byoyomi: per_move, increment: 0 }
        })
    }

    fn trouble(self, left: u64, spent: u64) -> Option<TimeTrouble> {
        match self {
            // With no main time, only a move at the end of the count stands out.
            Self { main: 0, byoyomi: 1.., .. } => {
                (spent.saturating_mul(5) >= 4 * self.byoyomi).then_some(TimeTrouble::Byoyomi)
            }
            Self { byoyomi: 1.., .. } => (left == 0).then_some(TimeTrouble::Byoyomi),
            Self { main, .. } => (left < (main / SHORT_DIVISOR).min(SHORT_SECONDS))
                .then_some(TimeTrouble::Left(left)),
        }
    }
}

/// Each number in `text`, with what follows it up to the next.
fn amounts(text: &str) -> Vec<(u64, String)> {
    let mut amounts: Vec<(u64, String)> = Vec::new();
    for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
        let wide = ('０'..='９').position(|it| it == symbol).map(|digit| digit as u64);
        match (symbol.to_digit(10).map(u64::from).or(wide), amounts.last_mut()) {
            (Some(digit), Some((count, rest))) if rest.is_empty() => {
                *count = (*count * 10 + digit).min(u32::MAX.into());
            }
            (Some(digit), _) => amounts.push((digit, String::new())),
            (None, Some((_, rest))) => rest.push(symbol),
            (None, None) => {}
        }
    }
    amounts
}

/// The seconds in the unit that `text` begins with.
fn unit(text: &str) -> Option<u64> {
    let mut units = [("時間", 3600), ("分", 60), ("秒", 1)].into_iter();
    units.find(|(name, _)| text.starts_with(name)).map(|(_, seconds)| seconds)
}
