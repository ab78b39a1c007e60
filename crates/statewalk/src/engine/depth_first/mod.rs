//! The one depth-first loop.
//!
//! A strategy picks a [`Measure`] of paths, what to [`Remember`], and how to move the bound between
//! passes. The loop moves a `Cursor`, which is the problem's walker if it has one, and keeps the
//! steps yet to be tried on a stack of its own, so depth costs no call stack.

mod cursor;
mod descent;
mod drivers;
mod measure;
mod memory;
mod shuffler;
mod sprint;
mod state_cursor;
mod tally;
mod walker_cursor;

use descent::Descent;
pub(crate) use drivers::{any_goal, deepening, restarting, tightening};
pub(crate) use measure::{CostAndEstimate, Discrepancies, Measure, Steps};
use memory::Memory;
pub(crate) use memory::Remember;
use shuffler::Shuffler;
use state_cursor::StateCursor;
use tally::Tally;
use walker_cursor::WalkerCursor;

use super::Omissions;
use crate::search::{Meter, Watch};
use crate::{Error, Halt, Limits, SearchProblem, SolutionOf, Stop, Walker};

/// A depth-first search, whichever cursor it moves. `V` is the value of its measure.
pub(crate) trait Paths<P: SearchProblem, V> {
    /// Goes on to the next goal within the bound. False once the pass is over.
    fn next_goal(&mut self, watch: &mut Watch<'_, P::State>) -> Result<bool, Halt> {
        self.next_shared_goal(watch, 0, &|_, _| Ok(true))
    }

    /// The same, but a subtree at the depth `split`, or a goal above it, is left alone unless
    /// `claim` grants it, given the choices that lead there. A `split` of zero shares nothing.
    fn next_shared_goal(
        &mut self,
        watch: &mut Watch<'_, P::State>,
        split: u32,
        claim: &dyn Fn(Vec<u32>, &mut Meter) -> Result<bool, Stop>,
    ) -> Result<bool, Halt>;

    /// The solution to the goal just found.
    fn solution(&self) -> Result<SolutionOf<P>, Error>;

    /// The measure of the path to the goal just found.
    fn measure(&self) -> V;

    /// The successors that were listed along the current path but not yet looked at.
    fn untried(&self) -> u64;

    /// Leaves alone every path that measures more than `bound`.
    fn set_bound(&mut self, bound: V);

    /// The least measure that passed the bound in this pass, if any did.
    fn take_excess(&mut self) -> Option<V>;

    /// Begins again from the starts. With a shuffler, the steps must all measure the same.
    fn restart(&mut self, shuffler: Option<Shuffler>);

    fn omissions(&self) -> &Omissions<V>;
}

/// An unbounded depth-first search of `problem`.
pub(crate) fn descent<'p, P: SearchProblem, M: Measure<P::Cost>>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
) -> Box<dyn Paths<P, M::Value> + 'p> {
    let memory = || Memory::new(problem, problem.index(), remember, limits);
    match problem.walker(problem.start()) {
        Some(walker) => {
            let memory = remember.matters_to_walker(walker.can_revisit()).then(memory);
            let cursor = WalkerCursor::new(problem, walker, |start| problem.walker(start));
            Box::new(Descent::<P, M, _, _>::new(problem, cursor, memory, limits))
        }
        None => {
            let cursor = StateCursor::new(problem);
            Box::new(Descent::<P, M, _, _>::new(problem, cursor, Some(memory()), limits))
        }
    }
}
