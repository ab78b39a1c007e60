//! The loop's fast lane: recursion over copies of a walker, which the processor predicts better
//! than a stack of our own.
//!
//! It handles only ordinary states. At a goal, a stop or a depth of
//! [`SPRINT_DEPTH`], it unwinds and leaves the loop its path and untried steps, just as if the loop
//! had come that far itself.

use super::descent::Place;
use super::{Measure, Tally};
use crate::error::Cause;
use crate::problem::Validating;
use crate::{Actions, Cost, Error, SearchProblem, Walker, cost};

/// Bounds the call stack, whatever the depth of the search.
pub(super) const SPRINT_DEPTH: usize = 96;

/// A step of the path at which a sprint ended, its ordinal, and how many steps its state offered.
pub(super) type Stride<T> = (T, u32, u32);

pub(super) struct Sprint<'s, T, V> {
    pub tally: &'s mut Tally<V>,
    /// How many more states may be expanded.
    pub allowance: u64,
    /// Checks the limits once the allowance is spent, and gives the next, or zero at a stop.
    pub renew: &'s mut dyn FnMut() -> u64,
    pub generated: u64,
    /// States this deep are left to the loop.
    pub depth_cap: u32,
    pub deepest: u32,
    /// The steps left untried, the next one first.
    pub untried: &'s mut Vec<(T, Place<V>)>,
    /// Steps beyond this length are dropped, and the caller then abandons the sprint.
    pub untried_cap: usize,
    /// From the path's end upward.
    pub trail: &'s mut Vec<Stride<T>>,
    pub checks: Validating<()>,
}

type Step<P> = (<P as SearchProblem>::Action, <P as SearchProblem>::Cost);

/// Searches below `walker`. If it unwinds, returns how many steps `walker` offered.
#[inline(never)]
pub(super) fn run<
    P: SearchProblem,
    M: Measure<P::Cost>,
    W: Walker<P::Action, P::State, P::Cost>,
>(
    sprint: &mut Sprint<'_, Step<P>, M::Value>,
    problem: &P,
    walker: &W,
    last: Option<&P::Action>,
    measure: M::Value,
    depth: u32,
) -> Option<u32> {
    sprint.allowance -= 1;
    if sprint.allowance == 0 {
        renew(sprint);
    }
    if depth > sprint.deepest {
        deepen(&mut sprint.deepest, depth);
    }
    let mut out = Children::<P, M, W> {
        sprint,
        problem,
        walker,
        measure,
        depth: depth + 1,
        offered: 0,
        unwinding: false,
    };
    walker.actions(last, &mut out);
    out.sprint.generated += u64::from(out.offered);
    out.unwinding.then_some(out.offered)
}

struct Children<'c, 's, P: SearchProblem, M: Measure<P::Cost>, W> {
    sprint: &'c mut Sprint<'s, Step<P>, M::Value>,
    problem: &'c P,
    walker: &'c W,
    measure: M::Value,
    depth: u32,
    offered: u32,
    unwinding: bool,
}

#[cold]
fn deepen(deepest: &mut u32, depth: u32) {
    *deepest = depth;
}

#[cold]
#[inline(never)]
fn renew<T, V>(sprint: &mut Sprint<'_, T, V>) {
    sprint.allowance = (sprint.renew)();
}

#[cold]
#[inline(never)]
fn push_slowly<T>(items: &mut Vec<T>, cap: usize, item: T) {
    if items.len() < cap {
        items.push(item);
    }
}

impl<P, M, W> Actions<P::Action, P::Cost> for Children<'_, '_, P, M, W>
where
    P: SearchProblem,
    M: Measure<P::Cost>,
    W: Walker<P::Action, P::State, P::Cost>,
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, cost: P::Cost) {
        let (sprint, ordinal) = (&mut *self.sprint, self.offered);
        self.offered += 1;
        let child = || {
            let mut child = self.walker.snapshot()?;
            child.apply(&action);
            Some(child)
        };
        let estimate = match M::INFORMED {
            true => self
                .walker
                .estimate_after(&action)
                .or_else(|| Some(self.problem.heuristic(&child()?.state()))),
            false => None,
        };
        let estimate = estimate.unwrap_or(Cost::ZERO);
        if !sprint.checks.accepts(cost) || !cost::is_valid(estimate) {
            sprint.checks.refuse(Error::invalid_estimate(estimate));
            return self.unwinding = true;
        }
        let step = M::step(cost, ordinal);
        let Some((measure, total)) =
            sprint.tally.admit(self.measure, step, M::estimate(estimate), M::STRICT)
        else {
            return;
        };
        let goes_on = !self.unwinding & (sprint.allowance > 0) & (self.depth < sprint.depth_cap);
        match child().filter(|child| goes_on && !child.is_goal()) {
            Some(child) if child.is_dead_end() => {}
            Some(child) => {
                if let Some(offered) =
                    run::<P, M, W>(sprint, self.problem, &child, Some(&action), measure, self.depth)
                {
                    self.unwinding = true;
                    push_slowly(sprint.trail, SPRINT_DEPTH, ((action, cost), ordinal, offered));
                }
            }
            None => {
                self.unwinding = true;
                push_slowly(
                    sprint.untried,
                    sprint.untried_cap,
                    ((action, cost), Place { measure, total, depth: self.depth, ordinal }),
                );
            }
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.sprint.checks.failed(error.into());
        self.unwinding = true;
    }
}
