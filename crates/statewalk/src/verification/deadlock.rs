//! The nearest state that is no goal and has no successors.

use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::{Deadlock, FailsAtDeadlock, WholeSpace, indexed};
use crate::storage::Id;
use crate::{Error, Guarantee, Halt, RunResult, Search, SearchProblem};

impl<P: SearchProblem> Search<'_, P> {
    /// A path with the fewest steps to a *deadlock*: a state that is no goal and has no successors. `None`
    /// proves that none can be reached. It goes on past goals and declared dead ends, merges symmetric
    /// states, and calls `successors` once for each state.
    ///
    /// ```
    /// // Pay 13 in coins of 3 and 5.
    /// let paying = statewalk::unit_problem(
    ///     13_u32,
    ///     |&owed, out| [3, 5].into_iter().for_each(|coin| out.step_if(coin <= owed, coin, owed.wrapping_sub(coin))),
    ///     |&owed| owed == 0,
    /// );
    /// let stuck = statewalk::Search::new(&paying).find_deadlock()?.expect("2 cannot be paid");
    /// assert_eq!((stuck.actions(), stuck.goal()), (&[3, 3, 5][..], &2));
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached or the problem misbehaves.
    pub fn find_deadlock(self) -> RunResult<P> {
        let (problem, mut tracker) = self.into_tracker();
        let watched = FailsAtDeadlock(problem);
        let whole = WholeSpace::of_classes(&watched);
        let space = indexed(&whole);
        let mut search = BreadthFirst::new(space.index.as_ref(), &tracker.meter.limits);
        search.actions.keep_all();
        loop {
            match search.run(&space, &mut (), usize::MAX, &mut tracker) {
                Ok(Event::Paused) => {}
                Err(Halt::Failed(Error::Successors(cause))) if cause.is::<Deadlock>() => {
                    let path = search.solution(problem, search.next as Id)?;
                    return Ok(Some(path.with_guarantee(Guarantee::FewestSteps)));
                }
                ended => return ended.map(|_| None),
            }
        }
    }
}
