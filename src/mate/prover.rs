//! Depth-first proof-number search (df-pn): whether a node has a mate within a bound.
//!
//! It stays below a node for as long as that node's numbers are under its thresholds. Lines run to
//! thousands of plies, so it keeps its own stack, which also lets it pause anywhere.

use super::frame::{Conclusion, Frame};
use super::node::{Node, Step, Terms};
use super::outlook::{Branch, Outlook};
use super::path::Path;
use super::referee::Referee;
use super::status::{FOREVER, Numbers, Plies, Role, Ruling, Status};
use super::stock::Stock;
use super::table::{Hints, Table};
use crate::board::Bitboard;
use crate::system::cpu::accelerated;

const HAS_BEGUN: &str = "a search has begun";

pub(super) struct Prover {
    pub(super) table: Table,
    pub(super) terms: Terms,
    /// Moves made.
    pub(super) nodes: u64,
    referee: Referee,
    path: Path,
    frames: Vec<Frame>,
    /// The open branches of every frame, the deepest frame's last.
    branches: Vec<Branch>,
}

impl Prover {
    pub(super) fn new(table: Table, referee: Referee, terms: Terms) -> Self {
        let (frames, branches) = Default::default();
        Self { table, terms, nodes: 0, referee, path: Path::new(), frames, branches }
    }

    /// Leaves any search in progress, and turns to whether `node` has a mate within `bound`.
    pub(super) fn begin(&mut self, node: &Node, bound: Plies) {
        while self.frames.pop().is_some() {
            self.path.pop();
        }
        self.branches.clear();
        self.open(Frame::new(node.clone(), bound, Numbers::UNLIMITED, false), true);
    }

    /// Searches on for some `turns` up or down the tree.
    pub(super) fn advance(&mut self, turns: u32) -> Option<Conclusion> {
        accelerated(
            #[inline(always)]
            move || {
                for _ in 0..turns {
                    if let Some(conclusion) = self.take_turn() {
                        return Some(conclusion);
                    }
                }
                None
            },
        )
    }

    /// The steps that lead to the node being searched.
    pub(super) fn current_line(&self) -> impl Iterator<Item = Step> {
        let above = self.frames.split_last().map_or(&[][..], |(_, above)| above);
        above.iter().map(|frame| self.branches[frame.chosen].step)
    }

    /// What is known, without a search, of the node after `step` if `node` has `bound` plies.
    pub(super) fn recall(&self, node: &Node, step: Step, bound: Plies) -> Option<Ruling> {
        self.look_up(node, &Branch::new(step, node.identity_after(step, self.terms)), bound).ok()
    }

    #[inline(always)]
    fn take_turn(&mut self) -> Option<Conclusion> {
        let frame = self.frames.last_mut().expect(HAS_BEGUN);
        let branches = &self.branches[frame.first_branch..];
        if frame.is_won() || branches.is_empty() {
            let mut conclusion = frame.conclusion();
            // A line that comes back no farther than this node does so however the node is reached.
            conclusion.ruling.returns_to.take_if(|&mut depth| depth >= self.path.len() - 1);
            self.close(Status::Settled(conclusion.ruling));
            return self.frames.is_empty().then_some(conclusion);
        }
        let outlook = Outlook::of(branches, frame.node.role);
        let (numbers, persists) = (outlook.numbers(), std::mem::take(&mut frame.persists));
        if persists {
            frame.thresholds = frame.thresholds.max(Numbers(numbers.0.map(|number| number + 1)));
        }
        if numbers.are_below(frame.thresholds) {
            frame.chosen = frame.first_branch + outlook.best;
            let thresholds = outlook.thresholds_of_best(frame.thresholds);
            self.descend(thresholds, persists);
        } else {
            self.close(Status::Open(numbers));
        }
        None
    }

    #[inline(always)]
    fn descend(&mut self, thresholds: Numbers, persists: bool) {
        let frame = self.frames.last().expect(HAS_BEGUN);
        let Branch { step, is_new, .. } = self.branches[frame.chosen];
        let (child, bound) = (frame.node.after(step, self.terms), frame.bound - step.plies());
        self.nodes += 1;
        if self.referee.stops(&child.position) {
            let status = Status::Settled(Ruling::escape(FOREVER, child.identity.stock));
            self.table.store(child.identity, status, 1, &self.path);
            self.hear(status);
        } else {
            self.open(Frame::new(child, bound, thresholds, persists && !is_new), is_new);
        }
    }

    /// Goes down to the node of `frame`, and finds what is known of each step from it.
    #[inline(always)]
    fn open(&mut self, mut frame: Frame, is_new: bool) {
        let (node, first_branch) = (&frame.node, self.branches.len());
        node.first_steps(
            #[inline(always)]
            |step| {
                let identity = node.identity_after(step, self.terms);
                self.table.prefetch(identity);
                self.branches.push(Branch::new(step, identity));
            },
        );
        self.path.push(node.identity);
        let guarded = node.guarded();
        (frame.first_branch, frame.nodes_before) = (first_branch, self.nodes);
        self.frames.push(frame);
        for place in (first_branch..self.branches.len()).rev() {
            self.appraise(place, guarded, is_new);
        }
    }

    /// Gives the branch at `place` its numbers, or settles it and so too those that replace it.
    ///
    /// Numbers learnt nearer the top may count the way back to here, and would keep the search
    /// circling. So on meeting them it persists until it reaches a new node (Kishimoto's threshold
    /// controlling algorithm).
    #[inline(always)]
    fn appraise(&mut self, place: usize, guarded: Bitboard, may_glance: bool) {
        let hints = loop {
            let frame = self.frames.last().expect(HAS_BEGUN);
            let known = match self.look_up(&frame.node, &self.branches[place], frame.bound) {
                Err(hints) if may_glance && hints.own.is_none() => self.glance(place).ok_or(hints),
                known => known,
            };
            match known {
                Ok(ruling) if self.settle(place, ruling) => {}
                Ok(_) => return,
                Err(hints) => break hints,
            }
        };
        let (frame, branch) = (self.frames.last_mut().expect(HAS_BEGUN), &mut self.branches[place]);
        let numbers = hints.own.unwrap_or_else(
            #[inline(always)]
            || frame.node.estimate(branch.step, guarded),
        );
        (branch.numbers, branch.is_new) = (numbers.max(hints.floor), hints.own.is_none());
        frame.persists |= hints.may_be_circular;
    }

    #[inline(always)]
    fn look_up(&self, node: &Node, branch: &Branch, bound: Plies) -> Result<Ruling, Hints> {
        let Branch { step, identity, .. } = *branch;
        let (bound, least) = (bound - step.plies(), node.least_plies_after(step, self.terms));
        if bound < least {
            Ok(Ruling::escape(least - 1, Stock::FULL))
        } else if let returns_to @ Some(_) = self.path.no_worse_than(identity) {
            Ok(Ruling { returns_to, ..Ruling::escape(FOREVER, identity.stock) })
        } else {
            self.table.probe(identity, bound, &self.path)
        }
    }

    /// Most defences either lose at once or leave no check, which is quicker to see than to search.
    #[inline(always)]
    fn glance(&mut self, place: usize) -> Option<Ruling> {
        let frame = self.frames.last().expect(HAS_BEGUN);
        if frame.node.role == Role::Attacker || frame.bound < 2 || frame.is_won() {
            return None;
        }
        let child = frame.node.after(self.branches[place].step, self.terms);
        self.nodes += 1;
        let ruling = child.glance().filter(|_| !self.referee.stops(&child.position))?;
        self.table.store(child.identity, Status::Settled(ruling), 1, &self.path);
        Some(ruling)
    }

    /// Closes the branch at `place`. Returns whether the next of its family has taken that place.
    #[inline(always)]
    fn settle(&mut self, place: usize, ruling: Ruling) -> bool {
        let frame = self.frames.last_mut().expect(HAS_BEGUN);
        let Some(next) = frame.settle(self.branches[place].step, ruling) else {
            self.branches.swap_remove(place);
            return false;
        };
        self.branches[place] = Branch::new(next, frame.node.identity_after(next, self.terms));
        true
    }

    /// Stores the `status` of the current node, and goes back up to its parent.
    #[inline(always)]
    fn close(&mut self, status: Status) {
        let frame = self.frames.last().expect(HAS_BEGUN);
        let work = (self.nodes - frame.nodes_before + 1).try_into().unwrap_or(u32::MAX);
        self.path.pop();
        self.table.store(frame.node.identity, status, work, &self.path);
        self.branches.truncate(frame.first_branch);
        self.frames.truncate(self.frames.len() - 1);
        self.hear(status);
    }

    /// Takes in the `status` of the branch that was being searched.
    #[inline(always)]
    fn hear(&mut self, status: Status) {
        let Some(place) = self.frames.last().map(|frame| frame.chosen) else { return };
        match status {
            Status::Open(numbers) => {
                self.branches[place] = Branch { numbers, is_new: false, ..self.branches[place] };
            }
            Status::Settled(ruling) => {
                if self.settle(place, ruling) {
                    let guarded = self.frames.last().expect(HAS_BEGUN).node.guarded();
                    self.appraise(place, guarded, true);
                }
            }
        }
    }
}
