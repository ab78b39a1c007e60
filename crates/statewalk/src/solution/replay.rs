//! The methods of a solution that need its problem: rebuilding, replaying and verifying.

use super::retrace::Origin;
use super::{Retrace, Solution, flaw, missing_step};
use crate::cost::rounding::Magnitude;
use crate::problem::{all_starts, list_successors};
use crate::{Cost, Error, Guarantee, SearchProblem, Walker, cost};

impl<A: Clone, S: Clone + Eq, C: Cost> Solution<A, S, C> {
    /// The solution through these states, by the cheapest action between each and the next. It
    /// guarantees nothing until a strategy says [otherwise](Self::with_guarantee).
    ///
    /// # Errors
    /// If the states do not lead from a start to a goal, or the cost overflows.
    pub fn from_states<P>(problem: &P, states: impl IntoIterator<Item = S>) -> Result<Self, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let mut retrace = Retrace::new(states.into_iter().collect(), Origin::Caller);
        retrace.anchor(problem)?;
        retrace.into_solution(problem)
    }

    /// Like [`from_steps`](Self::from_steps) without the states, which the problem's [`Walker`]
    /// replays on demand.
    ///
    /// # Errors
    /// If the problem has no walker, or the cost overflows.
    pub fn from_actions<P>(
        problem: &P,
        start: S,
        actions: impl IntoIterator<Item = (A, C)>,
    ) -> Result<Self, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let missing = || Error::Needs("a walker to replay the states".to_owned());
        let mut walker = problem.walker(start.clone()).ok_or_else(missing)?;
        let actions = actions.into_iter().inspect(|(action, _)| walker.apply(action));
        let solution = Self::from_actions_and_goal(start.clone(), actions, start)?;
        let goal = (!solution.is_empty()).then(|| Box::new(walker.state()));
        Ok(Self { goal, ..solution })
    }

    /// The states from the start to the goal, both included. `problem` must be the one that was
    /// solved: a solution that a [`Walker`] found holds no states and replays them one at a time.
    pub fn states<P>(&self, problem: &P) -> impl Iterator<Item = S>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let unstored = &self.actions[self.states.len() - 1..];
        let mut walker = unstored.first().and_then(|_| problem.walker(self.start().clone()));
        self.states.iter().cloned().chain(unstored.iter().map_while(move |action| {
            let walker = walker.as_mut()?;
            walker.apply(action);
            Some(walker.state())
        }))
    }

    /// Replays the solution through the problem's `successors`. Actions need not be comparable, so
    /// they are checked only if the problem has a [`Walker`] to take them;
    /// [`verify_actions`](Self::verify_actions) checks them on any problem.
    ///
    /// # Errors
    /// [`Error::InvalidSolution`] unless it leads from a start to a goal at the stated costs.
    pub fn verify<P>(&self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.replay(problem, |_, _| true)?;
        // Without stored states, the replay has already gone by the actions.
        let stored = &self.states[1..];
        if let Some(mut walker) = stored.first().and_then(|_| problem.walker(self.start().clone()))
        {
            for (step, (action, state)) in self.actions.iter().zip(stored).enumerate() {
                walker.apply(action);
                if walker.state() != *state {
                    return Err(flaw(&format!("action {} leads to another state", step + 1)));
                }
            }
        }
        Ok(())
    }

    /// Like [`verify`](Self::verify), and each action must be the one that `successors` gives for
    /// its step.
    ///
    /// # Errors
    /// As for `verify`.
    pub fn verify_actions<P>(&self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
        A: PartialEq,
    {
        self.replay(problem, A::eq)
    }

    fn replay<P>(&self, problem: &P, is_same_action: impl Fn(&A, &A) -> bool) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        if !all_starts(problem).any(|start| start == *self.start()) {
            return Err(flaw("it does not begin at a start"));
        }
        let mut here = self.start().clone();
        let mut states = self.states(problem).skip(1);
        for (step, (taken, &paid)) in self.actions.iter().zip(&self.step_costs).enumerate() {
            let there = states.next().ok_or_else(|| missing_step(step))?;
            let mut offered = list_successors(problem, &here)?;
            if !offered.any(|(action, next, cost)| {
                cost == paid && next == there && is_same_action(&action, taken)
            }) {
                return Err(missing_step(step));
            }
            here = there;
        }
        if here != *self.goal() {
            return Err(flaw("its actions do not lead to its stated goal"));
        }
        if problem.is_goal(&here) { Ok(()) } else { Err(flaw("it does not end at a goal")) }
    }

    /// Fails unless the problem, which may have changed between turns, still has this solution. The
    /// states must be stored.
    #[inline(never)]
    pub(crate) fn confirm<P>(&self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        if !all_starts(problem).any(|start| start == *self.start()) {
            return Err(Origin::Search.no_start());
        }
        for step in 0..self.states.len() - 1 {
            let (paid, end) = (self.step_costs[step], &self.states[step + 1]);
            let mut offered = list_successors(problem, &self.states[step])?;
            if !offered.any(|(_, next, cost)| cost == paid && next == *end) {
                return Err(Origin::Search.no_step(step));
            }
        }
        if problem.is_goal(self.goal()) { Ok(()) } else { Err(Origin::Search.no_goal()) }
    }

    /// Like [`with_guarantee`](Self::with_guarantee), for a guarantee that rests on the heuristic.
    /// It is withheld if the heuristic overestimates anywhere along the solution.
    #[must_use]
    #[inline]
    pub fn with_guarantee_if_admissible<P>(mut self, problem: &P, guarantee: Guarantee) -> Self
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.overestimated_at = self.first_overestimate(problem);
        self.guarantee =
            if self.overestimated_at.is_some() { Guarantee::Nothing } else { guarantee };
        self
    }

    /// The number of steps after which the heuristic exceeds the cost of the rest.
    #[inline(never)]
    fn first_overestimate<P>(&self, problem: &P) -> Option<usize>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let (mut paid, magnitude) = (C::ZERO, Magnitude::of_path(&self.step_costs));
        let mut step_costs = self.step_costs.iter();
        let mut overestimates = |state: &S| {
            let estimate = problem.heuristic(problem.canonical(state).as_ref().unwrap_or(state));
            let promised = cost::add_estimate(paid, estimate);
            paid = step_costs.next().and_then(|&cost| paid.checked_add(cost)).unwrap_or(paid);
            promised.is_none_or(|promised| magnitude.is_below(self.cost, promised, self.len()))
        };
        let (stored, unstored) = (self.states.len(), &self.actions[self.states.len() - 1..]);
        self.states.iter().position(&mut overestimates).or_else(|| {
            let mut walker = unstored.first().and_then(|_| problem.walker(self.start().clone()))?;
            let found = unstored.iter().position(|action| {
                walker.apply(action);
                overestimates(&walker.state())
            });
            Some(stored + found?)
        })
    }
}
