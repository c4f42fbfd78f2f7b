//! Solving a problem: first any mate, then ever shorter ones until none is left.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::frame::Conclusion;
use super::node::{Node, Terms};
use super::prover::Prover;
use super::referee::Referee;
use super::status::{FOREVER, Plies, Role};
use super::table::Table;
use crate::board::Move;
use crate::rules::Game;

/// No mate is followed farther than this. The longest problem composed has some 1,500 plies.
pub(crate) const MAX_PLIES: u32 = 9999;

/// How many turns of the search pass between reports: a fraction of a millisecond.
const SLICE: u32 = 256;
/// The nodes that each attempt at a tighter bound may take at first.
const FIRST_BUDGET: u64 = 4096;

/// What is asked of the solver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    /// Whether to go on from the first mate found to the shortest.
    pub(crate) wants_shortest: bool,
    /// Whether to count as composers do, without futile interpositions.
    pub(crate) ignores_futile_drops: bool,
    /// The longest mate that is of interest.
    pub(crate) most_plies: u32,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Mate(Mate),
    /// It is proved that checks cannot mate, however long they go on.
    NoMate,
    /// The search was stopped, or any mate is longer than was asked for.
    Unknown,
}

/// A forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mate {
    /// One line of it, with the longest defence known.
    pub(crate) moves: Vec<Move>,
    /// No defence lasts longer than this. The line may, for want of time, have a weaker one.
    pub(crate) plies: u32,
    /// Whether it is proved that no attack is quicker, and no defence lasts longer.
    pub(crate) is_shortest: bool,
}

/// A search as it stands.
pub(crate) struct Progress<'a> {
    prover: &'a Prover,
    /// The best mate so far.
    pub(crate) mate: Option<&'a Mate>,
}

/// Hears of the progress thousands of times a second, and says whether to go on.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

/// The watcher has ended the search.
pub(super) struct Stopped;

/// One problem and all that has been learnt about it. A large table takes a while to free, so a
/// caller in a hurry passes on the answer before dropping this.
pub(crate) struct Solver {
    pub(super) prover: Prover,
    pub(super) root: Node,
    question: Question,
    pub(super) mate: Option<Mate>,
}

impl Default for Question {
    fn default() -> Self {
        Self { wants_shortest: true, ignores_futile_drops: false, most_plies: MAX_PLIES }
    }
}

impl Progress<'_> {
    /// Moves made.
    pub(crate) fn nodes(&self) -> u64 {
        self.prover.nodes
    }

    /// How much of the table is used, in thousandths.
    pub(crate) fn hashfull(&self) -> u32 {
        self.prover.table.fullness()
    }

    /// The best mate so far, or else the line being searched.
    pub(crate) fn line(&self) -> Vec<Move> {
        let searched = || self.prover.current_line().map(|step| step.mv).collect();
        self.mate.map_or_else(searched, |mate| mate.moves.clone())
    }
}

impl Solver {
    /// A solver for the position that `game` has reached, in which the side to move attacks. Its
    /// table grows to `hash_mb` megabytes at most.
    pub(crate) fn new(game: &Game, question: Question, hash_mb: usize) -> io::Result<Self> {
        let referee = Referee::new(game);
        let terms = Terms {
            ignores_futile_drops: question.ignores_futile_drops,
            separates_hands: referee.minds_hands(),
        };
        let prover = Prover::new(Table::new(hash_mb)?, referee, terms);
        Ok(Self { prover, root: Node::new(game.position().clone(), terms), question, mate: None })
    }

    /// Searches until the question is answered or `watcher` has had enough.
    pub(crate) fn solve(&mut self, watcher: Watcher) -> Answer {
        let answer = self.search(watcher);
        answer.unwrap_or_else(|Stopped| self.mate.clone().map_or(Answer::Unknown, Answer::Mate))
    }

    /// The answer within about `most_nodes` nodes.
    pub(crate) fn solve_within(&mut self, most_nodes: u64) -> Answer {
        self.solve(&mut |it| if it.nodes() < most_nodes { Continue(()) } else { Break(()) })
    }

    pub(crate) fn progress(&self) -> Progress<'_> {
        Progress { prover: &self.prover, mate: self.mate.as_ref() }
    }

    fn search(&mut self, watcher: Watcher) -> Result<Answer, Stopped> {
        let most_plies = self.question.most_plies.min(MAX_PLIES) as Plies;
        let first = self.settle(&self.root.clone(), most_plies, watcher)?.ruling;
        if first.winner == Role::Defender {
            return Ok(if first.plies == FOREVER { Answer::NoMate } else { Answer::Unknown });
        }
        let plies = self.read_out(first.plies, watcher)?;
        if self.question.wants_shortest {
            let plies = self.shorten(plies, watcher)?;
            self.mate = Some(self.follow(plies, true, watcher)?.0);
        }
        Ok(self.mate.clone().map_or(Answer::Unknown, Answer::Mate))
    }

    /// The length of the shortest mate, given one within `enough` plies. Short bounds are quickly
    /// disproved and long ones quickly proved, so it closes in from both sides.
    fn shorten(&mut self, mut enough: Plies, watcher: Watcher) -> Result<Plies, Stopped> {
        let root = self.root.clone();
        let (mut too_few, mut from_below, mut budget) = (-1, true, FIRST_BUDGET);
        while too_few + 2 < enough {
            self.report(watcher)?;
            let bound = if from_below { too_few + 2 } else { enough - 2 };
            match self.try_settling(&root, bound, budget, watcher)?.map(|it| it.ruling) {
                Some(ruling) if ruling.winner == Role::Defender => too_few = bound,
                Some(ruling) => enough = self.read_out(ruling.plies, watcher)?,
                None => (from_below, budget) = (!from_below, budget + budget / 2),
            }
        }
        Ok(enough)
    }

    /// Whether `node` has a mate within `bound` plies.
    pub(super) fn settle(
        &mut self,
        node: &Node,
        bound: Plies,
        watcher: Watcher,
    ) -> Result<Conclusion, Stopped> {
        self.try_settling(node, bound, u64::MAX, watcher)?.ok_or(Stopped)
    }

    /// [`Self::settle`], or `None` once it has taken `budget` nodes.
    fn try_settling(
        &mut self,
        node: &Node,
        bound: Plies,
        budget: u64,
        watcher: Watcher,
    ) -> Result<Option<Conclusion>, Stopped> {
        let last_node = self.prover.nodes.saturating_add(budget);
        self.prover.begin(node, bound);
        while self.prover.nodes < last_node {
            let conclusion = self.prover.advance(SLICE);
            while self.prover.table.tidy().is_continue() {
                self.report(watcher)?;
            }
            if conclusion.is_some() {
                return Ok(conclusion);
            }
            self.report(watcher)?;
        }
        Ok(None)
    }

    pub(super) fn report(&self, watcher: Watcher) -> Result<(), Stopped> {
        watcher(&self.progress()).continue_value().ok_or(Stopped)
    }
}
