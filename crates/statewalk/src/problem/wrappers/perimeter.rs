//! The wrapper that gives a problem a perimeter table.

use std::fmt;

use super::walker::without_estimates;
use super::{forward, unless_listed};
use crate::{Perimeter, SearchProblem, Walker};

/// The problem that [`SearchProblem::with_perimeter`] makes.
#[derive(Clone)]
pub struct WithPerimeter<P: SearchProblem> {
    pub(crate) problem: P,
    pub(crate) table: Perimeter<P::State, P::Cost>,
}

impl<P: SearchProblem> SearchProblem for WithPerimeter<P> {
    forward!(self => &self.problem, except heuristic walker perimeter);

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        // In this order, an estimate that is NaN stays, and is reported.
        let (own, table) = (self.problem.heuristic(state), self.table.estimate(state));
        if own < table { table } else { own }
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        self.problem.walker(start).map(without_estimates)
    }

    #[inline]
    fn perimeter(&self) -> Option<&Perimeter<P::State, P::Cost>> {
        Some(&self.table)
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for WithPerimeter<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithPerimeter")
            .field("problem", &self.problem)
            .field("table", &self.table)
            .finish()
    }
}
