//! What makes the best-first loop one strategy or another.

use crate::problem::checked_estimate;
use crate::{Cost, Error, Guarantee, SearchProblem, cost};

pub(crate) trait Order: Copy + 'static {
    /// Whether `groups_ties` can be true. Otherwise that fast path is not even compiled.
    const MAY_GROUP: bool = false;

    /// Whether the heuristic is asked at all.
    fn is_informed(self) -> bool {
        true
    }

    /// Whether a closed state is reopened when a cheaper path to it appears.
    fn reopens(self) -> bool {
        true
    }

    /// Whether states of one priority may be expanded together. That suits an order which must
    /// expand most of them anyway, and not one that means to dive.
    fn groups_ties(self) -> bool {
        Self::MAY_GROUP
    }

    /// Whether the priority is f, so that no open state has a lower f than the selected one.
    fn ranks_by_f(self) -> bool {
        false
    }

    /// A state's priority and its tie-breaker. The lowest priority is expanded first. The
    /// tie-breaker is only a hint, which some of the open list's queues ignore.
    fn rank<C: Cost>(self, g: C, h: C, f: C) -> (C, C);

    /// How many states may be expanded at each depth.
    fn width(self) -> Option<usize> {
        None
    }

    /// What holds for the first goal that is selected.
    fn guarantee(self) -> Guarantee;

    #[inline(always)]
    fn h<P: SearchProblem>(self, problem: &P, state: &P::State) -> Result<P::Cost, Error> {
        if self.is_informed() {
            checked_estimate(problem.heuristic(state))
        } else {
            Ok(cost::least())
        }
    }
}

/// By g alone, as in Dijkstra's algorithm.
#[derive(Clone, Copy)]
pub(crate) struct UniformCost;

impl Order for UniformCost {
    const MAY_GROUP: bool = true;

    fn is_informed(self) -> bool {
        false
    }

    fn rank<C: Cost>(self, g: C, _: C, _: C) -> (C, C) {
        (g, C::ZERO)
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Cheapest
    }
}
