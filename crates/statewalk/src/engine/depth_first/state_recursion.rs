//! The recursive fast path of branch and bound, for light states without a walker.
//!
//! It unwinds as `recursion.rs` does, and differs in two ways. It detects cycles, since states may
//! repeat. And it collects a state's successors before it searches any, since the problem's
//! `successors` may hold a lock and must not be called from within itself.
//!
//! With rewards, a state whose steps all gain is not looked for on the path. A cycle through it
//! gains, so the search goes round it until it unwinds, and `hand_over.rs` then finds the cycle.
//! That holds only while no step loses, so the first that does ends the use of this path.

use std::ops::Range;

use super::measure::Measure;
use super::recursion::{MAX_DEPTH, Recursion, Subtree};
use super::threshold::Node;
use super::transposition_table::TranspositionTable;
use crate::problem::{Successor, SuccessorOf};
use crate::{Batch, Cost, Error, SearchProblem, cost};

/// A state with more successors ends the use of this path.
const MAX_SUCCESSORS: usize = 32;

pub(super) type Step<P> =
    (<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// What all calls share. The table must hold only the current path.
pub(super) struct StateRecursion<'s, 'r, 'p, P: SearchProblem, M: Measure<P::Cost>> {
    pub shared: &'s mut Recursion<'r, Step<P>, M::Value>,
    pub table: &'s mut TranspositionTable<'p, P, M::Value>,
    /// The successors of each state on the recursion's path, one state's after another's.
    pub batch: &'s mut Batch<P::Action, P::State, P::Cost>,
}

impl<P: SearchProblem, M: Measure<P::Cost>> StateRecursion<'_, '_, '_, P, M> {
    /// Searches the subtree of `root`, which is on the table's path already.
    pub fn search_from(&mut self, problem: &P, root: &P::State, node: Node<M::Value>) -> Subtree {
        self.batch.max_len = MAX_DEPTH * MAX_SUCCESSORS;
        let subtree = self.search(problem, root, node.g, node.depth);
        self.batch.successors.clear();
        self.batch.fault = None;
        subtree
    }

    /// Expands `state` and searches its subtree. If that is done, the batch is as it was.
    #[inline(never)]
    fn search(&mut self, problem: &P, state: &P::State, g: M::Value, depth: u32) -> Subtree {
        let first = self.batch.successors.len();
        problem.successors(state, self.batch);
        let end = first + drop_dead_ends(problem, &mut self.batch.successors, first);
        let (mut suits, mut all_gain) = (end - first <= MAX_SUCCESSORS, true);
        for &Successor { cost, .. } in &self.batch.successors[first..] {
            all_gain &= cost < Cost::ZERO;
            suits &= cost::is_valid(cost) && (!cost::maximises::<P::Cost>() || cost <= Cost::ZERO);
        }
        if !suits || self.batch.fault.is_some() {
            // The loop meets any error again, and reports it.
            self.shared.has_given_up = true;
            return Subtree::Untouched;
        }
        let is_root = first == 0;
        let is_recorded = !is_root && !all_gain;
        if is_recorded {
            match self.table.extend_path(state, depth, g) {
                Some(true) => {}
                Some(false) => {
                    self.batch.successors.truncate(first);
                    return Subtree::Done;
                }
                None => return Subtree::Untouched,
            }
        }
        self.shared.count_expansion(depth);
        self.shared.generated += (end - first) as u64;
        for (position, at) in (0..).zip(first..end) {
            if self.take(problem, at, (g, depth + 1, position), false) {
                self.defer_rest(problem, at + 1..end, (g, depth + 1, position + 1));
                return Subtree::Unwound((end - first) as u32);
            }
        }
        if is_recorded {
            self.table.shorten_path();
        }
        self.batch.successors.truncate(first);
        Subtree::Done
    }

    #[cold]
    #[inline(never)]
    fn defer_rest(
        &mut self,
        problem: &P,
        rest: Range<usize>,
        (g, depth, first_position): (M::Value, u32, u32),
    ) {
        for (position, at) in (first_position..).zip(rest) {
            self.take(problem, at, (g, depth, position), true);
        }
    }

    /// Searches the subtree of the successor `at` this place in the batch, or leaves it to the loop.
    /// Returns whether to unwind.
    #[inline(always)]
    fn take(
        &mut self,
        problem: &P,
        at: usize,
        (parent_g, depth, position): (M::Value, u32, u32),
        is_unwinding: bool,
    ) -> bool {
        let Successor { state, action, cost, .. }: SuccessorOf<P> =
            self.batch.successors[at].clone();
        let (threshold, h) = (&mut *self.shared.threshold, problem.heuristic(&state));
        if !cost::is_valid(h) {
            self.shared.checks.refuse(Error::invalid_estimate(h));
            return true;
        }
        let extended = threshold.extend::<_, M>(parent_g, (cost, position), h);
        let Some((g, f)) = extended.filter(|&(_, f)| threshold.covers::<P::Cost, M>(f)) else {
            return false;
        };
        let is_goal = threshold.admits_goal(g) && problem.is_goal(&state);
        let subtree = match !is_unwinding && !is_goal && self.shared.may_expand(depth) {
            true => self.search(problem, &state, g, depth),
            false => Subtree::Untouched,
        };
        let node = Node { g, f, depth, position };
        match (subtree, action) {
            (Subtree::Done, _) | (_, None) => return false,
            (Subtree::Unwound(successors), Some(action)) => {
                self.shared.unwind((action, state, cost), node, successors);
            }
            (Subtree::Untouched, Some(action)) => self.shared.defer((action, state, cost), node),
        }
        true
    }
}

/// Drops the dead ends from `first` on, and returns how many successors are left there.
#[inline(always)]
fn drop_dead_ends<P: SearchProblem>(
    problem: &P,
    successors: &mut Vec<SuccessorOf<P>>,
    first: usize,
) -> usize {
    if successors[first..].iter().any(|next| problem.is_dead_end(&next.state)) {
        successors.extract_if(first.., |next| problem.is_dead_end(&next.state)).for_each(drop);
    }
    successors.len() - first
}
