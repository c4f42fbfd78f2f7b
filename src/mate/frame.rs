//! A node being searched, and what its settled steps add up to.

use super::node::{Node, Step};
use super::status::{Numbers, Plies, Ruling};

pub(super) struct Frame {
    pub(super) node: Node,
    /// The most plies that a mate from here may take.
    pub(super) bound: Plies,
    /// The search goes back up once either number reaches its threshold.
    pub(super) thresholds: Numbers,
    /// Whether the search goes down from here even if it starts past the thresholds.
    pub(super) persists: bool,
    /// Where its open branches begin on the prover's stack of them.
    pub(super) first_branch: usize,
    /// The place there of the branch being searched.
    pub(super) chosen: usize,
    pub(super) nodes_before: u64,
    /// The best step found that wins for the mover.
    win: Option<Conclusion>,
    losses: Option<Ruling>,
}

/// The ruling on a node, and the step that wins it if the mover does.
#[derive(Clone, Copy)]
pub(super) struct Conclusion {
    pub(super) ruling: Ruling,
    pub(super) step: Option<Step>,
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(node: Node, bound: Plies, thresholds: Numbers, persists: bool) -> Self {
        let (first_branch, chosen, nodes_before, win, losses) = Default::default();
        Self { node, bound, thresholds, persists, first_branch, chosen, nodes_before, win, losses }
    }

    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// Takes in the ruling on the node after `step`, and returns the step that waited for it to lose.
    #[inline(always)]
    pub(super) fn settle(&mut self, step: Step, ruling: Ruling) -> Option<Step> {
        let ruling = self.node.back_up(step, ruling);
        if ruling.winner != self.node.role {
            self.losses = Some(self.losses.map_or(ruling, |losses| losses.and(ruling)));
            return self.node.next_in_family(step);
        }
        if self.win.is_none_or(|win| ruling.is_better_than(&win.ruling)) {
            self.win = Some(Conclusion { ruling, step: Some(step) });
        }
        None
    }

    /// The conclusion, once a step has won or all have lost.
    #[inline(always)]
    pub(super) fn conclusion(&self) -> Conclusion {
        if let Some(win) = self.win {
            return win;
        }
        let ruling = self.node.without_steps();
        Conclusion { ruling: self.losses.map_or(ruling, |losses| ruling.and(losses)), step: None }
    }
}
