//! A problem together with its index.

use super::{Absent, SearchProblem, StateIndex};

/// A problem as the loops and node tables see it. Making an index may take time, so a search asks
/// the problem for one once, and passes both around.
pub(crate) struct Space<'p, P, I> {
    pub problem: &'p P,
    pub index: Option<I>,
}

/// The space of `problem`, with its index if it has one.
pub(crate) fn indexed<P: SearchProblem>(problem: &P) -> Space<'_, P, impl StateIndex<P::State>> {
    Space { problem, index: problem.index() }
}

/// The space of `problem`, in which states are always hashed.
pub(crate) fn unindexed<P>(problem: &P) -> Space<'_, P, Absent> {
    Space { problem, index: None }
}

impl<P, I> Space<'_, P, I> {
    /// The same index with another `problem` of the same states.
    pub fn with_problem<'q, Q>(&self, problem: &'q Q) -> Space<'q, Q, &I> {
        Space { problem, index: self.index.as_ref() }
    }
}
