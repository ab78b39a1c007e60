//! Solutions held against their problem: rebuilt from states, replayed and verified.

use super::Solution;
use crate::problem::representative;
use crate::{Cost, Error, Guarantee, SearchProblem, Walker, for_each_successor, start_states};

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
        Self::retrace(problem, states.into_iter(), |real, wanted| real == wanted)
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
        problem.walker(start.clone()).ok_or_else(missing)?;
        let (actions, costs) = actions.into_iter().unzip();
        Self::new(vec![start], actions, costs)
    }

    /// Like `from_states`, for states that stand for their symmetry class.
    pub(crate) fn from_representatives<'s, P>(
        problem: &P,
        states: impl Iterator<Item = &'s S>,
    ) -> Result<Self, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
        S: 's,
    {
        Self::retrace(problem, states, |real, &wanted| {
            problem.canonical(real).as_ref().unwrap_or(real) == wanted
        })
    }

    fn retrace<P, T>(
        problem: &P,
        mut route: impl Iterator<Item = T>,
        matches: impl Fn(&S, &T) -> bool,
    ) -> Result<Self, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let first = route.next().ok_or_else(|| flaw("it has no states"))?;
        let start = start_states(problem).into_iter().find(|start| matches(start, &first));
        let mut here = start.ok_or_else(|| flaw("it does not begin at a start"))?;
        let steps = route.size_hint().0;
        let mut states = Vec::with_capacity(steps + 1);
        let (mut actions, mut costs) = (Vec::with_capacity(steps), Vec::with_capacity(steps));
        for wanted in route {
            let mut cheapest: Option<(A, S, C)> = None;
            for_each_successor(problem, &here, |action, next, cost| {
                if cheapest.as_ref().is_none_or(|best| cost < best.2) && matches(&next, &wanted) {
                    cheapest = Some((action, next, cost));
                }
            })?;
            let (action, next, cost) = cheapest.ok_or_else(|| missing_step(actions.len()))?;
            states.push(std::mem::replace(&mut here, next));
            actions.push(action);
            costs.push(cost);
        }
        if !problem.is_goal(&here) {
            return Err(flaw("it does not end at a goal"));
        }
        states.push(here);
        Self::new(states, actions, costs)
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

    /// Replays the solution through the problem's `successors`.
    ///
    /// # Errors
    /// [`Error::InvalidSolution`] unless it leads from a start to a goal at the stated costs.
    pub fn verify<P>(&self, problem: &P) -> Result<(), Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        if !start_states(problem).contains(self.start()) {
            return Err(flaw("it does not begin at a start"));
        }
        let mut here = self.start().clone();
        let mut states = self.states(problem).skip(1);
        for (step, &paid) in self.step_costs.iter().enumerate() {
            let there = states.next().ok_or_else(|| missing_step(step))?;
            let mut offered = false;
            for_each_successor(problem, &here, |_, next, cost| {
                offered |= cost == paid && next == there;
            })?;
            if !offered {
                return Err(missing_step(step));
            }
            here = there;
        }
        if problem.is_goal(&here) { Ok(()) } else { Err(flaw("it does not end at a goal")) }
    }

    /// Like [`with_guarantee`](Self::with_guarantee), for a guarantee that rests on the heuristic.
    /// It is withheld if the heuristic overestimates anywhere along the solution.
    #[must_use]
    pub fn with_guarantee_if_admissible<P>(self, problem: &P, guarantee: Guarantee) -> Self
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let mut paid = C::ZERO;
        let mut step_costs = self.step_costs.iter();
        let overestimated_at = self.states(problem).position(|state| {
            let promised = paid.checked_add(problem.heuristic(&representative(problem, state)));
            paid = step_costs.next().and_then(|&cost| paid.checked_add(cost)).unwrap_or(paid);
            // The estimate has rounding of its own, on top of the solution's.
            promised.is_none_or(|promised| self.cost.is_clearly_below(promised, self.len() + 8))
        });
        let guarantee = if overestimated_at.is_some() { Guarantee::Nothing } else { guarantee };
        Self { guarantee, overestimated_at, ..self }
    }
}

fn flaw(what: &str) -> Error {
    Error::InvalidSolution(what.to_owned())
}

fn missing_step(steps_before: usize) -> Error {
    Error::InvalidSolution(format!("step {} is not among the successors", steps_before + 1))
}
