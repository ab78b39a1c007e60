//! The current path of a depth-first search.

use super::measure::Measure;
use super::recursion::{Recursion, Subtree};
use super::threshold::Node;
use super::transposition_table::TranspositionTable;
use crate::limits::Meter;
use crate::{Error, Halt, SearchProblem, SolutionOf, Stop};

/// A path from a start. The cursor stands at its end.
pub(crate) trait Cursor<P: SearchProblem>: Sized {
    /// A step that was listed, and can be taken later.
    type Step: Clone;
    /// True for the cursor of a walker that the problem can never have.
    const IS_ABSENT: bool = false;
    const HAS_WALKER: bool = false;

    /// As [`if_present`](crate::problem::if_present).
    fn if_present<R>(cursor: Option<Self>, then: impl FnOnce(Self) -> R) -> Option<R> {
        if const { Self::IS_ABSENT } { None } else { cursor.map(then) }
    }

    /// `None` if the cursor moves no walker, and the problem promises nothing about cycles.
    fn walker_can_revisit(&self) -> Option<bool> {
        None
    }

    fn walker_bytes(&self) -> usize {
        0
    }

    /// Drops the path and goes to `start`.
    fn restart(&mut self, start: &P::State) -> Result<(), Error>;

    /// Makes room for the path to grow by `steps`.
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop>;

    /// Does the part of [`steps`](Self::steps) that takes memory. Call it first.
    fn prepare_steps(&mut self, _: &mut Meter) -> Result<(), Halt> {
        Ok(())
    }

    /// Gives `out` each step from here with its cost and, if `informed`, the h of its end.
    fn steps(
        &mut self,
        informed: bool,
        skips_repeats: bool,
        out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error>;

    /// Backtracks to `depth`, and takes a step that was listed there.
    fn take(&mut self, depth: usize, step: Self::Step);

    fn is_goal(&self) -> bool;

    /// The default suits a cursor that lists no steps into dead ends.
    fn is_dead_end(&self) -> bool {
        false
    }

    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T;

    /// The state to which a step leads, if the step holds it.
    fn end_of(_: &Self::Step) -> Option<&P::State> {
        None
    }

    /// The memory that a step owns.
    fn heap_bytes(_: &P, _: &Self::Step) -> usize {
        0
    }

    /// The number of steps since the path last stood at its present state, if it holds its states.
    fn last_cycle(&self) -> Option<usize> {
        None
    }

    /// The path's start and its steps.
    fn path(&self) -> (&P::State, &[Self::Step]);

    /// The solution that takes these `steps` from `start`.
    fn solution_along(
        problem: &P,
        start: P::State,
        steps: &[Self::Step],
    ) -> Result<SolutionOf<P>, Error>;

    /// The path as a solution.
    fn solution(&self) -> Result<SolutionOf<P>, Error>;

    /// Whether [`recurse`](Self::recurse) may be called.
    fn can_recurse<M: Measure<P::Cost>>(
        &self,
        table: Option<&TranspositionTable<'_, P, M::Value>>,
    ) -> bool;

    /// Searches the subtree of `node`, where the cursor stands and stays.
    fn recurse<M: Measure<P::Cost>>(
        &mut self,
        shared: &mut Recursion<'_, Self::Step, M::Value>,
        table: Option<&mut TranspositionTable<'_, P, M::Value>>,
        node: Node<M::Value>,
    ) -> Subtree;
}
