//! From a problem's successors to a batch of candidates.

use crate::error::Cause;
use crate::problem::{Validating, representative};
use crate::storage::Filler;
use crate::{Error, SearchProblem, Successors, cost};

/// Adds the successors of `state` that are no dead ends to `batch`, in canonical form. `note` makes
/// each one's note from its step's cost.
#[inline(always)]
pub(crate) fn gather<P: SearchProblem, N>(
    problem: &P,
    state: &P::State,
    batch: &mut Filler<'_, P::State, N>,
    note: impl Fn(P::Cost) -> N,
) -> Result<(), Error> {
    let mut out = Gathering { problem, batch, note, checks: Validating::new(()) };
    problem.successors(state, &mut out);
    out.checks.finish()
}

struct Gathering<'g, 'c, P: SearchProblem, N, F> {
    problem: &'g P,
    batch: &'g mut Filler<'c, P::State, N>,
    note: F,
    checks: Validating<()>,
}

impl<P: SearchProblem, N, F: Fn(P::Cost) -> N> Gathering<'_, '_, P, N, F> {
    #[inline(always)]
    fn offer(&mut self, possible: bool, next: P::State, cost: P::Cost) {
        // An impossible state is never shown to the problem. With its default methods, these
        // branches compile to nothing.
        let live = possible && !self.problem.is_dead_end(&next);
        let next = if live { representative(self.problem, next) } else { next };
        self.batch.push_if(live, next, (self.note)(cost));
    }
}

impl<P: SearchProblem, N, F: Fn(P::Cost) -> N> Successors<P::Action, P::State, P::Cost>
    for Gathering<'_, '_, P, N, F>
{
    #[inline(always)]
    fn push(&mut self, _: P::Action, next: P::State, cost: P::Cost) {
        if self.checks.accepts(cost) {
            self.offer(true, next, cost);
        }
    }

    #[inline(always)]
    fn push_if(&mut self, possible: bool, _: P::Action, next: P::State, cost: P::Cost) {
        if cost::is_valid(cost) {
            self.offer(possible, next, cost);
        } else if possible {
            self.checks.accepts(cost);
        }
    }

    #[inline]
    fn fail(&mut self, error: impl Into<Cause>) {
        self.checks.failed(error.into());
    }
}
