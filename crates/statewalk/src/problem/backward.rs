//! A problem seen from its goals.

use super::Successors;
use crate::Cost;

/// The view of a problem from its goals, returned by
/// [`SearchProblem::backward`](super::SearchProblem::backward).
pub trait Backward<S, C: Cost> {
    /// Every goal state.
    fn goals(&self) -> Vec<S>;

    /// Hands `out` every state that has `state` as a successor, with that step's cost. Actions are
    /// left out: a plan takes them from the forward direction.
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S, C>);
}

impl<S, C: Cost, B: Backward<S, C>> Backward<S, C> for &B {
    fn goals(&self) -> Vec<S> {
        B::goals(self)
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S, C>) {
        B::predecessors(self, state, out);
    }
}
