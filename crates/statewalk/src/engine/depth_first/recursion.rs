//! The recursive fast path, which doubles the speed of IDA* on a walker that can be copied.
//!
//! The loop lists a state's steps, pushes them, and pops them again, through one set of branches
//! that the processor cannot predict. Here the walker's own `actions` calls back into the search
//! for each step. Each step has its own branches, the child is a copy in registers, and nothing is
//! pushed or undone.
//!
//! Recursion cannot pause. So at a goal, at a stop, or [`MAX_DEPTH`] steps down, it *unwinds*: each
//! call lists its remaining steps as untried and returns. `hand_over.rs` then leaves the loop just
//! as if it had come that far by itself.

use std::hash::Hash;

use arrayvec::ArrayVec;

use super::measure::Measure;
use super::threshold::{Node, Threshold};
use crate::error::Cause;
use crate::problem::{Validating, for_each_action, list_actions};
use crate::{Actions, Cost, Error, Perimeter, SearchProblem, Walker, cost};

/// Bounds the call stack, whatever the depth of the search.
pub(super) const MAX_DEPTH: usize = 96;

/// What all calls of one recursion share. `T` is a step, and `V` the type of g.
pub(crate) struct Recursion<'r, T, V> {
    pub(super) threshold: &'r mut Threshold<V>,
    pub(super) has_threshold: bool,
    /// How many more goals may be counted and passed.
    pub(super) spare_goals: u64,
    /// How many more states may be expanded before the limits are checked.
    pub(super) allowance: u64,
    /// Checks the limits and returns the next allowance, or zero at a stop.
    pub(super) renew: &'r mut dyn FnMut() -> u64,
    pub(super) generated: u64,
    /// States this deep are left to the loop.
    pub(super) depth_cap: u32,
    pub(super) deepest: u32,
    /// Above this depth, a state is neither the deepest so far nor at the cap.
    pub(super) routine_depth: u32,
    /// The loop's stack, to which unwinding adds the untried steps, the next one first.
    pub(super) untried: &'r mut Vec<(T, Node<V>)>,
    /// Steps beyond this length are dropped, and the recursion's work is then void.
    pub(super) untried_cap: usize,
    /// The path at which it unwound, from the end upward: each step, the node at its end, and the
    /// number of successors there.
    pub(super) path: Vec<(T, Node<V>, u32)>,
    pub(super) checks: Validating<()>,
    /// Whether it met a state that only the loop can handle.
    pub(super) has_given_up: bool,
}

/// How the search of a subtree ended.
pub(crate) enum Subtree {
    Done,
    /// With the number of its root's successors.
    Unwound(u32),
    /// Its root is still to be expanded.
    Untouched,
}

impl<T, V> Recursion<'_, T, V> {
    #[inline(always)]
    pub(super) fn count_expansion(&mut self, depth: u32) {
        debug_assert!(self.may_expand(depth));
        self.allowance -= 1;
        if self.allowance == 0 || depth > self.deepest {
            catch_up(self, depth);
        }
    }

    #[inline(always)]
    pub(super) fn may_expand(&self, depth: u32) -> bool {
        (self.allowance > 0) & (depth < self.depth_cap)
    }

    /// Counts an expansion if it may be made. Nearly always, that takes two comparisons.
    #[inline(always)]
    pub(super) fn try_count_expansion(&mut self, depth: u32) -> bool {
        if depth < self.routine_depth && self.allowance > 1 {
            self.allowance -= 1;
            return true;
        }
        self.try_count_unusual_expansion(depth)
    }

    #[cold]
    #[inline(never)]
    fn try_count_unusual_expansion(&mut self, depth: u32) -> bool {
        let may_expand = self.may_expand(depth);
        if may_expand {
            self.count_expansion(depth);
            self.routine_depth = self.deepest + 1;
        }
        may_expand
    }

    /// Makes `may_expand` false from now on.
    pub(super) fn start_unwinding(&mut self) {
        self.depth_cap = 0;
        self.routine_depth = 0;
    }

    #[inline(always)]
    pub(super) fn is_unwinding(&self) -> bool {
        self.depth_cap == 0
    }

    #[cold]
    pub(super) fn abort(&mut self, error: Error) {
        self.checks.refuse(error);
        self.start_unwinding();
    }

    /// Leaves a step to the loop.
    #[inline(always)]
    pub(super) fn defer(&mut self, step: T, node: Node<V>) {
        push_below(self.untried_cap, self.untried, (step, node));
    }

    /// Notes the step to a state whose search has unwound. `successors` is how many that state has.
    #[inline(always)]
    pub(super) fn unwind(&mut self, step: T, node: Node<V>, successors: u32) {
        push_below(MAX_DEPTH, &mut self.path, (step, node, successors));
    }
}

type Step<P> = (<P as SearchProblem>::Action, <P as SearchProblem>::Cost);

/// Expands the state of `walker` and searches its subtree. Returns `None` if that is done, and the
/// number of the state's successors if it unwound.
#[inline(never)]
pub(super) fn search<P, M, W>(
    shared: &mut Recursion<'_, Step<P>, M::Value>,
    problem: &P,
    walker: &W,
    last: Option<&P::Action>,
    g: M::Value,
    depth: u32,
) -> Option<u32>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    W: Walker<P::Action, P::State, P::Cost>,
{
    shared.count_expansion(depth);
    if let Some(table) = problem.perimeter().filter(|_| M::INFORMED) {
        prefetch_children(table, walker, (last, M::SKIPS_REPEATS));
    }
    let mut out = Children::<P, M, W> {
        shared,
        problem,
        walker,
        g,
        depth: depth + 1,
        count: 0,
        unwinding: false,
    };
    list_actions(walker, (last, M::SKIPS_REPEATS), &mut out);
    out.shared.generated += u64::from(out.count);
    out.unwinding.then_some(out.count)
}

/// Starts to load the children's entries, in a loop so tight that their cache misses overlap.
#[inline(never)]
fn prefetch_children<A, S: Hash, C: Cost>(
    table: &Perimeter<S, C>,
    walker: &impl Walker<A, S, C>,
    after: (Option<&A>, bool),
) {
    let Some(level) = table.shared.level() else { return };
    let mut places = ArrayVec::<_, 64>::new();
    // A fault comes again when the children are searched.
    let _ = for_each_action(walker, after, |action, _| {
        if let Some(mut child) = walker.snapshot().filter(|_| !places.is_full()) {
            child.apply(&action);
            places.push(level.place(&child.state()));
        }
    });
    places.iter().for_each(|&place| level.prefetch(place));
}

#[cold]
#[inline(never)]
fn catch_up<T, V>(shared: &mut Recursion<'_, T, V>, depth: u32) {
    shared.deepest = shared.deepest.max(depth);
    if shared.allowance == 0 {
        shared.allowance = (shared.renew)();
    }
}

#[cold]
#[inline(never)]
fn push_below<T>(cap: usize, items: &mut Vec<T>, item: T) {
    if items.len() < cap {
        items.push(item);
    }
}

/// Searches each child as the walker lists it.
struct Children<'c, 'r, P: SearchProblem, M: Measure<P::Cost>, W> {
    shared: &'c mut Recursion<'r, Step<P>, M::Value>,
    problem: &'c P,
    /// The parent, and its g.
    walker: &'c W,
    g: M::Value,
    /// The children's depth, and how many there were so far.
    depth: u32,
    count: u32,
    unwinding: bool,
}

impl<P, M, W> Actions<P::Action, P::Cost> for Children<'_, '_, P, M, W>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    W: Walker<P::Action, P::State, P::Cost>,
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, cost: P::Cost) {
        let (shared, position, depth) = (&mut *self.shared, self.count, self.depth);
        self.count += 1;
        let child = || {
            let mut child = self.walker.snapshot()?;
            child.apply(&action);
            Some(child)
        };
        let h = match M::INFORMED {
            true => self
                .walker
                .estimate_after(&action)
                .or_else(|| Some(self.problem.heuristic(&child()?.state()))),
            false => None,
        };
        let h = h.unwrap_or(Cost::ZERO);
        if !shared.checks.accepts(cost) || !cost::is_valid(h) {
            // Only the first fault is kept, so this does not hide an invalid cost.
            shared.checks.refuse(Error::invalid_estimate(h));
            self.unwinding = true;
            return;
        }
        let Some((g, f)) = shared.threshold.extend::<_, M>(self.g, (cost, position), h) else {
            return;
        };
        if !shared.threshold.covers_or_note::<P::Cost, M>(f) {
            return;
        }
        let goes_on = !self.unwinding & shared.may_expand(depth);
        let is_goal = |child: &W| child.is_goal() && shared.threshold.admits_goal(g);
        match child().filter(|child| goes_on && !is_goal(child)) {
            Some(child) if child.is_dead_end() => {}
            Some(child) => {
                if let Some(successors) =
                    search::<P, M, W>(shared, self.problem, &child, Some(&action), g, depth)
                {
                    self.unwinding = true;
                    shared.unwind((action, cost), Node { g, f, depth, position }, successors);
                }
            }
            None => {
                self.unwinding = true;
                shared.defer((action, cost), Node { g, f, depth, position });
            }
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.shared.checks.failed(error.into());
        self.unwinding = true;
    }
}
