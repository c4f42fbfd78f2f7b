//! A node being searched, and what its solved children add up to.

use super::node::{Edge, Node};
use super::result::{FinalResult, Plies, PnDn};

pub(super) struct Frame {
    pub(super) node: Node,
    /// The most plies that a mate from here may take.
    pub(super) bound: Plies,
    /// The search goes back up once either number reaches its threshold.
    pub(super) thresholds: PnDn,
    /// Whether the search goes down from here even if it starts past the thresholds (TCA).
    pub(super) extends_thresholds: bool,
    /// Where its unsolved children begin on the search's stack of them.
    pub(super) first_child: usize,
    /// The index there of the child being searched.
    pub(super) chosen: usize,
    pub(super) nodes_before: u64,
    /// The best edge found that wins for the mover.
    win: Option<NodeResult>,
    losses: Option<FinalResult>,
}

/// The result of a node, and the edge that wins it if the mover does.
#[derive(Clone, Copy)]
pub(super) struct NodeResult {
    pub(super) result: FinalResult,
    pub(super) edge: Option<Edge>,
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(
        node: Node,
        bound: Plies,
        thresholds: PnDn,
        extends_thresholds: bool,
    ) -> Self {
        let (first_child, chosen, nodes_before, win, losses) = Default::default();
        Self {
            node,
            bound,
            thresholds,
            extends_thresholds,
            first_child,
            chosen,
            nodes_before,
            win,
            losses,
        }
    }

    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// Takes in the result of the node after `edge`, and returns the edge that was delayed for it.
    #[inline(always)]
    pub(super) fn resolve(&mut self, edge: Edge, result: FinalResult) -> Option<Edge> {
        let result = self.node.back_up(edge, result);
        if result.winner != self.node.role {
            self.losses = Some(self.losses.map_or(result, |losses| losses.and(result)));
            return self.node.next_delayed(edge);
        }
        if self.win.is_none_or(|win| result.is_better_than(&win.result)) {
            self.win = Some(NodeResult { result, edge: Some(edge) });
        }
        None
    }

    /// The result, once an edge has won or all have lost.
    #[inline(always)]
    pub(super) fn result(&self) -> NodeResult {
        if let Some(win) = self.win {
            return win;
        }
        let result = self.node.without_edges();
        NodeResult { result: self.losses.map_or(result, |losses| result.and(losses)), edge: None }
    }
}
