//! The depth-first loop's position in the state space.

use super::Measure;
use super::descent::Place;
use super::sprint::Sprint;
use crate::search::Meter;
use crate::{Error, SearchProblem, SolutionOf, Stop};

/// A path from a start, whose end is the current position.
pub(super) trait Cursor<P: SearchProblem> {
    /// A move not yet made.
    type Step;

    /// Drops the path and goes to `start`.
    fn restart(&mut self, start: &P::State) -> Result<(), Error>;

    /// Makes room for so many more steps on the path.
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop>;

    /// Gives `out` each step from here, its cost and, if `informed`, the estimate after it.
    fn steps(
        &mut self,
        informed: bool,
        out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error>;

    /// Whether [`sprint`](Self::sprint) does anything.
    #[inline(always)]
    fn can_sprint(&self) -> bool {
        false
    }

    /// Searches below the current position without leaving it. If the sprint unwinds, returns how
    /// many steps the position offered.
    fn sprint<M: Measure<P::Cost>>(
        &self,
        _: &mut Sprint<'_, Self::Step, M::Value>,
        _: Place<M::Value>,
    ) -> Option<u32> {
        None
    }

    /// Goes back along the path to `depth`, and takes a step that was offered there.
    fn take(&mut self, depth: usize, step: Self::Step);

    fn is_goal(&self) -> bool;

    fn is_dead_end(&self) -> bool;

    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T;

    /// The memory that `step` owns.
    fn heap_bytes(problem: &P, step: &Self::Step) -> usize;

    /// The path as a solution.
    fn solution(&self) -> Result<SolutionOf<P>, Error>;
}
