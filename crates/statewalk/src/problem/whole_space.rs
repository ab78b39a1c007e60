//! A problem as a bare space of states.

use crate::{SearchProblem, StateIndex, Successors};

/// Has no goal, no dead ends and no symmetry, so that a search visits every reachable state.
pub(crate) struct WholeSpace<'p, P>(pub &'p P);

impl<P: SearchProblem> SearchProblem for WholeSpace<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.0.further_starts()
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
        self.0.successors(state, out);
    }

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        self.0.index()
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}
