//! Breadth-first search.

use crate::engine::breadth_first::BreadthFirst;
use crate::problem::indexed;
use crate::search::Task;
use crate::solution::Retrace;
use crate::{Error, Guarantee, Limits, Run, SearchProblem, Strategy};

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
        let (mut search, mut retrace) = (BreadthFirst::new(&space, (), limits), Retrace::idle());
        Ok(Run::new(move |monitor| {
            if let Some(parallel) = &monitor.parallel {
                return parallel.perform(Task::Bfs, problem, &mut monitor.tracker);
            }
            if retrace.is_idle() {
                let Some(goal) = search.find_goal(&space, &mut monitor.tracker)? else {
                    return Ok(None);
                };
                retrace = Retrace::from_ancestors(problem, search.ancestors(goal))?;
            }
            let solution = retrace.resume(problem, &mut monitor.tracker.meter)?;
            Ok(Some(solution.with_guarantee(Guarantee::FewestSteps)))
        }))
    }
}
