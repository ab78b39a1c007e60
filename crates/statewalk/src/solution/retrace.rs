//! Rebuilds a solution's actions from its states. The search loops store no actions, so this asks
//! for the successors of each state on the path once more.

use std::mem::take;

use super::{Solution, SolutionOf, flaw, missing_step};
use crate::limits::Meter;
use crate::{Error, Halt, SearchProblem, for_each_successor, start_states};

/// A solution that is being rebuilt, a step at a time so that a limit can interrupt it.
pub(crate) struct Retrace<P: SearchProblem> {
    /// Real states as far as `actions` go, and from there on the states that were given.
    states: Vec<P::State>,
    actions: Vec<P::Action>,
    costs: Vec<P::Cost>,
    /// Whether each given state stands for all those symmetric to it.
    is_canonical: bool,
}

impl<P: SearchProblem> Retrace<P> {
    /// A retrace with nothing to do.
    pub fn idle() -> Self {
        Self { states: Vec::new(), actions: Vec::new(), costs: Vec::new(), is_canonical: false }
    }

    /// Also true once `resume` has returned the solution.
    pub fn is_idle(&self) -> bool {
        self.states.is_empty()
    }

    pub fn new(problem: &P, states: Vec<P::State>, is_canonical: bool) -> Result<Self, Error> {
        let steps = states.len().checked_sub(1).ok_or_else(|| flaw("it has no states"))?;
        let (actions, costs) = (Vec::with_capacity(steps), Vec::with_capacity(steps));
        let mut retrace = Self { states, actions, costs, is_canonical };
        let start = start_states(problem).into_iter().find(|start| retrace.fits(problem, start, 0));
        retrace.states[0] = start.ok_or_else(|| flaw("it does not begin at a start"))?;
        Ok(retrace)
    }

    /// For the canonical states that a search stored, from the goal back to a start.
    pub fn from_ancestors<'s>(
        problem: &P,
        ancestors: impl Iterator<Item = &'s P::State>,
    ) -> Result<Self, Error>
    where
        P::State: 's,
    {
        let mut states = Vec::with_capacity(32);
        states.extend(ancestors.cloned());
        states.reverse();
        Self::new(problem, states, true)
    }

    fn fits(&self, problem: &P, real: &P::State, position: usize) -> bool {
        let canonical = self.is_canonical.then(|| problem.canonical(real)).flatten();
        *canonical.as_ref().unwrap_or(real) == self.states[position]
    }

    /// Finds the cheapest action to the next state. Returns false if there is no next state.
    pub(super) fn step(&mut self, problem: &P) -> Result<bool, Error> {
        let (taken, mut cheapest) = (self.actions.len(), None::<(P::Action, P::State, P::Cost)>);
        if taken + 1 == self.states.len() {
            return Ok(false);
        }
        for_each_successor(problem, &self.states[taken], |action, next, cost| {
            if cheapest.as_ref().is_none_or(|best| cost < best.2)
                && self.fits(problem, &next, taken + 1)
            {
                cheapest = Some((action, next, cost));
            }
        })?;
        let (action, next, cost) = cheapest.ok_or_else(|| missing_step(taken))?;
        self.states[taken + 1] = next;
        self.actions.push(action);
        self.costs.push(cost);
        Ok(true)
    }

    pub(super) fn finish(&mut self, problem: &P) -> Result<SolutionOf<P>, Error> {
        if !self.states.last().is_some_and(|last| problem.is_goal(last)) {
            return Err(flaw("it does not end at a goal"));
        }
        Solution::new(take(&mut self.states), take(&mut self.actions), take(&mut self.costs))
    }

    /// Takes the remaining steps. After a stop it may be called again.
    pub fn resume(&mut self, problem: &P, meter: &mut Meter) -> Result<SolutionOf<P>, Halt> {
        while self.step(problem)? {
            meter.pulse()?;
        }
        Ok(self.finish(problem)?)
    }
}
