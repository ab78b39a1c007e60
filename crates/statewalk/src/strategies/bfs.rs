//! Breadth-first search.

use std::hash::Hash;

use crate::engine::best_first::policies::Closest;
use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::{Space, indexed};
use crate::scratch::Reused;
use crate::search::{forward_help, looking_ahead};
use crate::storage::Id;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, StateIndex,
    Strategy,
};

/// Breadth-first search: finds a solution with the fewest steps, whatever they cost. Where all
/// steps cost the same, it is the fastest exact strategy that needs no heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bfs;

impl<P: SearchProblem> Strategy<P> for Bfs {
    fn name(&self) -> String {
        "bfs".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let space = indexed(problem);
        let mut search = FewestSteps::new(space.index.as_ref(), limits);
        if const { P::IS_COSTLY } {
            search.search.actions.keep_all();
        }
        Ok(Run::new(move |monitor| search.resume(&space, monitor)).keeping_closest().retrying())
    }
}

/// The search of [`Bfs`]. It holds no reference to the problem.
pub(crate) struct FewestSteps<A, S, C> {
    pub search: Reused<BreadthFirst<A, S, C>>,
    closest: Closest<C>,
    /// The states before this one have been offered to `closest`.
    offered: usize,
    /// It is kept in case building its solution fails, and is tried again.
    goal: Option<Id>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> FewestSteps<A, S, C> {
    pub fn new(index: Option<&impl StateIndex<S>>, limits: &Limits) -> Self {
        Self {
            search: BreadthFirst::new(index, limits),
            closest: Closest::new(),
            offered: 0,
            goal: None,
        }
    }

    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let goal = if self.goal.is_some() { Ok(self.goal) } else { self.find_goal(space, monitor) };
        if let Some(id) = self.closest.id().filter(|_| !matches!(goal, Ok(Some(_)))) {
            monitor.note_closest(&self.search.nodes.states, &self.search.path_to(id));
        }
        self.goal = goal?;
        let solution =
            self.goal.map(|goal| self.search.solution(space.problem, goal)).transpose()?;
        self.search.uncount_surplus(&mut monitor.tracker.meter);
        let Some(solution) = solution else { return Ok(None) };
        Ok(Some(monitor.confirmed(space.problem, solution)?.with_guarantee(Guarantee::FewestSteps)))
    }

    fn find_goal<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Option<Id>, Halt> {
        let keeps_closest = monitor.closest.is_some();
        loop {
            // New states are offered after each expansion, so that the limits cover that work too.
            let until = if keeps_closest { self.search.next + 1 } else { usize::MAX };
            let help = forward_help(monitor.parallel.as_deref(), space.problem);
            let event = looking_ahead(help, &mut monitor.tracker, |ahead, tracker| {
                self.search.run_with(space, &mut (), until, ahead, tracker)
            });
            while keeps_closest && let Some(state) = self.search.nodes.states.get(self.offered) {
                self.closest
                    .offer(self.offered as Id, space.problem.heuristic(state), |_| false)?;
                self.offered += 1;
            }
            match event? {
                Event::Goal(id) => return Ok(Some(id)),
                Event::Paused => {}
                Event::Exhausted => return Ok(None),
            }
        }
    }
}
