//! Rebuilds a solution's actions from its states. The search loops store no actions, so this asks
//! for the successors of each state on the path once more. That also shows whether the path is
//! still the one that the search saw.

use std::mem::take;

use super::{Solution, flaw, missing_step};
use crate::cost::rounding::is_below_estimate;
use crate::problem::all_starts;
use crate::{Cost, Error, SearchProblem, for_each_successor};

/// Where the states come from, which decides what is at fault if they are no path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Caller,
    Search,
    /// A search, in which each state stands for all those symmetric to it.
    CanonicalSearch,
}

impl Origin {
    fn blame(self, invalid: Error, changed: String) -> Error {
        if self == Self::Caller { invalid } else { Error::ProblemChanged(changed) }
    }

    pub fn no_start(self) -> Error {
        let changed = "the path found no longer begins at a start".to_owned();
        self.blame(flaw("it does not begin at a start"), changed)
    }

    pub fn no_step(self, steps_before: usize) -> Error {
        let changed = format!("step {} of the path found is no longer offered", steps_before + 1);
        self.blame(missing_step(steps_before), changed)
    }

    pub fn no_goal(self) -> Error {
        let changed = "the path found no longer ends at a goal".to_owned();
        self.blame(flaw("it does not end at a goal"), changed)
    }
}

/// A solution that is being rebuilt. No limit interrupts that, since the solution would be lost.
pub(crate) struct Retrace<A, S, C> {
    /// Real states as far as `actions` go, and from there on the states that were given.
    states: Vec<S>,
    actions: Vec<A>,
    costs: Vec<C>,
    origin: Origin,
    /// What the search took the path to cost, and whether it may really cost less.
    expected: Option<(C, bool)>,
}

impl<A: Clone, S: Clone + Eq, C: Cost> Retrace<A, S, C> {
    pub(super) fn new(states: Vec<S>, origin: Origin) -> Self {
        let steps = states.len().saturating_sub(1);
        let (actions, costs) = (Vec::with_capacity(steps), Vec::with_capacity(steps));
        Self { states, actions, costs, origin, expected: None }
    }

    /// For the canonical states that a search stored, from a start on.
    pub fn from_path(
        problem: &impl SearchProblem<State = S>,
        states: Vec<S>,
    ) -> Result<Self, Error> {
        let mut retrace = Self::new(states, Origin::CanonicalSearch);
        retrace.anchor(problem).map(|()| retrace)
    }

    /// Like `from_path`, from the end back to a start.
    pub fn from_ancestors<'s>(
        problem: &impl SearchProblem<State = S>,
        ancestors: impl Iterator<Item = &'s S>,
    ) -> Result<Self, Error>
    where
        S: 's,
    {
        let mut states = Vec::with_capacity(32);
        states.extend(ancestors.cloned());
        states.reverse();
        Self::from_path(problem, states)
    }

    /// For real states that a search stored, of which the first need not be a start.
    pub fn from_real_states(states: Vec<S>) -> Self {
        Self::new(states, Origin::Search)
    }

    /// Makes it an error if the steps cost more than `cost`, or less unless it `may_be_less`.
    pub fn expect_cost(&mut self, cost: C, may_be_less: bool) {
        self.expected = Some((cost, may_be_less));
    }

    /// Replaces the first state by the start for which it stands.
    pub(super) fn anchor(&mut self, problem: &impl SearchProblem<State = S>) -> Result<(), Error> {
        if self.states.is_empty() {
            return Err(flaw("it has no states"));
        }
        let start = all_starts(problem).find(|start| self.fits(problem, start, 0));
        self.states[0] = start.ok_or_else(|| self.origin.no_start())?;
        Ok(())
    }

    fn fits(&self, problem: &impl SearchProblem<State = S>, real: &S, position: usize) -> bool {
        let is_canonical = self.origin == Origin::CanonicalSearch;
        let canonical = is_canonical.then(|| problem.canonical(real)).flatten();
        *canonical.as_ref().unwrap_or(real) == self.states[position]
    }

    /// Finds the cheapest action to the next state. Returns false if there is no next state.
    pub(super) fn step<P>(&mut self, problem: &P) -> Result<bool, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let (taken, mut cheapest) = (self.actions.len(), None::<(A, S, C)>);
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
        let (action, next, cost) = cheapest.ok_or_else(|| self.origin.no_step(taken))?;
        self.states[taken + 1] = next;
        self.actions.push(action);
        self.costs.push(cost);
        Ok(true)
    }

    fn finish(&mut self) -> Result<Solution<A, S, C>, Error> {
        let solution =
            Solution::new(take(&mut self.states), take(&mut self.actions), take(&mut self.costs))?;
        let add = |total: C, &step: &C| total.add_step(step).unwrap_or(total);
        let (now, steps) = (solution.step_costs().iter().fold(C::ZERO, add), solution.len());
        match self.expected {
            Some((before, may_be_less))
                if is_below_estimate(before, now, steps)
                    || !may_be_less && is_below_estimate(now, before, steps) =>
            {
                let difference = format!("the path found cost {before:?}, and now costs {now:?}");
                Err(Error::ProblemChanged(difference))
            }
            _ => Ok(solution),
        }
    }

    /// Takes all the steps, which must end at a goal.
    #[inline(never)]
    pub fn into_solution<P>(mut self, problem: &P) -> Result<Solution<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        while self.step(problem)? {}
        if !self.states.last().is_some_and(|last| problem.is_goal(last)) {
            return Err(self.origin.no_goal());
        }
        self.finish()
    }

    /// Takes all the steps of a path that may end anywhere.
    pub fn into_path<P>(mut self, problem: &P) -> Result<Solution<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        while self.step(problem)? {}
        self.finish()
    }
}
