//! Breadth-first search.

use std::hash::Hash;

use crate::engine::Closest;
use crate::engine::breadth_first::BreadthFirst;
use crate::problem::{Space, indexed};
use crate::search::Task;
use crate::solution::Retrace;
use crate::{Cost, Error, Guarantee, Limits, Monitor, Run, RunResult, SearchProblem, Strategy};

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
        let mut search = FewestSteps::new(&space, limits);
        let run = Run::new(move |monitor| {
            search.search.threads = monitor.parallel.as_ref().map_or(1, |parallel| parallel.size());
            match (search.resume(&space, monitor)?, &monitor.parallel) {
                (None, Some(parallel)) if search.search.has_yielded() => {
                    parallel.perform(Task::Bfs(&search.search), problem, &mut monitor.tracker)
                }
                (found, _) => Ok(found),
            }
        });
        Ok(run.keeping_closest())
    }
}

/// The search of [`Bfs`] on one thread. It holds no reference to the problem.
pub(crate) struct FewestSteps<A, S, C> {
    pub search: BreadthFirst<A, S, C>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> FewestSteps<A, S, C> {
    pub fn new<P: SearchProblem<Action = A, State = S, Cost = C>>(
        space: &impl Space<S, Cost = C, Problem = P>,
        limits: &Limits,
    ) -> Self {
        Self { search: BreadthFirst::new(space, (), limits) }
    }

    #[inline]
    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let search = &mut self.search;
        if monitor.closest.is_some() {
            search.closest.get_or_insert_with(Closest::new);
        }
        let mut find = || {
            let Some(goal) = search.find_goal(space, &mut monitor.tracker)? else {
                return Ok(None);
            };
            let retrace = Retrace::from_ancestors(space.problem(), search.ancestors(goal))?;
            let solution = retrace.into_solution(space.problem())?;
            Ok(Some(solution.with_guarantee(Guarantee::FewestSteps)))
        };
        let found = find();
        let closest = search.closest.as_ref().and_then(Closest::id);
        if let (Some(id), Ok(None) | Err(_)) = (closest, &found) {
            monitor.note_closest(search.ancestors(id as usize));
        }
        found
    }
}
