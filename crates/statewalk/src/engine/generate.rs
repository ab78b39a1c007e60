//! Successors as the loops that store states want them: validated, canonical, and without dead
//! ends.

use crate::error::Cause;
use crate::problem::{Validating, representative};
use crate::{Error, SearchProblem, Successors, cost};

/// Calls `take(is_live, action, state, cost)` for each successor of `state`.
///
/// `is_live` is false for a dead end, and for a move that `push_if` called impossible. Such a state
/// may be any value, and must not be shown to the problem. It is passed on all the same, so that
/// `take` can drop it without a branch.
#[inline(always)]
pub(crate) fn generate<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    take: impl FnMut(bool, P::Action, P::State, P::Cost),
) -> Result<(), Error> {
    let mut out = Generator { problem, checks: Validating::new(take) };
    problem.successors(state, &mut out);
    out.checks.finish()
}

struct Generator<'p, P, F> {
    problem: &'p P,
    checks: Validating<F>,
}

impl<P, F> Successors<P::Action, P::State, P::Cost> for Generator<'_, P, F>
where
    P: SearchProblem,
    F: FnMut(bool, P::Action, P::State, P::Cost),
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, next: P::State, cost: P::Cost) {
        self.push_if(true, action, next, cost);
    }

    #[inline(always)]
    fn push_if(&mut self, possible: bool, action: P::Action, next: P::State, cost: P::Cost) {
        if cost::is_valid(cost) || possible && self.checks.accepts(cost) {
            // With the problem's default methods, these branches compile to nothing.
            let is_live = possible && !self.problem.is_dead_end(&next);
            let next = if is_live { representative(self.problem, next) } else { next };
            (self.checks.visit)(is_live, action, next, cost);
        }
    }

    #[inline]
    fn fail(&mut self, error: impl Into<Cause>) {
        self.checks.failed(error.into());
    }
}
