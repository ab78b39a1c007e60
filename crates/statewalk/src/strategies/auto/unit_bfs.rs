//! Breadth-first search that proves its solution the cheapest.
//!
//! The fewest steps are the cheapest if every step that could lie on a shorter or equally long path
//! costs 1. The search watches the cost of each step that it takes. It ends in the middle of a
//! layer, though, and a state in the rest of that layer may reach a goal by a cheaper step. So the
//! steps of those states are looked at too, without storing where they lead.

use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::indexed;
use crate::{Cost, Guarantee, Halt, Limits, Run, SearchProblem, Stop};

/// How many of the newest states are shown to the heuristic at a pause.
const SAMPLE: usize = 16;

/// The run stops with [`Stop::Incomplete`] if some step does not cost 1. At that stop and at a node
/// limit, it leaves any estimate above zero of its newest states in `Monitor::latest_f`. That shows a
/// heuristic which is zero at the start.
pub(super) fn begin<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> Run<'p, P> {
    let space = indexed(problem);
    let (mut search, mut goal) = (BreadthFirst::new(space.index.as_ref(), limits), None);
    Run::new(move |monitor| {
        let mut ended = Ok(());
        if goal.is_none() {
            match search.run(&space, &mut (), usize::MAX, &mut monitor.tracker) {
                Ok(Event::Goal(id)) => goal = Some(id),
                Ok(Event::Paused) => ended = Err(Stop::Incomplete.into()),
                other => ended = other.map(drop),
            }
        }
        if goal.is_some() && !problem.has_only_unit_steps() {
            ended = search.finish_layer(problem, &mut monitor.tracker);
            if ended.is_ok() && search.has_other_costs() {
                ended = Err(Stop::Incomplete.into());
            }
        }
        if let Err(Halt::Stopped(Stop::Incomplete | Stop::NodeLimit(_))) = ended {
            let newest = search.nodes.states.iter().rev().take(SAMPLE);
            monitor.latest_f =
                newest.map(|state| problem.heuristic(state)).find(|&h| h != Cost::ZERO);
        }
        let found = goal.map(|goal| search.solution(problem, goal)).transpose();
        if let Err(halt) = ended {
            // The path of fewest steps may overflow where the cheapest does not.
            monitor.best =
                found.ok().flatten().map(|found| found.with_guarantee(Guarantee::FewestSteps));
            return Err(halt);
        }
        let Some(solution) = found? else { return Ok(None) };
        Ok(Some(monitor.confirmed(problem, solution)?.with_guarantee(Guarantee::Cheapest)))
    })
}
