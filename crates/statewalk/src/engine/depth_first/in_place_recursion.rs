//! The recursive fast path for a problem whose closure changes one state in place.
//!
//! It unwinds as `recursion.rs` does. Only then are states cloned: those of the steps that are left,
//! as each closure goes on to make them, and those of the path, as each call returns.

use super::measure::Measure;
use super::recursion::{Recursion, Subtree};
use super::state_recursion::Step;
use super::threshold::Node;
use crate::problem::{Next, NotRestored, Visit};
use crate::{Cost, Error, SearchProblem, cost};

/// A debug build checks that the closure restores the state in this many expansions of each
/// recursion, and in a sample of the others.
const CHECKED_EXPANSIONS: u64 = 1024;
const SAMPLING_INTERVAL: u64 = 64;

/// Searches the subtree of `root`.
pub(super) fn search<P: SearchProblem, M: Measure<P::Cost>>(
    shared: &mut Recursion<'_, Step<P>, M::Value>,
    problem: &P,
    root: &P::State,
    node: Node<M::Value>,
) -> Subtree {
    let mut state = root.clone();
    shared.depth_cap = shared
        .depth_cap
        .min(u32::try_from(shared.threshold.cutoffs.depth_limit).unwrap_or(u32::MAX));
    shared.count_expansion(node.depth);
    let successors = expand::<P, M>(shared, problem, &mut state, node.g, node.depth);
    if state != *root {
        shared.checks.failed(NotRestored.into());
    }
    if shared.is_unwinding() { Subtree::Unwound(successors) } else { Subtree::Done }
}

/// Returns the number of successors. The expansion must be counted already.
#[inline(always)]
fn expand<P: SearchProblem, M: Measure<P::Cost>>(
    shared: &mut Recursion<'_, Step<P>, M::Value>,
    problem: &P,
    state: &mut P::State,
    g: M::Value,
    depth: u32,
) -> u32 {
    let is_checked = cfg!(debug_assertions)
        && (shared.generated < CHECKED_EXPANSIONS
            || shared.generated.is_multiple_of(SAMPLING_INTERVAL));
    let before = is_checked.then(|| state.clone());
    let mut children = Children::<P, M> { shared, problem, g, depth: depth + 1, count: 0 };
    problem.steps_in_place(state, &mut Next(&mut children));
    let Children { shared, count, .. } = children;
    shared.generated += u64::from(count);
    if before.is_some_and(|before| before != *state) {
        shared.abort(Error::Successors(NotRestored.into()));
    }
    count
}

/// Searches each child as the closure makes it.
struct Children<'c, 'r, P: SearchProblem, M: Measure<P::Cost>> {
    shared: &'c mut Recursion<'r, Step<P>, M::Value>,
    problem: &'c P,
    /// The parent's g, the children's depth, and how many there were so far.
    g: M::Value,
    depth: u32,
    count: u32,
}

impl<P: SearchProblem, M: Measure<P::Cost>> Visit<P::Action, P::State, P::Cost>
    for Children<'_, '_, P, M>
{
    fn visit(&mut self, action: P::Action, state: &mut P::State, cost: P::Cost) {
        let Self { problem, depth, count: position, .. } = *self;
        let shared = &mut *self.shared;
        if !cost::is_valid(cost) {
            return shared.abort(Error::invalid_cost(cost));
        }
        if problem.is_dead_end(state) {
            return;
        }
        self.count += 1;
        let h = if M::INFORMED { problem.heuristic(state) } else { Cost::ZERO };
        if !cost::is_valid(h) {
            return shared.abort(Error::invalid_estimate(h));
        }
        let (g, f) = match M::unbounded(depth).filter(|_| !shared.has_threshold) {
            Some(g) => (g, g),
            None => match shared.threshold.extend::<_, M>(self.g, (cost, position), h) {
                Some((g, f)) if shared.threshold.covers_or_note::<P::Cost, M>(f) => (g, f),
                _ => return,
            },
        };
        let node = || Node { g, f, depth, position };
        if problem.is_goal(state) && shared.threshold.admits_goal(g) {
            let goes_on = cost::maximises::<P::Cost>();
            if shared.spare_goals == 0 || goes_on && !shared.may_expand(depth) {
                return defer(shared, (action, state, cost), node());
            }
            shared.spare_goals -= 1;
            if !goes_on {
                return;
            }
        }
        if !shared.try_count_expansion(depth) {
            if depth as usize >= shared.threshold.cutoffs.depth_limit {
                return shared.threshold.cutoffs.note_too_deep(f);
            }
            return defer(shared, (action, state, cost), node());
        }
        let successors = expand::<P, M>(shared, problem, state, g, depth);
        if shared.is_unwinding() {
            unwind(shared, (action, state, cost), node(), successors);
        }
    }
}

/// Leaves a step to the loop, and so all that come after it.
#[cold]
#[inline(never)]
fn defer<A, S: Clone, C, V>(
    shared: &mut Recursion<'_, (A, S, C), V>,
    (action, state, cost): (A, &S, C),
    node: Node<V>,
) {
    shared.start_unwinding();
    shared.defer((action, state.clone(), cost), node);
}

#[cold]
#[inline(never)]
fn unwind<A, S: Clone, C, V>(
    shared: &mut Recursion<'_, (A, S, C), V>,
    (action, state, cost): (A, &S, C),
    node: Node<V>,
    successors: u32,
) {
    shared.unwind((action, state.clone(), cost), node, successors);
}
