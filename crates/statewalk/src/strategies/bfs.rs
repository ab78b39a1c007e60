//! Breadth-first search.

use crate::engine::breadth_first::breadth_first;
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
        let mut search = breadth_first(problem, limits);
        Ok(Run::new(move |monitor| {
            if let Some(team) = &monitor.team {
                return team.bfs(problem, &mut monitor.watch);
            }
            let Some(goal) = search.find_goal(&mut monitor.watch)? else { return Ok(None) };
            Ok(Some(search.solution(goal)?.with_guarantee(Guarantee::FewestSteps)))
        }))
    }
}
