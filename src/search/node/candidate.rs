//! A node's next move, and what is known of it before it is searched.

use super::Node;
use crate::board::Move;
use crate::search::odds::prior_weight;
use crate::search::ordering::{Guide, HistoryRows, MovePicker, Picked, Quiet, Stage};
use crate::search::params;
use crate::search::policy::{Prior, Situation};
use crate::search::worker::Worker;
use crate::system::cpu::outlined;

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) stage: Stage,
    /// Its place in the order, from 1.
    pub(super) number: u32,
    /// `None` for a capture.
    pub(super) quiet: Option<Quiet>,
    pub(super) gives_check: bool,
    pub(super) history: i32,
    pub(super) prior: Option<Prior>,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn guide(&mut self, node: &Node) -> Guide {
        let margin = params::needed_gain_base() - params::needed_gain_per_depth() * node.depth;
        let needed_gain =
            node.deficit().filter(|_| !node.is_root()).map(|deficit| deficit + margin);
        let has_quiets = node.depth > 0 || node.position.in_check();
        Guide {
            situation: Situation { last_move: self.stack.last_move(node.ply), needed_gain },
            prior_weight: prior_weight(node.depth) * params::prior_order_weight(),
            kernel: self.accumulators.kernel(),
            rows: if has_quiets { self.history_rows(node) } else { HistoryRows::default() },
        }
    }

    #[inline(always)]
    pub(super) fn next_move<'a>(
        &mut self,
        node: &Node<'a>,
        picker: &mut MovePicker<'a>,
        guide: &Guide,
    ) -> Option<Picked> {
        outlined(
            #[inline(always)]
            || picker.next(&mut self.stack.lists[node.ply], &node.threats, &self.history, guide),
        )
    }

    #[inline(always)]
    pub(super) fn candidate(
        &self,
        node: &Node,
        rows: &HistoryRows,
        picked: Picked,
        number: u32,
    ) -> Candidate {
        let Picked { mv, stage, .. } = picked;
        let (position, quiet) = (node.position, picked.quiet(&node.threats));
        let history = match quiet {
            Some(quiet) => self.history.quiet(rows, quiet),
            None => self.history.capture(&node.threats, mv),
        };
        let (gives_check, prior) = (position.gives_check(mv), picked.prior());
        Candidate { mv, stage, number, quiet, gives_check, history, prior }
    }
}
