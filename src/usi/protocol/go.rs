//! The limits that come with `go`.

use std::fmt;

use super::words::{Words, field, list};
use crate::board::{Color, Move};

/// Ten years: longer than any game, and far too short to overflow a sum of times.
const LONGEST_MS: f64 = 10.0 * 365.0 * 24.0 * 3600.0 * 1000.0;

/// A `go` command. It always parses, because every `go` must be answered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub(crate) ponder: bool,
    pub(crate) times: Times,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) infinite: bool,
    /// Present if this is a mate problem, which is answered with `checkmate`.
    pub(crate) mate: Option<MateTime>,
    pub(crate) search_moves: Vec<Move>,
    /// The words that made no sense.
    pub(crate) unread: Vec<String>,
}

/// How long `go mate` may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MateTime {
    Milliseconds(i64),
    Infinite,
}

/// The clock fields, in milliseconds. They are signed because ShogiHome sends negative times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Times {
    /// `btime` and `wtime`, indexed by colour. They exclude this move's increment.
    pub(crate) main: [Option<i64>; 2],
    pub(crate) byoyomi: Option<i64>,
    /// `binc` and `winc`, indexed by colour.
    pub(crate) increment: [Option<i64>; 2],
    pub(crate) moves_to_go: Option<i64>,
    pub(crate) move_time: Option<i64>,
}

impl Times {
    /// Each field beside its name, in the order of writing.
    fn fields(&mut self) -> [(&'static str, &mut Option<i64>); 7] {
        let [black_main, white_main] = &mut self.main;
        let [black_increment, white_increment] = &mut self.increment;
        [
            ("btime", black_main),
            ("wtime", white_main),
            ("byoyomi", &mut self.byoyomi),
            ("binc", black_increment),
            ("winc", white_increment),
            ("movestogo", &mut self.moves_to_go),
            ("movetime", &mut self.move_time),
        ]
    }

    /// Whether any field limits the time of `color`.
    pub(crate) fn limit(&self, color: Color) -> bool {
        self.main[color].or(self.byoyomi).or(self.increment[color]).or(self.move_time).is_some()
    }

    pub(super) fn append_to(mut self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields().into_iter().try_for_each(|(name, value)| field(f, name, *value))
    }
}

impl Go {
    pub(super) fn read(mut words: Words) -> Self {
        let mut go = Self::default();
        while let Some(word) = words.next() {
            if go.read_field(word, &mut words).is_none() {
                go.unread.push(word.to_owned());
            }
        }
        go
    }

    fn read_field(&mut self, name: &str, words: &mut Words) -> Option<()> {
        match name {
            "ponder" => self.ponder = true,
            "infinite" => self.infinite = true,
            "depth" => self.depth = Some(words.read(number)? as u32),
            "nodes" => self.nodes = Some(words.read(number)? as u64),
            "searchmoves" => self.search_moves = words.moves(),
            "mate" => {
                words.accept("infinite");
                self.mate =
                    Some(words.read(time).map_or(MateTime::Infinite, MateTime::Milliseconds));
            }
            _ => {
                let (_, value) = self.times.fields().into_iter().find(|field| field.0 == name)?;
                *value = Some(words.read(time)?);
            }
        }
        Some(())
    }
}

/// Numbers come signed and even fractional; casting one to a count saturates.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn time(word: &str) -> Option<i64> {
    number(word).map(|ms| ms.clamp(-LONGEST_MS, LONGEST_MS) as i64)
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        list(f, self.ponder.then_some("ponder"))?;
        self.times.append_to(f)?;
        field(f, "depth", self.depth)?;
        field(f, "nodes", self.nodes)?;
        list(f, self.infinite.then_some("infinite"))?;
        field(f, "mate", self.mate)?;
        list(f, self.search_moves.first().map(|_| "searchmoves"))?;
        list(f, &self.search_moves)
    }
}

impl fmt::Display for MateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Milliseconds(ms) => ms.fmt(f),
            Self::Infinite => f.write_str("infinite"),
        }
    }
}
