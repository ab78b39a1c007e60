//! What a stopped run tells `solve` about its progress.

use crate::{Cost, SearchProblem};

/// How many of the newest states are shown to the heuristic.
const SAMPLE: usize = 16;

pub(crate) struct Hints<C> {
    /// No solution costs less, if the heuristic is right.
    pub bound: Option<C>,
    /// Whether a depth-first search seems to be in a finite tree.
    pub is_tree: bool,
    /// Whether a search that does not use the heuristic has seen it give more than zero.
    pub has_estimate: bool,
}

impl<C> Default for Hints<C> {
    #[inline]
    fn default() -> Self {
        Self { bound: None, is_tree: false, has_estimate: false }
    }
}

impl<C: Cost> Hints<C> {
    /// Looks for an estimate among the last `states`. That shows a heuristic which is zero at the start.
    pub fn sample<P: SearchProblem<Cost = C>>(&mut self, problem: &P, states: &[P::State]) {
        let newest = &states[states.len().saturating_sub(SAMPLE)..];
        self.has_estimate = newest.iter().any(|state| problem.heuristic(state) != C::ZERO);
    }
}
