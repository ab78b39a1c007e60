//! A wrapper that numbers a problem's states.

use super::{forward, unless_listed};
use crate::{SearchProblem, StateIndex};

/// The problem that [`SearchProblem::with_index`] makes.
#[derive(Clone, Debug)]
pub struct WithIndex<P, F> {
    pub(crate) problem: P,
    pub(crate) size: usize,
    pub(crate) number: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> usize> SearchProblem for WithIndex<P, F> {
    forward!(self => &self.problem, except index);

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        Some(Numbering { size: self.size, number: &self.number })
    }
}

struct Numbering<F> {
    size: usize,
    number: F,
}

impl<S, F: Fn(&S) -> usize> StateIndex<S> for Numbering<F> {
    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn index_of(&self, state: &S) -> usize {
        (self.number)(state)
    }
}
