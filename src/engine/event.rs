//! What the engine reports.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::{LineEnd, LoadError, Remark};
use crate::board::Move;
use crate::mate::Answer;
use crate::record::{BadLine, BookError, BookMove};
use crate::rules::Game;
use crate::search::{Choice, Report, ResourceError};

pub(crate) enum Event {
    Warning(Warning),
    /// The network at this path is ready, and this says what it is.
    Network(PathBuf, String),
    /// Something that the referee sees.
    Remark(Remark),
    /// The search so far.
    Progress(Analysis),
    /// The answer to [`Engine::go`](super::Engine::go).
    Decision(Decision),
    /// The mate solver so far.
    MateProgress(MateProgress),
    /// The answer to [`Engine::go_mate`](super::Engine::go_mate); `None` if it could not be tried.
    MateAnswer(Option<(Answer, MateProgress)>),
}

/// Something that could not be done as it was asked.
pub(crate) enum Warning {
    NoPosition,
    NoNetwork(LoadError),
    /// Why the network seems damaged or misread.
    DoubtfulNetwork(String),
    NoSearcher(ResourceError),
    NoSolver(io::Error),
    /// The transposition table has this many megabytes in place of those asked for.
    HashLowered(usize, ResourceError),
    ThreadsRefused(ResourceError),
    NoBook(PathBuf, BookError),
    /// So many lines of the book were skipped, and this was the first.
    BadBookLines(usize, BadLine),
    /// The first of the root moves that are not legal.
    IllegalRootMove(Move),
}

/// A search's report, with the referee's word on each of its lines.
pub(crate) struct Analysis {
    pub(crate) report: Report,
    pub(crate) ends: Vec<Option<LineEnd>>,
}

pub(crate) struct Decision {
    pub(crate) choice: Choice,
    /// The reply that it would like to ponder on.
    pub(crate) ponder: Option<Move>,
    /// `None` if there was nothing to play with.
    pub(crate) source: Option<Source>,
}

/// Where a move came from.
pub(crate) enum Source {
    Book(BookMove),
    Search(Analysis),
}

pub(crate) struct MateProgress {
    /// The best mate so far, or else the line being searched.
    pub(crate) line: Vec<Move>,
    /// The length of that mate.
    pub(crate) plies: Option<u32>,
    pub(crate) nodes: u64,
    pub(crate) hashfull: u32,
    pub(crate) elapsed: Duration,
}

impl Analysis {
    pub(super) fn new(game: &Game, report: Report) -> Self {
        Self { ends: report.lines.iter().map(|line| LineEnd::of(game, line)).collect(), report }
    }
}

impl Decision {
    pub(crate) const RESIGN: Self = Self { choice: Choice::Resign, ponder: None, source: None };
}

impl From<Warning> for Event {
    fn from(warning: Warning) -> Self {
        Self::Warning(warning)
    }
}

impl From<LoadError> for Warning {
    fn from(error: LoadError) -> Self {
        Self::NoNetwork(error)
    }
}
