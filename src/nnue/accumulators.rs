//! The transformer's sums along a line of play, brought up to date only when asked for.

use bytemuck::Zeroable;

use super::Evaluator;
use super::features::{Change, FeatureSet, Shift, View};
use super::kernel::Inference;
use super::network::{Layers, Network, Row};
use super::refresh::{KingCache, sum_afresh};
use super::situation;
use crate::board::{Color, Move, Position, Threats};

/// Evaluates the positions along a line for a few additions each.
pub struct Accumulators {
    evaluator: Evaluator,
    /// Each ply's sums, for Black's view and White's.
    sums: Vec<[Row; 2]>,
    steps: Vec<Step>,
    cache: KingCache,
    /// The last ply's sums with the facts of its situation added.
    informed: [Row; 2],
}

/// How a ply was reached, and whether its sums have caught up.
#[derive(Clone, Copy)]
struct Step {
    change: Change,
    is_summed: [bool; 2],
}

impl Evaluator {
    /// The static value of `position` for the side to move, where a pawn is about 90.
    pub fn evaluate(&self, position: &Position) -> i32 {
        Accumulators::new(self.clone(), position).evaluate(position)
    }
}

impl Accumulators {
    /// Starts a line at `root`.
    pub fn new(evaluator: Evaluator, root: &Position) -> Self {
        let (sums, informed) = (vec![Zeroable::zeroed()], Zeroable::zeroed());
        let mut line =
            Self { evaluator, sums, steps: Vec::new(), cache: KingCache::default(), informed };
        line.restart(root);
        line
    }

    /// Starts another line.
    pub(crate) fn restart(&mut self, root: &Position) {
        self.sums[0] = Color::ALL.map(|viewer| sum_afresh(&self.evaluator.network, root, viewer));
        self.steps.clear();
        self.steps.push(Step { change: Change::default(), is_summed: [true; 2] });
        self.cache.clear();
    }

    /// Follows the move `mv`, made in `before`, the line's last position.
    ///
    /// # Panics
    /// May panic, now or later, if the move is illegal.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        self.steps.push(Step { change: Change::new(before, mv), is_summed: [false; 2] });
        if self.sums.len() < self.steps.len() {
            self.sums.resize(2 * self.steps.len(), Zeroable::zeroed());
        }
    }

    /// Takes the last move back, if there is one.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.truncate((self.steps.len() - 1).max(1));
    }

    /// What [`Evaluator::evaluate`] gives for `position`, the line's last.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluate_with_threats(&Threats::new(position))
    }

    #[inline(always)]
    pub(crate) fn evaluate_with_threats(&mut self, threats: &Threats) -> i32 {
        let (kernel, scale) = (self.evaluator.kernel, self.evaluator.scale);
        kernel.run(Evaluation { line: self, threats }) / i32::from(scale.get())
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position, viewer: Color) {
        let network = &*self.evaluator.network;
        let top = self.steps.len() - 1;
        let mut ply = top;
        while !self.steps[ply].is_summed[viewer] {
            // Every HalfKP feature names the viewer's king, so none survives its move.
            if network.features == FeatureSet::HalfKp
                && self.steps[ply].change.king_moved == Some(viewer)
            {
                self.cache.sum_into(&mut self.sums[top][viewer], network, position, viewer);
                self.steps[top].is_summed[viewer] = true;
                return;
            }
            ply -= 1;
        }
        let view = View::new(network.features, position, viewer);
        for ply in ply + 1..=top {
            let (earlier, later) = self.sums.split_at_mut(ply);
            let (before, after) = (&earlier[ply - 1][viewer], &mut later[0][viewer]);
            apply(network, view, &self.steps[ply].change, before, after);
            self.steps[ply].is_summed[viewer] = true;
        }
    }
}

#[inline(always)]
fn apply(network: &Network, view: View, change: &Change, before: &Row, after: &mut Row) {
    let rows = |shift: Shift| {
        Some((&network.rows[view.feature(shift.to)?], &network.rows[view.feature(shift.from)?]))
    };
    match (rows(change.moved), change.captured.and_then(rows)) {
        (Some(a), Some(b)) => after.set(before, [a.0, b.0], [a.1, b.1]),
        (Some((to, from)), None) | (None, Some((to, from))) => after.set(before, [to], [from]),
        (None, None) => *after = *before,
    }
}

struct Evaluation<'a> {
    line: &'a mut Accumulators,
    threats: &'a Threats<'a>,
}

impl<'a> Inference<'a> for Evaluation<'a> {
    #[inline(always)]
    fn prepare(self) -> (&'a Layers, [&'a Row; 2]) {
        for viewer in Color::ALL {
            self.line.catch_up(self.threats.position, viewer);
        }
        let Accumulators { evaluator: Evaluator { network, .. }, sums, steps, informed, .. } =
            self.line;
        let mut sums = &sums[steps.len() - 1];
        if network.features == FeatureSet::Kps {
            let facts = situation::facts(self.threats);
            for viewer in Color::ALL {
                network.inform(&sums[viewer], &facts[viewer], &mut informed[viewer]);
            }
            sums = informed;
        }
        let us = self.threats.position.side_to_move();
        (&network.layers, [&sums[us], &sums[!us]])
    }
}
