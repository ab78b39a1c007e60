//! Successors as the loops that store states want them.

use crate::error::Cause;
use crate::problem::{Validating, representative};
use crate::{Error, SearchProblem, Successors, cost};

/// Gives `take` each successor of `state` in canonical form, with its step's cost, after whether
/// it counts. One that is impossible or a dead end does not, and must not be shown to the problem.
#[inline(always)]
pub(crate) fn gather<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    take: impl FnMut(bool, P::State, P::Cost),
) -> Result<(), Error> {
    let mut out = Gathering { problem, checks: Validating::new(take) };
    problem.successors(state, &mut out);
    out.checks.finish()
}

struct Gathering<'p, P, F> {
    problem: &'p P,
    checks: Validating<F>,
}

impl<P: SearchProblem, F: FnMut(bool, P::State, P::Cost)> Successors<P::Action, P::State, P::Cost>
    for Gathering<'_, P, F>
{
    #[inline(always)]
    fn push(&mut self, action: P::Action, next: P::State, cost: P::Cost) {
        self.push_if(true, action, next, cost);
    }

    #[inline(always)]
    fn push_if(&mut self, possible: bool, _: P::Action, next: P::State, cost: P::Cost) {
        if cost::is_valid(cost) || possible && self.checks.accepts(cost) {
            // With the problem's default methods, these branches compile to nothing.
            let counts = possible && !self.problem.is_dead_end(&next);
            let next = if counts { representative(self.problem, next) } else { next };
            (self.checks.visit)(counts, next, cost);
        }
    }

    #[inline]
    fn fail(&mut self, error: impl Into<Cause>) {
        self.checks.failed(error.into());
    }
}
