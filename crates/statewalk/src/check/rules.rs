//! Checks of the states, the successors, the heuristic and the dead ends.

use super::steps::StepsOf;
use super::{Checker, Fault};
use crate::hash::hash_of;
use crate::limits::{Meter, outside_lookups};
use crate::problem::checked_estimate;
use crate::storage::Id;
use crate::{Cost, Error, Halt, SearchProblem, cost};

/// Equal states with different hashes are stored twice. To find them, each state is compared
/// with this number of the states before it.
const COMPARED_STATES: usize = 64;
/// The number of first states that are compared with all before them.
const FULLY_COMPARED: usize = 3000;

fn estimator<C: Cost>() -> &'static str {
    if cost::maximises::<C>() { "bound" } else { "heuristic" }
}

pub(super) fn way_to_goal<C: Cost>(total: C) -> String {
    match cost::maximises::<C>() {
        true => format!("{total:?} can still be gained"),
        false => format!("a goal can be reached for {total:?}"),
    }
}

impl<P: SearchProblem> Checker<'_, P> {
    pub(super) fn check_identity(&mut self, id: Id, copy: &P::State) {
        let (states, at) = (self.graph.states(), id as usize);
        let near = if at < FULLY_COMPARED { 0 } else { at - COMPARED_STATES };
        let ancestors =
            self.graph.path_back(id).take(COMPARED_STATES).map(|edge| &states[edge.from as usize]);
        let has_twin = states[near..at].iter().chain(ancestors).any(|other| other == copy);
        let message = if states[at] != *copy || hash_of(&states[at]) != hash_of(copy) {
            "this state and its clone are unequal, or hash differently"
        } else if has_twin {
            "this state equals an earlier one, but hashes differently"
        } else {
            return;
        };
        self.note(Fault::EqHash, id, message);
    }

    pub(super) fn check_repeatable(&mut self, id: Id, steps: &StepsOf<P>) {
        let (states, edges) = (self.graph.states(), self.graph.edges_from(id));
        let recorded = edges.iter().map(|edge| (&states[edge.to as usize], edge.cost));
        if !recorded.eq(steps.iter().map(|(next, cost)| (next, *cost))) {
            let message = "two calls gave different successors, costs or orders here";
            self.note(Fault::Nondeterministic, id, message);
        }
    }

    /// Returns the estimate.
    pub(super) fn check_estimate(&mut self, id: Id, state: &P::State) -> Result<P::Cost, Error> {
        let (problem, outside_before) = (self.problem, outside_lookups::so_far());
        let estimate = checked_estimate(problem.heuristic(state))?;
        if outside_lookups::so_far() != outside_before {
            let message =
                "the heuristic looks up a state here that its pattern database lacks, and gets 0";
            self.note(Fault::OutsideTable, id, message);
        }
        if let Some(cost) = self.costs[id as usize] {
            if self.magnitude.is_below(cost, estimate, self.graph.states().len().isqrt()) {
                let (name, best) = (estimator::<P::Cost>(), way_to_goal(cost));
                let message = format_args!("the {name} gives {estimate:?} here, but {best}");
                self.note(Fault::Inadmissible, id, message);
            }
            if problem.is_dead_end(state) {
                let message = format!("this is called a dead end, but {}", way_to_goal(cost));
                self.note(Fault::DeadEnd, id, message);
            }
            if let Some(reason) = (id == 0).then(|| problem.known_unsolvable()).flatten() {
                let message =
                    format_args!("there is a solution, although the problem says: {reason}");
                self.note(Fault::DeadEnd, id, message);
            }
        }
        if !cost::maximises::<P::Cost>() && problem.is_goal(state) && estimate != Cost::ZERO {
            let message = format_args!("the heuristic gives {estimate:?} at this goal");
            self.note(Fault::GoalEstimate, id, message);
        }
        Ok(estimate)
    }

    pub(super) fn check_consistent(
        &mut self,
        id: Id,
        estimate: P::Cost,
        steps: &StepsOf<P>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for (next, cost) in steps.iter() {
            meter.pulse()?;
            let onward = checked_estimate(self.problem.heuristic(next))?;
            let magnitude = self.magnitude.with(onward);
            if onward.checked_add(*cost).is_some_and(|total| magnitude.is_below(total, estimate, 0))
            {
                let name = estimator::<P::Cost>();
                let message = format_args!(
                    "the {name} goes from {estimate:?} here to {onward:?} over a step of {cost:?}"
                );
                self.note(Fault::Inconsistent, id, message);
            }
        }
        Ok(())
    }
}
