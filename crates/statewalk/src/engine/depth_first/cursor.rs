//! The depth-first loop's position in the state space.

use crate::search::Meter;
use crate::{Error, SearchProblem, SolutionOf, Stop};

/// A path from a start, whose end is the current position.
pub(super) trait Cursor<P: SearchProblem> {
    /// A move not yet made.
    type Step;

    /// Drops the path and goes to `start`.
    fn restart(&mut self, start: &P::State) -> Result<(), Error>;

    /// Makes room for one more step on the path.
    fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop>;

    /// Gives `out` each step from here, its cost and, if `informed`, the estimate after it.
    fn steps(
        &mut self,
        informed: bool,
        out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error>;

    /// Goes back along the path to `depth`, and takes a step that was offered there.
    fn take(&mut self, depth: usize, step: Self::Step);

    fn is_goal(&self) -> bool;

    fn is_dead_end(&self) -> bool;

    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T;

    /// The memory that `step` owns.
    fn heap_bytes(problem: &P, step: &Self::Step) -> usize;

    /// The path as a plan.
    fn solution(&self) -> Result<SolutionOf<P>, Error>;
}
