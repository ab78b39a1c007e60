//! Checks of the states, the successors, the heuristic and the dead ends.

use super::{Fault, Steps, Survey};
use crate::problem::checked_estimate;
use crate::storage::{Id, hash_of};
use crate::{Cost, Error, SearchProblem};

/// Equal states with different hashes are stored twice. Each is compared with so many before it.
const COMPARED_STATES: usize = 64;
/// The first so many are compared with all before them.
const FULLY_COMPARED: usize = 3000;
/// The rounding that a heuristic's own arithmetic is allowed, in additions.
pub(super) const ROUNDING: usize = 64;

impl<P: SearchProblem> Survey<'_, P> {
    pub(super) fn check_identity(&mut self, id: Id, copy: &P::State, steps: &Steps<P>) {
        let (states, at) = (self.atlas.states(), id as usize);
        let near = if at < FULLY_COMPARED { 0 } else { at - COMPARED_STATES };
        let ancestors =
            self.atlas.way_back(id).take(COMPARED_STATES).map(|edge| &states[edge.from as usize]);
        let has_twin = states[near..at].iter().chain(ancestors).any(|other| other == copy);
        let edges = self.atlas.edges_from(id);
        let charted = edges.iter().map(|edge| (&states[edge.to as usize], edge.cost));
        let differs =
            at < self.atlas.expanded && !charted.eq(steps.iter().map(|(next, cost)| (next, *cost)));
        if states[at] != *copy || hash_of(&states[at]) != hash_of(copy) {
            self.note(
                Fault::EqHash,
                id,
                "this state and its clone are unequal, or hash differently",
            );
        } else if has_twin {
            self.note(
                Fault::EqHash,
                id,
                "this state equals an earlier one, but hashes differently",
            );
        }
        if differs {
            self.note(
                Fault::Nondeterministic,
                id,
                "two calls gave different successors, costs or orders here",
            );
        }
    }

    pub(super) fn check_estimates(
        &mut self,
        id: Id,
        state: &P::State,
        steps: &Steps<P>,
    ) -> Result<(), Error> {
        let problem = self.problem;
        let estimate = checked_estimate(problem.heuristic(state))?;
        if let Some(cost) = self.costs[id as usize] {
            if cost.is_clearly_below(estimate, ROUNDING + self.atlas.states().len().isqrt()) {
                let message = format_args!(
                    "the heuristic gives {estimate:?} here, but a goal can be reached for {cost:?}"
                );
                self.note(Fault::Inadmissible, id, message);
            }
            if problem.is_dead_end(state) {
                self.note(
                    Fault::DeadEnd,
                    id,
                    format_args!(
                        "this is called a dead end, but a goal can be reached for {cost:?}"
                    ),
                );
            }
            if let Some(reason) = (id == 0).then(|| problem.known_unsolvable()).flatten() {
                self.note(
                    Fault::DeadEnd,
                    id,
                    format_args!("there is a solution, although the problem says: {reason}"),
                );
            }
        }
        if problem.is_goal(state) && estimate != Cost::ZERO {
            self.note(
                Fault::GoalEstimate,
                id,
                format_args!("the heuristic gives {estimate:?} at this goal"),
            );
        }
        for (next, cost) in steps {
            let onward = checked_estimate(problem.heuristic(next))?;
            if onward
                .checked_add(*cost)
                .is_some_and(|total| total.is_clearly_below(estimate, ROUNDING))
            {
                let message = format_args!(
                    "the heuristic falls from {estimate:?} here to {onward:?} over a step of {cost:?}"
                );
                self.note(Fault::Inconsistent, id, message);
            }
        }
        Ok(())
    }
}
