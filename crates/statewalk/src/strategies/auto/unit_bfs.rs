//! Breadth-first search that proves its solution the cheapest.
//!
//! The fewest steps are the cheapest if every step that could lie on a shorter or equally long path
//! costs 1. The search watches the cost of each step that it takes. It ends in the middle of a
//! layer, though, and a state in the rest of that layer may reach a goal by a cheaper step. So the
//! steps of those states are looked at too, without storing where they lead.

use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::indexed;
use crate::search::{forward_help, looking_ahead};
use crate::{Guarantee, Limits, Run, SearchProblem, Stop, cost};

/// The run stops with [`Stop::Incomplete`] if some step does not cost 1.
pub(super) fn begin<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> Run<'p, P> {
    let space = indexed(problem);
    let (mut search, mut goal) = (BreadthFirst::new(space.index.as_ref(), limits), None);
    Run::new(move |monitor| {
        let mut ended = Ok(());
        if goal.is_none() {
            let help = forward_help(monitor.parallel.as_deref(), problem);
            match looking_ahead(help, &mut monitor.tracker, |ahead, tracker| {
                search.run_with(&space, &mut (), usize::MAX, ahead, tracker)
            }) {
                Ok(Event::Goal(id)) => goal = Some(id),
                Ok(Event::Paused) => ended = Err(Stop::Incomplete.into()),
                other => ended = other.map(drop),
            }
        }
        if goal.is_some() && !problem.has_only_unit_steps() {
            let help = forward_help(monitor.parallel.as_deref(), problem);
            ended = looking_ahead(help, &mut monitor.tracker, |ahead, tracker| {
                search.finish_layer(problem, ahead, tracker)
            });
            if ended.is_ok() && search.has_other_costs() {
                ended = Err(Stop::Incomplete.into());
            }
        }
        if ended.is_err() {
            monitor.hints.sample(problem, &search.nodes.states);
            // Every solution leaves the layers that are wholly expanded, by steps of 1.
            monitor.hints.bound =
                cost::units(search.depth() as u64).filter(|_| !search.has_other_costs());
        }
        let found = goal.map(|goal| search.solution(problem, goal)).transpose();
        if let Err(halt) = ended {
            // The path of fewest steps may overflow where the cheapest does not.
            if let Ok(Some(found)) = found
                && monitor.is_improvement(found.cost())
            {
                monitor.best = Some(found.with_guarantee(Guarantee::FewestSteps));
            }
            return Err(halt);
        }
        let Some(solution) = found? else { return Ok(None) };
        Ok(Some(monitor.confirmed(problem, solution)?.with_guarantee(Guarantee::Cheapest)))
    })
}
