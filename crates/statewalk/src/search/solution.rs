//! A solution, and how it is rebuilt from states and replayed.

use std::fmt;

use crate::problem::representative;
use crate::{Cost, Error, SearchProblem, Walker, for_each_successor, start_states};

/// The [`Solution`] of problem `P`.
pub type SolutionOf<P> =
    Solution<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// What is known about a solution beyond its reaching a goal.
///
/// Strategies that use the heuristic rely on its never overestimating. One that sees it
/// overestimate on the solution itself guarantees [`Nothing`](Self::Nothing) and sets
/// [`Solution::overestimated_at`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// No solution costs less.
    Cheapest,
    /// No solution has fewer steps. Where all steps cost the same, it is the cheapest too.
    FewestSteps,
    /// The solution costs at most this factor times the cheapest.
    WithinFactor(f64),
    /// Better solutions may exist.
    Nothing,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cheapest => f.pad("cheapest"),
            Self::FewestSteps => f.pad("fewest steps"),
            Self::WithinFactor(factor) => {
                // Rounded up, so that the text promises no more than is known.
                f.pad(&format!("within {}x", (factor * 1e3 - 1e-9).ceil() / 1e3))
            }
            Self::Nothing => f.pad("no guarantee"),
        }
    }
}

/// The steps from a start to a goal.
///
/// ```
/// use statewalk::{Guarantee, Search, problem, strategies::Dijkstra};
///
/// let doubling = problem(1, |&n, out| out.push("double", n * 2, 0.5), |&n| n == 4);
/// let solution = Search::new(&doubling).run(Dijkstra)?.into_solution().expect("4 is a power of 2");
/// assert_eq!(solution.actions(), ["double", "double"]);
/// assert_eq!(Vec::from_iter(solution.states(&doubling)), [1, 2, 4]);
/// assert_eq!((solution.cost(), solution.guarantee()), (1.0, Guarantee::Cheapest));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<A, S, C> {
    actions: Vec<A>,
    step_costs: Vec<C>,
    /// Every state, or only the start where a walker can replay the rest.
    states: Vec<S>,
    cost: C,
    guarantee: Guarantee,
    overestimated_at: Option<usize>,
}

impl<A, S, C: Cost> Solution<A, S, C> {
    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, step_costs: Vec<C>) -> Result<Self, Error> {
        let add =
            |sum: C, &cost: &C| sum.checked_add(cost).ok_or_else(|| Error::overflow(sum, cost));
        let cost = step_costs.iter().try_fold(C::ZERO, add)?;
        let guarantee = Guarantee::Nothing;
        Ok(Self { actions, step_costs, states, cost, guarantee, overestimated_at: None })
    }

    /// The solution that takes these steps from `start`, each an action with its state and cost. It
    /// is taken on trust; [`verify`](Self::verify) checks it.
    ///
    /// # Errors
    /// If the cost overflows.
    pub fn from_steps(start: S, steps: impl IntoIterator<Item = (A, S, C)>) -> Result<Self, Error> {
        let steps = steps.into_iter();
        let length = steps.size_hint().0;
        let (mut actions, mut costs) = (Vec::with_capacity(length), Vec::with_capacity(length));
        let mut states = Vec::with_capacity(length + 1);
        states.push(start);
        for (action, state, cost) in steps {
            actions.push(action);
            states.push(state);
            costs.push(cost);
        }
        Self::new(states, actions, costs)
    }

    /// The actions in order.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// What each action costs.
    pub fn step_costs(&self) -> &[C] {
        &self.step_costs
    }

    /// The sum of the actions' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The number of actions.
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    /// Whether the start is itself a goal.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The state at which the solution begins.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// What is known about the solution's quality.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The number of steps after which the heuristic was seen to exceed the cost of the rest of
    /// the solution, which voided the strategy's guarantee.
    pub fn overestimated_at(&self) -> Option<usize> {
        self.overestimated_at
    }

    /// The same solution with this guarantee, which a strategy must have established.
    #[must_use]
    pub fn with_guarantee(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }
}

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

impl<A, S, C: Cost> fmt::Display for Solution<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = if self.len() == 1 { "step" } else { "steps" };
        write!(f, "{} {steps}, cost {:?} ({}", self.len(), self.cost, self.guarantee)?;
        if let Some(step) = self.overestimated_at {
            write!(f, ": the heuristic overestimates after step {step}")?;
        }
        f.write_str(")")
    }
}

fn flaw(what: &str) -> Error {
    Error::InvalidSolution(what.to_owned())
}

fn missing_step(steps_before: usize) -> Error {
    Error::InvalidSolution(format!("step {} is not among the successors", steps_before + 1))
}
