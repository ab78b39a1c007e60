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
        let mut found = None;
        Ok(Run::new(move |monitor| {
            if let Some(team) = &monitor.team {
                return team.bfs(problem, &mut monitor.watch);
            }
            let retrace = match &mut found {
                Some(retrace) => retrace,
                None => match search.find_goal(&mut monitor.watch)? {
                    Some(goal) => found.insert(search.retrace(goal)?),
                    None => return Ok(None),
                },
            };
            let solution = retrace.resume(problem, &mut monitor.watch.meter)?;
            Ok(Some(solution.with_guarantee(Guarantee::FewestSteps)))
        }))
    }
}
