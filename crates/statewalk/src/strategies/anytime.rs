//! Weighted A* that goes on after its first solution.

use std::hash::Hash;

use super::{FirstGoal, WeightedAStar, with_parameter};
use crate::engine::best_first::Order;
use crate::problem::{Space, indexed};
use crate::{
    Cost, Error, Guarantee, Halt, Limits, Monitor, Run, RunResult, SearchProblem, Solution,
    Strategy,
};

/// Anytime A*: finds a solution as [`WeightedAStar`] does with a weight, by default two, then
/// better ones, and ends with the cheapest.
///
/// Each solution goes to [`Search::on_improvement`](crate::Search::on_improvement) with the factor
/// by which it may miss the cheapest. A stopped search leaves the last in
/// [`Report::best_so_far`](crate::Report::best_so_far).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnytimeAStar(pub(crate) WeightedAStar);

impl AnytimeAStar {
    /// The strategy that begins with this weight, as for [`WeightedAStar::with_weight`].
    pub const fn with_weight(weight: f64) -> Self {
        Self(WeightedAStar::with_weight(weight))
    }
}

impl<P: SearchProblem> Strategy<P> for AnytimeAStar {
    fn name(&self) -> String {
        with_parameter("anytime-astar", self.0.weight, Self::default().0.weight)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let order = self.0.validated_for::<P::Cost>()?;
        let space = indexed(problem);
        let mut search = Improving::new(FirstGoal::new(&space, order, limits), order);
        Ok(Run::new(move |monitor| search.resume(&space, monitor)).keeping_closest())
    }
}

/// A search in the order `O`, which is that of `weighted`. It holds no reference to the problem.
pub(crate) struct Improving<A, S, C, O> {
    pub goals: FirstGoal<A, S, C, O>,
    weighted: WeightedAStar,
    best: Option<Solution<A, S, C>>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost, O: Order> Improving<A, S, C, O> {
    pub fn new(goals: FirstGoal<A, S, C, O>, weighted: WeightedAStar) -> Self {
        Self { goals, weighted, best: None }
    }

    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let problem = space.problem();
        let certified = |solution: Solution<A, S, C>, beatable: bool, guarantee| match beatable {
            true => solution.with_guarantee(Guarantee::Nothing),
            false => solution.with_guarantee_if_admissible(problem, guarantee),
        };
        while let Some(solution) = self.goals.next_solution(space, monitor)? {
            let search = &mut self.goals.search;
            let cost = *search.pruning.incumbent.insert(solution.cost());
            let bound = match search.tree.least_open_f(problem, &mut monitor.tracker.meter) {
                Ok(least) => bound(cost, least, self.weighted.weight),
                // With no time for a sharper bound, the solution still goes out.
                Err(Halt::Stopped(_)) => self.weighted.guarantee(),
                Err(failure) => return Err(failure),
            };
            let solution = certified(solution, search.cutoffs.might_beat(cost), bound);
            monitor.report_improvement(self.best.insert(solution).clone());
        }
        let cutoffs = &self.goals.search.cutoffs;
        let Some(solution) = self.best.take() else { return cutoffs.conclude() };
        let beatable = cutoffs.might_beat(solution.cost());
        Ok(Some(certified(solution, beatable, Guarantee::Cheapest)))
    }
}

/// How far `cost` may be above the cheapest, which is at least `least`. Costs cannot be divided, so
/// the factor is found by bisection.
fn bound<C: Cost>(cost: C, least: Option<C>, weight: f64) -> Guarantee {
    let Some(least) = least.filter(|&least| least < cost) else { return Guarantee::Cheapest };
    let (mut low, mut high) = (1.0, weight);
    for _ in 0..30 {
        let middle = f64::midpoint(low, high);
        let suffices = least.scaled(middle).is_some_and(|scaled| scaled >= cost);
        (low, high) = if suffices { (low, middle) } else { (middle, high) };
    }
    Guarantee::WithinFactor(high)
}
