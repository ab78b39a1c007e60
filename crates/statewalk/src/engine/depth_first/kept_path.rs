//! A copy of an earlier path of the search, such as that of its best solution so far.

use super::{Cursor, DepthFirst, Measure};
use crate::{Error, SearchProblem, SolutionOf};

pub(crate) struct KeptPath<S, T> {
    start: Option<S>,
    steps: Vec<T>,
    /// How many of the steps are also those of the current path.
    pub(super) shared: u32,
}

impl<S, T> KeptPath<S, T> {
    pub(super) fn new() -> Self {
        Self { start: None, steps: Vec::new(), shared: 0 }
    }
}

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// Keeps the current path in place of the last. It copies only the steps that differ, so all
    /// calls together copy no more steps than the search has taken.
    pub fn keep_path(&mut self) {
        let ((start, steps), kept) = (self.cursor.path(), &mut self.kept);
        if kept.shared == 0 {
            kept.start = Some(start.clone());
        }
        kept.steps.truncate(kept.shared as usize);
        kept.steps.extend_from_slice(&steps[kept.steps.len()..]);
        kept.shared = steps.len() as u32;
    }

    /// The path that was kept last.
    pub fn kept_solution(&self) -> Result<SolutionOf<P>, Error> {
        let start = self.kept.start.clone().ok_or(Error::Ended)?;
        K::solution_along(self.problem, start, &self.kept.steps)
    }
}
