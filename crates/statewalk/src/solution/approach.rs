//! A path that ends as near to a goal as a search got.

use super::{Retrace, Solution};
use crate::{Cost, Error, SearchProblem};

/// The path to the state with the lowest heuristic, from a search that found no solution. It comes
/// from [`Report::closest_approach`](crate::Report::closest_approach), which has an example.
///
/// It is no [`Solution`], and need not be the cheapest path to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Approach<A, S, C> {
    path: Solution<A, S, C>,
    estimate: C,
}

impl<A: Clone, S: Clone + Eq, C: Cost> Approach<A, S, C> {
    /// `states` are canonical, and lead from a start.
    pub(crate) fn new<P>(problem: &P, states: Vec<S>) -> Result<Self, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let path = Retrace::from_path(problem, states)?.into_path(problem)?;
        Ok(Self { estimate: problem.heuristic(path.goal()), path })
    }

    /// The actions in order. There are none if no state is closer than a start.
    pub fn actions(&self) -> &[A] {
        self.path.actions()
    }

    /// The states from a start to the [`end`](Self::end), both included.
    pub fn states(&self) -> &[S] {
        &self.path.states
    }

    /// The state that is closest to a goal.
    pub fn end(&self) -> &S {
        self.path.goal()
    }

    /// The sum of the actions' costs.
    pub fn cost(&self) -> C {
        self.path.cost()
    }

    /// The heuristic at the end.
    pub fn estimate(&self) -> C {
        self.estimate
    }
}
