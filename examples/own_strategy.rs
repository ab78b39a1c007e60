//! A strategy of your own, beside two of ours: hill climbing that never returns to a state.

use std::collections::HashSet;

use statewalk::strategies::{AStar, Greedy};
use statewalk::{
    Comparison, Error, Limits, Run, SearchProblem, Solution, Stop, Strategy, for_each_successor,
};
use statewalk_robot::{Board, Robot};

struct HillClimbing;

impl<P: SearchProblem> Strategy<P> for HillClimbing {
    fn name(&self) -> String {
        "hill-climbing".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        // What the closure owns survives a stop, so the search can be resumed.
        let (mut path, mut seen) = (vec![problem.start()], HashSet::from([problem.start()]));
        let depth_limit = limits.depth.unwrap_or(usize::MAX);
        Ok(Run::new(move |monitor| {
            while let Some(here) = path.last().filter(|state| !problem.is_goal(state)) {
                if path.len() > depth_limit {
                    return Err(Stop::DepthLimit(depth_limit).into());
                }
                monitor.expand(here)?;
                monitor.claim_bytes(2 * (size_of_val(here) + problem.heap_bytes(here)))?;
                let mut best = None;
                for_each_successor(problem, here, |_, next, _| {
                    monitor.add_generated(1);
                    let estimate = problem.heuristic(&next);
                    if !seen.contains(&next)
                        && best.as_ref().is_none_or(|(least, _)| estimate < *least)
                    {
                        best = Some((estimate, next));
                    }
                })?;
                // A local dead end does not prove the problem unsolvable, so return a stop and not
                // `Ok(None)`.
                let (_, next) = best.ok_or(Stop::Incomplete)?;
                seen.insert(next.clone());
                path.push(next);
            }
            Ok(Some(Solution::from_states(problem, path.clone())?))
        }))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = [[0; 12]; 12];
    rows[6][3..].fill(1);
    let robot = Robot::new(Board::from_rows(&rows)?)?;
    print!("{}", Comparison::new(&robot).with(HillClimbing).with(Greedy).with(AStar).run());
    Ok(())
}
