//! Wrappers that let a problem be searched from its goals.

use std::fmt;
use std::hash::Hash;

use super::walker::{Adapted, Changes};
use super::{forward, unless_listed};
use crate::error::Cause;
use crate::hash::HashSet;
use crate::{Backward, Batch, Cost, SearchProblem, Successors, Walker};

/// Up to this many goals are compared one by one, which is quicker than hashing.
const FEW_GOALS: usize = 8;

#[derive(Clone)]
struct Goals<S> {
    in_order: Vec<S>,
    /// Empty if there are few.
    hashed: HashSet<S>,
    /// Whether the inner problem's goal test rejects any of them. Its walker and its proof of
    /// unsolvability know nothing of such goals.
    are_new: bool,
}

impl<S: Clone + Eq + Hash> Goals<S> {
    fn new(problem: &impl SearchProblem<State = S>, goals: impl IntoIterator<Item = S>) -> Self {
        let in_order = Vec::from_iter(goals);
        let hashed = in_order.iter().filter(|_| in_order.len() > FEW_GOALS).cloned().collect();
        let are_new = in_order.iter().any(|goal| !problem.is_goal(goal));
        Self { in_order, hashed, are_new }
    }

    #[inline]
    fn contains(&self, state: &S) -> bool {
        if self.hashed.is_empty() {
            self.in_order.contains(state)
        } else {
            self.hashed.contains(state)
        }
    }
}

impl<S: Clone + Eq + Hash> Changes<S> for &Goals<S> {
    #[inline]
    fn is_added_goal(self, state: impl FnOnce() -> S) -> bool {
        self.are_new && self.contains(&state())
    }
}

/// Every method but `backward`, for a wrapper with the fields `problem` and `goals`.
macro_rules! forward_with_goals {
    () => {
        forward!(self => &self.problem, except is_goal known_unsolvable walker backward);

        #[inline]
        fn is_goal(&self, state: &P::State) -> bool {
            self.problem.is_goal(state) || self.goals.are_new && self.goals.contains(state)
        }

        fn known_unsolvable(&self) -> Option<String> {
            self.problem.known_unsolvable().filter(|_| !self.goals.are_new)
        }

        fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
            Some(Adapted { walker: self.problem.walker(start)?, changes: &self.goals })
        }
    };
}

/// The problem that [`SearchProblem::with_backward`] makes.
#[derive(Clone)]
pub struct WithBackward<P: SearchProblem, F> {
    problem: P,
    goals: Goals<P::State>,
    predecessors: F,
}

impl<P: SearchProblem, F> WithBackward<P, F> {
    pub(crate) fn new(
        problem: P,
        goals: impl IntoIterator<Item = P::State>,
        predecessors: F,
    ) -> Self {
        Self { goals: Goals::new(&problem, goals), problem, predecessors }
    }
}

impl<P, F> SearchProblem for WithBackward<P, F>
where
    P: SearchProblem,
    F: Fn(&P::State, &mut Batch<(), P::State, P::Cost>),
{
    forward_with_goals!();

    fn backward(&self) -> Option<impl Backward<P::State, P::Cost>> {
        Some(ByClosure(self))
    }
}

struct ByClosure<'w, P: SearchProblem, F>(&'w WithBackward<P, F>);

impl<P, F> Backward<P::State, P::Cost> for ByClosure<'_, P, F>
where
    P: SearchProblem,
    F: Fn(&P::State, &mut Batch<(), P::State, P::Cost>),
{
    fn goals(&self) -> Vec<P::State> {
        self.0.goals.in_order.clone()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, out: &mut impl Successors<(), P::State, P::Cost>) {
        out.fill_as_batch(|batch| (self.0.predecessors)(state, batch));
    }
}

/// The problem that [`SearchProblem::with_reversible_moves`] makes.
#[derive(Clone)]
pub struct WithReversibleMoves<P: SearchProblem> {
    problem: P,
    goals: Goals<P::State>,
}

impl<P: SearchProblem> WithReversibleMoves<P> {
    pub(crate) fn new(problem: P, goals: impl IntoIterator<Item = P::State>) -> Self {
        Self { goals: Goals::new(&problem, goals), problem }
    }
}

impl<P: SearchProblem> SearchProblem for WithReversibleMoves<P> {
    forward_with_goals!();

    fn backward(&self) -> Option<impl Backward<P::State, P::Cost>> {
        Some(BySuccessors(self))
    }
}

struct BySuccessors<'w, P: SearchProblem>(&'w WithReversibleMoves<P>);

impl<P: SearchProblem> Backward<P::State, P::Cost> for BySuccessors<'_, P> {
    fn goals(&self) -> Vec<P::State> {
        self.0.goals.in_order.clone()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, out: &mut impl Successors<(), P::State, P::Cost>) {
        self.0.problem.successors(state, &mut WithoutActions(out));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

struct WithoutActions<'o, O>(&'o mut O);

impl<A, S, C: Cost, O: Successors<(), S, C>> Successors<A, S, C> for WithoutActions<'_, O> {
    #[inline]
    fn push(&mut self, _: A, next: S, cost: C) {
        self.0.push((), next, cost);
    }

    #[inline]
    fn push_if(&mut self, possible: bool, _: A, next: S, cost: C) {
        self.0.push_if(possible, (), next, cost);
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.0.fail(error);
    }
}

impl<P: SearchProblem + fmt::Debug, F> fmt::Debug for WithBackward<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithBackward").field("problem", &self.problem).finish_non_exhaustive()
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for WithReversibleMoves<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithReversibleMoves")
            .field("problem", &self.problem)
            .finish_non_exhaustive()
    }
}
