//! Wrappers that give a problem a heuristic, dead ends, symmetry or further starts.

use std::fmt;

use super::walker::{Adapted, without_estimates};
use super::{forward, unless_listed};
use crate::{SearchProblem, Walker};

/// The problem that [`SearchProblem::with_heuristic`] makes.
#[derive(Clone, Debug)]
pub struct WithHeuristic<P, H> {
    pub(crate) problem: P,
    pub(crate) heuristic: H,
}

impl<P: SearchProblem, H: Fn(&P::State) -> P::Cost> SearchProblem for WithHeuristic<P, H> {
    forward!(self => &self.problem, except heuristic walker perimeter);

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        (self.heuristic)(state)
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        self.problem.walker(start).map(without_estimates)
    }
}

/// The problem that [`SearchProblem::with_dead_ends`] makes.
#[derive(Clone, Debug)]
pub struct WithDeadEnds<P, F> {
    pub(crate) problem: P,
    pub(crate) is_dead_end: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> bool> SearchProblem for WithDeadEnds<P, F> {
    forward!(self => &self.problem, except is_dead_end walker);

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        self.problem.is_dead_end(state) || (self.is_dead_end)(state)
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        let is_dead_end =
            |walker: &_| (self.is_dead_end)(&Walker::<P::Action, P::State, P::Cost>::state(walker));
        Some(Adapted::<_, _, true> { walker: self.problem.walker(start)?, is_dead_end })
    }
}

/// The problem that [`SearchProblem::with_symmetry`] makes.
#[derive(Clone, Debug)]
pub struct WithSymmetry<P, F> {
    pub(crate) problem: P,
    pub(crate) canonical: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::State> SearchProblem for WithSymmetry<P, F> {
    forward!(self => &self.problem, except canonical);

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        Some((self.canonical)(state))
    }
}

/// The problem that [`SearchProblem::with_further_starts`] makes.
#[derive(Clone)]
pub struct WithFurtherStarts<P: SearchProblem> {
    pub(crate) problem: P,
    pub(crate) starts: Vec<P::State>,
}

impl<P: SearchProblem> SearchProblem for WithFurtherStarts<P> {
    forward!(self => &self.problem, except further_starts known_unsolvable);

    fn further_starts(&self) -> Vec<P::State> {
        [&self.problem.further_starts()[..], &self.starts].concat()
    }

    /// What the problem knows, it knows of its own starts.
    fn known_unsolvable(&self) -> Option<String> {
        self.problem.known_unsolvable().filter(|_| self.starts.is_empty())
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for WithFurtherStarts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithFurtherStarts").field("problem", &self.problem).finish_non_exhaustive()
    }
}
