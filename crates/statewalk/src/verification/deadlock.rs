//! The nearest state that is no goal and has no successors.

use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::indexed;
use crate::storage::Id;
use crate::{Error, Guarantee, Halt, RunResult, Search, SearchProblem, StateIndex, Successors};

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
        let watched = FailsAtDeadlock { problem };
        let space = indexed(&watched);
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

/// The loop stops at the state whose successors fail, so it need not know about deadlocks.
struct FailsAtDeadlock<'p, P> {
    problem: &'p P,
}

#[derive(Debug)]
struct Deadlock;

impl std::fmt::Display for Deadlock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("deadlock")
    }
}

impl std::error::Error for Deadlock {}

impl<P: SearchProblem> SearchProblem for FailsAtDeadlock<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn further_starts(&self) -> Vec<P::State> {
        self.problem.further_starts()
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        out.fill_as_batch(|batch| {
            let before = batch.offered();
            self.problem.successors(state, batch);
            if batch.offered() == before && batch.fault.is_none() && !self.problem.is_goal(state) {
                batch.fail(Deadlock);
            }
        });
    }

    fn index(&self) -> Option<impl StateIndex<P::State>> {
        self.problem.index()
    }

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        self.problem.canonical(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }
}
