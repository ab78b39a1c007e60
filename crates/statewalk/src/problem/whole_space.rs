//! A problem as a bare space of states.

use crate::{SearchProblem, StateIndex, Successors};

/// Has no goal and no dead ends, so that a search visits every reachable state.
pub(crate) struct WholeSpace<'p, P> {
    problem: &'p P,
    merges_symmetric: bool,
}

impl<'p, P> WholeSpace<'p, P> {
    /// Symmetric states stay apart.
    #[inline]
    pub fn new(problem: &'p P) -> Self {
        Self { problem, merges_symmetric: false }
    }

    /// Symmetric states are one.
    pub fn of_classes(problem: &'p P) -> Self {
        Self { problem, merges_symmetric: true }
    }
}

impl<P: SearchProblem> SearchProblem for WholeSpace<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.problem.further_starts()
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        self.problem.successors(state, out);
    }

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        self.problem.index()
    }

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        self.merges_symmetric.then(|| self.problem.canonical(state))?
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
