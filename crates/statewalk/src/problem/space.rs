//! A problem together with its index.

use super::{Absent, SearchProblem, StateIndex};
use crate::Cost;

/// A problem of states `S`, as the loops and node tables see it. Making an index may take time, so
/// a search asks the problem for one once, and passes both around.
pub(crate) trait Space<S> {
    type Cost: Cost;
    type Problem: SearchProblem<State = S, Cost = Self::Cost>;

    fn problem(&self) -> &Self::Problem;

    fn index(&self) -> Option<&impl StateIndex<S>>;
}

impl<P: SearchProblem, I: StateIndex<P::State>> Space<P::State> for (&P, Option<I>) {
    type Cost = P::Cost;
    type Problem = P;

    fn problem(&self) -> &P {
        self.0
    }

    fn index(&self) -> Option<&impl StateIndex<P::State>> {
        self.1.as_ref()
    }
}

/// The space of `problem`, with its index if it has one.
pub(crate) fn indexed<P: SearchProblem>(
    problem: &P,
) -> impl Space<P::State, Cost = P::Cost, Problem = P> {
    (problem, problem.index())
}

/// The space of `problem`, in which states are always hashed.
pub(crate) fn unindexed<P>(problem: &P) -> (&P, Option<Absent>) {
    (problem, None)
}
