//! The recursive fast path of branch and bound, for light states without a walker.
//!
//! It unwinds as `recursion.rs` does, and differs in two ways. It detects cycles, since states may
//! repeat. And it collects a state's successors before it searches any, since the problem's
//! `successors` may hold a lock and must not be called from within itself.
//!
//! With rewards, a state whose steps all gain is not looked for on the path. A cycle through it
//! gains, so the search goes round it until it unwinds, and `hand_over.rs` then finds the cycle.
//! That holds only while no step loses, so the first that does ends the use of this path.

use arrayvec::ArrayVec;

use super::measure::Measure;
use super::recursion::{Recursion, Subtree};
use super::threshold::Node;
use super::transposition_table::TranspositionTable;
use crate::{Cost, Error, SearchProblem, cost, for_each_successor};

/// A state with more successors ends the use of this path.
const MAX_SUCCESSORS: usize = 32;

type Step<P> =
    (<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost);

/// What all calls share. The table must hold only the current path.
pub(super) struct StateRecursion<'s, 'r, 'p, P: SearchProblem, M: Measure<P::Cost>> {
    pub shared: &'s mut Recursion<'r, Step<P>, M::Value>,
    pub table: &'s mut TranspositionTable<'p, P, M::Value>,
}

impl<P: SearchProblem, M: Measure<P::Cost>> StateRecursion<'_, '_, '_, P, M> {
    /// Expands `state` and searches its subtree. Only a root is on the table's path already.
    #[inline(never)]
    pub fn search<const IS_ROOT: bool>(
        &mut self,
        problem: &P,
        state: &P::State,
        g: M::Value,
        depth: u32,
    ) -> Subtree {
        let mut steps = ArrayVec::<_, MAX_SUCCESSORS>::new();
        let (mut suits, mut all_gain) = (true, true);
        let listed = for_each_successor(problem, state, |action, next, cost| {
            if !problem.is_dead_end(&next) {
                if cost >= Cost::ZERO {
                    all_gain = false;
                    suits &= !cost::maximises::<P::Cost>() || cost == Cost::ZERO;
                }
                if steps.try_push((action, next, cost)).is_err() {
                    suits = false;
                }
            }
        });
        if !suits || listed.is_err() {
            // The loop meets the same error, and reports it.
            self.shared.has_given_up = true;
            return Subtree::Untouched;
        }
        let is_recorded = !IS_ROOT && !all_gain;
        if is_recorded {
            match self.table.extend_path(state, depth, g) {
                Some(true) => {}
                Some(false) => return Subtree::Done,
                None => return Subtree::Untouched,
            }
        }
        self.shared.count_expansion(depth);
        self.shared.generated += steps.len() as u64;
        for (position, step) in (0..).zip(&steps) {
            if self.take(problem, step, (g, depth + 1, position), false) {
                self.defer_rest(problem, &steps, (g, depth + 1, position + 1));
                return Subtree::Unwound(steps.len() as u32);
            }
        }
        if is_recorded {
            self.table.shorten_path();
        }
        Subtree::Done
    }

    #[cold]
    #[inline(never)]
    fn defer_rest(
        &mut self,
        problem: &P,
        steps: &[Step<P>],
        (g, depth, first): (M::Value, u32, u32),
    ) {
        for (position, step) in (0..).zip(steps).skip(first as usize) {
            self.take(problem, step, (g, depth, position), true);
        }
    }

    /// Searches the subtree at the end of `step`, or leaves it to the loop. Returns whether to unwind.
    #[inline(always)]
    fn take(
        &mut self,
        problem: &P,
        step: &Step<P>,
        (parent_g, depth, position): (M::Value, u32, u32),
        is_unwinding: bool,
    ) -> bool {
        let (threshold, h) = (&mut *self.shared.threshold, problem.heuristic(&step.1));
        if !cost::is_valid(h) {
            self.shared.checks.refuse(Error::invalid_estimate(h));
            return true;
        }
        let extended = threshold.extend(parent_g, M::step(step.2, position), M::h(h));
        let Some((g, f)) = extended.filter(|&(_, f)| threshold.covers::<P::Cost, M>(f)) else {
            return false;
        };
        let is_goal = threshold.admits_goal(g) && problem.is_goal(&step.1);
        let subtree = match !is_unwinding && !is_goal && self.shared.may_expand(depth) {
            true => self.search::<false>(problem, &step.1, g, depth),
            false => Subtree::Untouched,
        };
        let node = Node { g, f, depth, position };
        match subtree {
            Subtree::Done => return false,
            Subtree::Unwound(successors) => self.shared.unwind(step.clone(), node, successors),
            Subtree::Untouched => self.shared.defer(step.clone(), node),
        }
        true
    }
}
