//! A problem run backwards.

use super::{Backward, SearchProblem, StateIndex, Successors};

/// From a problem's goals along its predecessors, with no goal of its own. The heuristic, the dead
/// ends and the walker all look forward, so they do not carry over.
pub(crate) struct Reversed<'p, P> {
    problem: &'p P,
    merges_symmetric: bool,
}

impl<'p, P: SearchProblem> Reversed<'p, P> {
    /// `None` if the problem has no backward view, or no goals in it.
    pub fn new(problem: &'p P, merges_symmetric: bool) -> Option<Self> {
        Some(Self { problem, merges_symmetric }).filter(|reversed| !reversed.goals().is_empty())
    }

    fn goals(&self) -> Vec<P::State> {
        self.problem.backward().map(|backward| backward.goals()).unwrap_or_default()
    }
}

impl<P: SearchProblem> SearchProblem for Reversed<'_, P> {
    type State = P::State;
    type Action = ();
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.goals().swap_remove(0)
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.goals().split_off(1)
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<(), P::State, P::Cost>) {
        if let Some(backward) = self.problem.backward() {
            backward.predecessors(state, out);
        }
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
