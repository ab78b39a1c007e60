//! Wrappers that let a problem be searched from its goals.

use std::fmt;
use std::hash::Hash;

use super::{forward, unless_listed};
use crate::error::Cause;
use crate::hash::HashSet;
use crate::{Backward, Batch, Cost, SearchProblem, Successors};

/// Up to so many goals are compared one by one, which is quicker than hashing.
const FEW_GOALS: usize = 8;

#[derive(Clone)]
struct Goals<S> {
    in_order: Vec<S>,
    /// Empty if there are few.
    hashed: HashSet<S>,
}

impl<S: Clone + Eq + Hash> Goals<S> {
    fn new(goals: impl IntoIterator<Item = S>) -> Self {
        let in_order = Vec::from_iter(goals);
        let hashed = in_order.iter().filter(|_| in_order.len() > FEW_GOALS).cloned().collect();
        Self { in_order, hashed }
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
        Self { problem, goals: Goals::new(goals), predecessors }
    }
}

impl<P, F> SearchProblem for WithBackward<P, F>
where
    P: SearchProblem,
    F: Fn(&P::State, &mut Batch<(), P::State, P::Cost>),
{
    forward!(self => &self.problem, except is_goal backward);

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state) || self.goals.contains(state)
    }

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
        Batch::pass_on(|batch| (self.0.predecessors)(state, batch), out);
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
        Self { problem, goals: Goals::new(goals) }
    }
}

impl<P: SearchProblem> SearchProblem for WithReversibleMoves<P> {
    forward!(self => &self.problem, except is_goal backward);

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state) || self.goals.contains(state)
    }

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
