//! The steps from a start to a goal.

mod approach;
mod draft;
mod guarantee;
mod replay;
mod retrace;

use std::fmt;

pub use approach::Approach;
pub(crate) use draft::Draft;
pub use guarantee::Guarantee;
pub(crate) use retrace::Retrace;

use crate::cost::rounding::Magnitude;
use crate::{Cost, Error, Reward, SearchProblem, cost};

/// The [`Solution`] of problem `P`.
pub type SolutionOf<P> =
    Solution<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// The steps from a start to a goal.
///
/// ```
/// use statewalk::{Guarantee, Search, problem, strategies::Dijkstra};
///
/// let doubling = problem(1, |&n, out| out.push("double", n * 2, 0.5), |&n| n == 4);
/// let solution = Search::new(&doubling).run(Dijkstra)?.into_solution().expect("4 is a power of 2");
/// assert_eq!(solution.actions(), ["double", "double"]);
/// assert_eq!(Vec::from_iter(solution.states(&doubling)), [1, 2, 4]);
/// assert_eq!((solution.start(), solution.goal()), (&1, &4));
/// assert_eq!((solution.cost(), solution.guarantee()), (1.0, Guarantee::Cheapest));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<A, S, C> {
    actions: Vec<A>,
    step_costs: Vec<C>,
    /// Every state, or only the start where a walker can replay the rest.
    states: Vec<S>,
    /// The last state, if `states` lacks it. In a box, a large one does not fill the stack.
    goal: Option<Box<S>>,
    cost: C,
    guarantee: Guarantee,
    overestimated_at: Option<usize>,
}

impl<A, S, C: Cost> Solution<A, S, C> {
    #[inline(always)]
    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, step_costs: Vec<C>) -> Result<Self, Error> {
        let add =
            |sum: C, &cost: &C| sum.checked_add(cost).ok_or_else(|| Error::overflow(sum, cost));
        let cost = step_costs.iter().try_fold(C::ZERO, add)?;
        let guarantee = Guarantee::Nothing;
        Ok(Self {
            actions,
            step_costs,
            states,
            goal: None,
            cost,
            guarantee,
            overestimated_at: None,
        })
    }

    /// Like [`from_actions`](Self::from_actions), for a strategy that knows the `goal` at which the
    /// actions end, so that they need not be replayed. The problem must have a walker.
    ///
    /// # Errors
    /// If the cost overflows.
    pub fn from_actions_and_goal(
        start: S,
        actions: impl IntoIterator<Item = (A, C)>,
        goal: S,
    ) -> Result<Self, Error> {
        let (actions, costs): (Vec<A>, _) = actions.into_iter().unzip();
        let goal = (!actions.is_empty()).then(|| Box::new(goal));
        Ok(Self { goal, ..Self::new(vec![start], actions, costs)? })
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

    /// The state at which the solution ends.
    pub fn goal(&self) -> &S {
        self.goal.as_deref().unwrap_or(&self.states[self.states.len() - 1])
    }

    /// For a path from [`find_cycle`](crate::Search::find_cycle): the number of steps before the cycle.
    /// It is `None` if the path does not end at a state that it has visited before.
    pub fn cycle_start(&self) -> Option<usize>
    where
        S: PartialEq,
    {
        self.states.iter().take(self.len()).position(|state| state == self.goal())
    }

    /// What is known about the solution's quality.
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// Whether `total`, which belongs to the solution `other`, beats this one by more than rounding.
    pub(crate) fn is_beaten_by(&self, total: C, other: &Self) -> bool {
        let magnitude = Magnitude::of_path(self.step_costs.iter().chain(&other.step_costs));
        magnitude.is_below(total, self.cost, self.len() + other.len())
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.guarantee == Guarantee::optimal::<C>()
    }

    /// The number of steps after which the heuristic was seen to exceed the cost of the rest of
    /// the solution, or a bound to fall short of its reward. That voided the strategy's guarantee.
    pub fn overestimated_at(&self) -> Option<usize> {
        self.overestimated_at
    }

    /// The same solution with this guarantee, which a strategy must have established.
    #[must_use]
    pub fn with_guarantee(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }
}

impl<A, S, R: Copy> Solution<A, S, Reward<R>> {
    /// The sum of the actions' rewards.
    pub fn reward(&self) -> R {
        self.cost.0
    }
}

impl<A, S, C: Cost> fmt::Display for Solution<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = if self.len() == 1 { "step" } else { "steps" };
        write!(
            f,
            "{} {steps}, {} {:?} ({}",
            self.len(),
            cost::noun::<C>(),
            self.cost,
            self.guarantee
        )?;
        if let Some(step) = self.overestimated_at {
            let fault = match cost::maximises::<C>() {
                true => "the bound is too low",
                false => "the heuristic overestimates",
            };
            write!(f, ": {fault} after step {step}")?;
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
