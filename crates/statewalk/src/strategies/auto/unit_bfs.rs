//! Breadth-first search that proves its solution the cheapest.
//!
//! The fewest steps are the cheapest if every step that could lie on a shorter or equally long path
//! costs 1. The search watches the cost of each step that it takes. It ends in the middle of a
//! layer, though, and a state in the rest of that layer may reach a goal by a cheaper step. So the
//! steps of those states are looked at too, without storing where they lead.

use std::hash::Hash;

use crate::engine::breadth_first::Costs;
use crate::problem::Space;
use crate::strategies::FewestSteps;
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, RunResult, SearchProblem, Solution, Stop,
};

/// How many of the newest states are shown to the heuristic at a pause.
const SAMPLE: usize = 16;

pub(super) struct UnitBfs<A, S, C> {
    fewest: FewestSteps<A, S, C>,
    found: Option<Solution<A, S, C>>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> UnitBfs<A, S, C> {
    pub fn new<P: SearchProblem<Action = A, State = S, Cost = C>>(
        space: &impl Space<S, Cost = C, Problem = P>,
        limits: &Limits,
    ) -> Self {
        let mut fewest = FewestSteps::new(space, limits);
        fewest.search.costs = Costs { must_be_one: true, has_other: false };
        Self { fewest, found: None }
    }

    /// Stops with [`Stop::Incomplete`] if some step does not cost 1. At any stop it leaves the
    /// largest estimate of its newest states in `Monitor::latest_f`, which shows a heuristic that
    /// is zero at the start.
    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let result = self.search(space, monitor);
        if let Err(Halt::Stopped(Stop::Incomplete | Stop::NodeLimit(_))) = result {
            // How many states are stored beyond a goal depends on the loop that found it.
            let search = &self.fewest.search;
            let settled = if self.found.is_some() { search.next } else { search.nodes.len() };
            let newest = search.nodes.states()[..settled].iter().rev().take(SAMPLE);
            monitor.latest_f =
                newest.map(|state| space.problem().heuristic(state)).find(|&h| h != C::ZERO);
        }
        result
    }

    fn search<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        if self.found.is_none() {
            self.found = match self.fewest.resume(space, monitor) {
                // The path of fewest steps may overflow where the cheapest does not.
                Err(Halt::Failed(Error::CostOverflow { .. }))
                    if self.fewest.search.costs.has_other =>
                {
                    return Err(Stop::Incomplete.into());
                }
                found => found?,
            };
            monitor.best.clone_from(&self.found);
        }
        let search = &mut self.fewest.search;
        match &self.found {
            None if !search.has_yielded() => return Ok(None),
            Some(solution) if !solution.is_empty() => {
                search.watch_rest_of_layer(space.problem(), &mut monitor.tracker)?;
            }
            _ => {}
        }
        if search.costs.has_other {
            return Err(Stop::Incomplete.into());
        }
        Ok(self.found.take().map(|solution| solution.with_guarantee(Guarantee::Cheapest)))
    }
}
