//! What turns the best-first loop's goals into solutions.

use std::hash::Hash;

use crate::engine::Closest;
use crate::engine::best_first::{BestFirst, Order};
use crate::problem::Space;
use crate::solution::Retrace;
use crate::{Cost, Guarantee, Halt, Limits, Monitor, RunResult, SearchProblem};

/// A search for the first goal in the order `O`. It holds no reference to the problem.
pub(crate) struct FirstGoal<A, S, C, O> {
    pub search: BestFirst<S, C, O>,
    actions: std::marker::PhantomData<A>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost, O: Order> FirstGoal<A, S, C, O> {
    pub fn new(space: &impl Space<S>, order: O, limits: &Limits) -> Self {
        let mut search = BestFirst::new(space, order, limits);
        search.use_dominance(space.problem());
        Self { search, actions: std::marker::PhantomData }
    }

    /// The solution, with no guarantee, or `None` once the open list is empty.
    #[inline]
    fn first_solution<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let search = &mut self.search;
        if monitor.closest.is_some() {
            search.keep_closest();
        }
        let mut find = || {
            let Some(goal) = search.next_goal(space, &mut monitor.tracker)? else {
                return Ok(None);
            };
            let mut retrace =
                Retrace::from_ancestors(space.problem(), search.tree.ancestors(goal))?;
            retrace.expect_cost(search.tree.g(goal), search.tree.has_reopened);
            Ok(Some(retrace.into_solution(space.problem())?))
        };
        let found = find();
        if let (Err(Halt::Stopped(_)), Some(_)) = (&found, monitor.choice) {
            let f = search.next_to_expand().map(|id| search.tree.f(space.problem(), id));
            monitor.latest_f = f.transpose()?;
        }
        let closest = search.closest.as_ref().and_then(Closest::id);
        if let (Some(id), Ok(None) | Err(_)) = (closest, &found) {
            monitor.note_closest(search.tree.ancestors(id));
        }
        found
    }

    #[inline]
    pub fn resume<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &impl Space<S, Cost = C, Problem = P>,
        monitor: &mut Monitor<'_, P>,
    ) -> RunResult<P> {
        let Some(solution) = self.first_solution(space, monitor)? else {
            return self.search.cutoffs.conclude();
        };
        let order = self.search.order;
        Ok(Some(match order.guarantee() {
            Guarantee::Nothing => solution,
            _ if self.search.cutoffs.might_beat(solution.cost()) => solution,
            guarantee if order.is_informed() => {
                solution.with_guarantee_if_admissible(space.problem(), guarantee)
            }
            guarantee => solution.with_guarantee(guarantee),
        }))
    }
}
