//! The search of one node, as a list of steps. Any step may settle the node's score and end it.

mod endings;
mod evaluation;
mod extensions;
mod learning;
mod memory;
mod move_loop;
mod pruning;
mod quiescence;
mod reductions;

use std::ops::ControlFlow::{self, Break, Continue};

use super::correction::Likeness;
use super::score::Window;
use super::worker::Worker;
use super::{Bound, MAX_DEPTH, Score};
use crate::board::{Move, Position, Threats};
use crate::system::cpu::accelerated;

/// A step either settles the node's score or lets the search go on.
type Step<T = ()> = ControlFlow<Score, T>;

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    /// Lie on the principal variation and need an exact score.
    Pv,
    /// Fail high on an early move.
    Cut,
    /// Fail low on every move.
    All,
}

impl NodeKind {
    /// What a child searched with a null window is expected to do.
    #[inline(always)]
    fn of_child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// A position being searched, with what the steps so far have found out.
struct Node<'a> {
    position: &'a Position,
    /// Made first, while the table's entry is on its way from memory.
    threats: Threats<'a>,
    ply: usize,
    depth: i32,
    window: Window,
    kind: NodeKind,
    /// A move left out, to see whether any other is nearly as good.
    excluded: Option<Move>,
    /// What the side to move can have without moving: a draw by declaration.
    floor: Option<Score>,

    key: u64,
    is_known: bool,
    table_move: Option<Move>,
    table_result: Option<(Score, Bound)>,
    table_depth: i32,
    was_on_pv: bool,

    /// The network's value; `None` in check.
    raw_eval: Option<Score>,
    likeness: Likeness,
    /// The value with its corrections; a loss in check.
    eval: Score,
    /// The best guess at the node's score: `eval`, or the table's where that knows better.
    outlook: Score,
    /// Whether `eval` is up on the mover's last turn.
    improving: bool,
}

impl<'a> Node<'a> {
    #[inline(always)]
    fn new(position: &'a Position, ply: usize, depth: i32, window: Window, kind: NodeKind) -> Self {
        Self {
            position,
            threats: Threats::new(position),
            ply,
            depth,
            window,
            kind,
            excluded: None,
            floor: None,
            key: 0,
            is_known: false,
            table_move: None,
            table_result: None,
            table_depth: 0,
            was_on_pv: kind == NodeKind::Pv,
            raw_eval: None,
            likeness: Likeness::default(),
            eval: -Score::INFINITE,
            outlook: -Score::INFINITE,
            improving: false,
        }
    }

    #[inline(always)]
    fn is_root(&self) -> bool {
        self.ply == 0
    }

    #[inline(always)]
    fn is_pv(&self) -> bool {
        self.kind == NodeKind::Pv
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.position.piece_at(mv.to()).is_some()
    }
}

/// The best that a node's moves have achieved.
#[derive(Clone, Copy)]
struct Best {
    score: Score,
    /// The move that raised alpha, if one did.
    mv: Option<Move>,
    /// Whether a forced `score` holds only on this path, thanks to a perpetual check.
    rests_on_path: bool,
}

impl Best {
    #[inline(always)]
    fn at_least(score: Score) -> Self {
        Self { score, mv: None, rests_on_path: false }
    }

    #[inline(always)]
    fn bound(&self, node: &Node) -> Bound {
        match self.mv {
            _ if self.score >= node.window.beta => Bound::Lower,
            Some(_) if node.is_pv() => Bound::Exact,
            _ => Bound::Upper,
        }
    }
}

impl Worker<'_> {
    /// The score of `position`, `ply` plies from the root, as far as `window` needs it.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        window: Window,
        kind: NodeKind,
    ) -> Score {
        if depth > 0 {
            self.search_node(&mut Node::new(position, ply, depth.min(MAX_DEPTH), window, kind))
        } else {
            self.quiesce(position, ply, window, kind)
        }
    }

    fn search_node(&mut self, node: &mut Node) -> Score {
        accelerated(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) = self.take_steps(node);
                score
            },
        )
    }

    #[inline(always)]
    fn take_steps(&mut self, node: &mut Node) -> Step<Score> {
        self.arrive(node)?;
        self.apply_rules(node)?;
        self.bound_by_distance(node)?;
        self.recall(node)?;
        self.find_mate_in_one(node)?;
        self.evaluate(node);
        self.review_last_move(node);
        if self.may_guess(node) {
            self.razor(node)?;
            self.trust_a_wide_lead(node)?;
            self.try_passing(node)?;
            self.try_winning_captures(node)?;
        }
        node.shorten_if_unexplored();
        let best = self.search_moves(node)?;
        self.correct_evaluation(node, &best);
        Continue(self.remember(node, &best))
    }
}
