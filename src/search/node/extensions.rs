//! Which moves are searched deeper than the rest: singular extension.

use std::ops::ControlFlow::{Break, Continue};

use super::candidate::Candidate;
use super::{Node, NodeKind, Step};
use crate::board::Move;
use crate::search::score::Window;
use crate::search::worker::Worker;
use crate::search::{Bound, params};

impl Node<'_> {
    /// Too shallow for a singular search, a TT move that failed high from far behind is taken to
    /// stand alone.
    #[inline(always)]
    fn seems_singular(&self, mv: Move) -> bool {
        Some(mv) == self.tt_move
            && self.depth < params::singular_min_depth()
            && self.kind == NodeKind::Cut
            && !self.position.in_check()
            && matches!(self.tt_score, Some((_, Bound::Lower)))
            && self.static_eval + params::low_depth_singular_margin() <= self.window.alpha
    }
}

impl Worker<'_> {
    /// How many plies to add to the move. The singular search may settle the whole node.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, candidate: &Candidate) -> Step<i32> {
        // Forced moves can run on for a long time in shogi.
        if node.is_root() || node.ply as i32 >= 2 * self.root_depth {
            return Continue(0);
        }
        if Some(candidate.mv) == node.tt_move
            && node.depth >= params::singular_min_depth()
            && let Some(plies) = self.singular_extension(node, candidate.mv)?
        {
            return Continue(plies);
        }
        Continue(i32::from(node.seems_singular(candidate.mv)))
    }

    /// Searches the node without its TT move, to see whether that move stands alone.
    #[inline(always)]
    fn singular_extension(&mut self, node: &Node, tt_move: Move) -> Step<Option<i32>> {
        let Some((tt_score, Bound::Exact | Bound::Lower)) = node.tt_score else {
            return Continue(None);
        };
        let is_shallow = node.tt_depth < node.depth - params::singular_tt_depth_margin();
        if tt_score.is_decisive() || is_shallow {
            return Continue(None);
        }
        let singular_beta = tt_score - params::singular_margin_per_depth() * node.depth / 16;
        let kind = if node.is_pv() { NodeKind::All } else { node.kind };
        let (depth, window) = ((node.depth - 1) / 2, Window::below(singular_beta));
        let mut rest = Node::new(node.position, node.ply, depth, window, kind);
        rest.excluded = Some(tt_move);
        let score = self.search_node(&mut rest).score;

        if score < singular_beta {
            let margins = [params::double_extension_margin(), params::triple_extension_margin()];
            // With an erratic eval every move stands alone, and the line would only ever grow.
            let extended = node.ply as i32 + node.depth - self.root_depth;
            let may_add = !node.is_pv() && extended < params::multiple_extension_limit();
            let cleared = margins.iter().filter(|&&it| may_add && score < singular_beta - it);
            Continue(Some(1 + cleared.count() as i32))
        } else if score >= node.window.beta && !score.is_decisive() && !node.is_pv() {
            // Multi-cut: two moves fail high, so one of them will hold.
            Break(score.into())
        } else if tt_score >= node.window.beta || node.kind == NodeKind::Cut {
            Continue(Some(-params::negative_extension()))
        } else {
            Continue(None)
        }
    }
}
