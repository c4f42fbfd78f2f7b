//! Which moves are searched deeper than the rest.

use std::ops::ControlFlow::{Break, Continue};

use super::move_loop::Trial;
use super::{Node, NodeKind, Step};
use crate::search::Bound;
use crate::search::exchange::gains_at_least;
use crate::search::score::Window;
use crate::search::worker::Worker;

const SINGULAR_MIN_DEPTH: i32 = 6;
const SINGULAR_MARGIN_PER_DEPTH: i32 = 2;
/// A move this much better than singular is extended twice.
const DOUBLE_MARGIN: i32 = 30;

impl Worker<'_> {
    /// How many plies to add to the move. Testing the table move may settle the whole node.
    #[inline(always)]
    pub(super) fn extension(&mut self, node: &Node, trial: &Trial) -> Step<i32> {
        // Checks can run on for a long time in shogi.
        if node.is_root() || node.ply as i32 >= 2 * self.iteration {
            return Continue(0);
        }
        if Some(trial.mv) == node.table_move
            && node.depth >= SINGULAR_MIN_DEPTH
            && let Some(plies) = self.singular_extension(node, trial)?
        {
            return Continue(plies);
        }
        Continue(i32::from(trial.gives_check && gains_at_least(&node.threats, trial.mv, 0)))
    }

    /// Searches the node without its table move, to see whether that move stands alone.
    #[inline(always)]
    fn singular_extension(&mut self, node: &Node, trial: &Trial) -> Step<Option<i32>> {
        let Some((expected, Bound::Exact | Bound::Lower)) = node.table_result else {
            return Continue(None);
        };
        if expected.is_forced() || node.table_depth < node.depth - 3 {
            return Continue(None);
        }
        let bar = expected - SINGULAR_MARGIN_PER_DEPTH * node.depth;
        let kind = if node.is_pv() { NodeKind::All } else { node.kind };
        let mut rest =
            Node::new(node.position, node.ply, (node.depth - 1) / 2, Window::below(bar), kind);
        rest.excluded = Some(trial.mv);
        let second_best = self.search_node(&mut rest);

        if second_best < bar {
            Continue(Some(1 + i32::from(!node.is_pv() && second_best < bar - DOUBLE_MARGIN)))
        } else if second_best >= node.window.beta && !second_best.is_forced() && !node.is_pv() {
            // Two moves fail high, so one of them will hold.
            Break(second_best)
        } else if expected >= node.window.beta || node.kind == NodeKind::Cut {
            Continue(Some(-2))
        } else {
            Continue(None)
        }
    }
}
