//! What makes the best-first loop one strategy or another.

use super::best_first;
use crate::{Cost, Guarantee, Limits, Run, SearchProblem};

/// What distinguishes one best-first strategy from another.
pub(crate) trait Order: Copy + 'static {
    /// Whether the heuristic is asked at all.
    const INFORMED: bool = true;
    /// Whether a state is searched again when a cheaper way to it appears.
    const REOPENS: bool = true;

    /// A state's priority and tie-breaker, lowest first. `total` is `cost + estimate`.
    fn rank<C: Cost>(self, cost: C, estimate: C, total: C) -> (C, C);

    /// How many states may be expanded at each depth.
    fn width(self) -> Option<usize> {
        None
    }

    /// What holds for the first goal taken from the queue.
    fn guarantee(self) -> Guarantee;
}

/// Searches in this order for the first goal.
pub(crate) fn first_goal<'p, P: SearchProblem, O: Order>(
    problem: &'p P,
    limits: &Limits,
    order: O,
) -> Run<'p, P> {
    let mut search = best_first(problem, limits, order);
    Run::new(move |monitor| {
        let Some(solution) = search.next_solution(&mut monitor.watch)? else {
            return search.omissions.conclude();
        };
        let beatable = search.omissions.might_beat(solution.cost());
        Ok(Some(match order.guarantee() {
            Guarantee::Nothing => solution,
            _ if beatable => solution,
            guarantee if O::INFORMED => solution.with_guarantee_if_admissible(problem, guarantee),
            guarantee => solution.with_guarantee(guarantee),
        }))
    })
}
