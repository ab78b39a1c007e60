//! Finds a path's actions from its states, by asking for the successors of each once more. It serves
//! the searches that have not kept the actions.

use super::{Solution, flaw, missing_step};
use crate::problem::{all_starts, list_successors};
use crate::{Cost, Error, SearchProblem};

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
}

impl<A: Clone, S: Clone + Eq, C: Cost> Retrace<A, S, C> {
    pub(super) fn new(states: Vec<S>, origin: Origin) -> Self {
        let steps = states.len().saturating_sub(1);
        let (actions, costs) = (Vec::with_capacity(steps), Vec::with_capacity(steps));
        Self { states, actions, costs, origin }
    }

    /// For the canonical states that a search stored, from a start on.
    pub fn from_path(
        problem: &impl SearchProblem<State = S>,
        states: Vec<S>,
    ) -> Result<Self, Error> {
        let mut retrace = Self::new(states, Origin::CanonicalSearch);
        retrace.anchor(problem).map(|()| retrace)
    }

    /// An empty path with room for `len` canonical states. Call `anchor` unless the first is a real
    /// start.
    #[inline]
    pub fn with_capacity(len: usize) -> Self {
        let (actions, costs) = (Vec::with_capacity(len), Vec::with_capacity(len));
        Self { states: Vec::with_capacity(len), actions, costs, origin: Origin::CanonicalSearch }
    }

    #[inline]
    pub fn add_state(&mut self, state: S) {
        self.states.push(state);
    }

    /// For real states that a search stored, of which the first need not be a start.
    pub fn from_real_states(states: Vec<S>) -> Self {
        Self::new(states, Origin::Search)
    }

    /// Adds the next step, which need not be looked for.
    #[inline]
    pub fn add_known_step(&mut self, action: A, cost: C) {
        self.actions.push(action);
        self.costs.push(cost);
    }

    /// Replaces the first state by the start for which it stands.
    #[inline(never)]
    pub fn anchor(&mut self, problem: &impl SearchProblem<State = S>) -> Result<(), Error> {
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

    /// Finds the cheapest action to the next state.
    #[inline(never)]
    fn find_next_step<P>(&mut self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let (taken, mut cheapest) = (self.actions.len(), None::<(A, S, C)>);
        for (action, next, cost) in list_successors(problem, &self.states[taken])? {
            if cheapest.as_ref().is_none_or(|best| cost < best.2)
                && self.fits(problem, &next, taken + 1)
            {
                cheapest = Some((action, next, cost));
            }
        }
        let (action, next, cost) = cheapest.ok_or_else(|| self.origin.no_step(taken))?;
        self.states[taken + 1] = next;
        self.add_known_step(action, cost);
        Ok(())
    }

    /// Takes all the steps, which must end at a goal.
    pub fn into_solution<P>(self, problem: &P) -> Result<Solution<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let origin = self.origin;
        let path = self.into_path(problem)?;
        if problem.is_goal(path.goal()) { Ok(path) } else { Err(origin.no_goal()) }
    }

    /// Takes all the steps of a path that may end anywhere.
    #[inline]
    pub fn into_path<P>(mut self, problem: &P) -> Result<Solution<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        while self.actions.len() + 1 < self.states.len() {
            self.find_next_step(problem)?;
        }
        Solution::new(self.states, self.actions, self.costs)
    }
}
