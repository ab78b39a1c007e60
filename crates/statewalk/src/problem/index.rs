//! A dense numbering of states.

/// A numbering of the states, returned by [`SearchProblem::index`](super::SearchProblem::index).
///
/// Different reachable states must get different numbers. Gaps are allowed, but take memory: one
/// bit a number in breadth-first search and four bytes elsewhere. A search falls back to hashing
/// where that would pass 256 MiB or half its memory limit.
pub trait StateIndex<S> {
    /// One more than the largest number.
    fn size(&self) -> usize;

    /// The number of `state`, below [`size`](Self::size).
    fn index_of(&self, state: &S) -> usize;

    /// The state with this number, if the numbering can be inverted.
    fn state_at(&self, index: usize) -> Option<S> {
        let _ = index;
        None
    }
}

impl<S, I: StateIndex<S>> StateIndex<S> for &I {
    #[inline]
    fn size(&self) -> usize {
        I::size(self)
    }

    #[inline]
    fn index_of(&self, state: &S) -> usize {
        I::index_of(self, state)
    }

    #[inline]
    fn state_at(&self, index: usize) -> Option<S> {
        I::state_at(self, index)
    }
}
