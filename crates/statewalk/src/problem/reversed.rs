//! A problem run backwards.

use super::{Backward, SearchProblem, StateIndex, Successors};

/// From a problem's goals along its predecessors, with no goal of its own. The heuristic, the dead
/// ends and the walker all look forward, so they do not carry over.
pub(crate) struct Reversed<'p, P: SearchProblem, B> {
    problem: &'p P,
    backward: B,
    goals: Vec<P::State>,
    /// An index larger than this is not used.
    pub max_index: usize,
}

impl<'p, P: SearchProblem, B: Backward<P::State, P::Cost>> Reversed<'p, P, B> {
    /// `None` if the problem has no goals.
    pub fn new(problem: &'p P, backward: B) -> Option<Self> {
        let goals = backward.goals();
        (!goals.is_empty()).then_some(Self { problem, backward, goals, max_index: usize::MAX })
    }
}

impl<P: SearchProblem, B: Backward<P::State, P::Cost>> SearchProblem for Reversed<'_, P, B> {
    type State = P::State;
    type Action = ();
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.goals[0].clone()
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.goals[1..].to_vec()
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<(), P::State, P::Cost>) {
        self.backward.predecessors(state, out);
    }

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        self.problem.index().filter(|index| index.size() <= self.max_index)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
