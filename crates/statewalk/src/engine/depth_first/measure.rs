//! What g and h count in a depth-first search.

use crate::Cost;

pub(crate) trait Measure<C: Cost>: 'static {
    /// The type of g, h and f.
    type Value: Cost;
    /// Whether the heuristic is asked at all.
    const INFORMED: bool = false;
    /// Whether a node whose f equals the threshold is cut off too.
    const STRICT: bool = false;
    /// Whether one cheapest path to each state is enough, so that a walker may skip the others. A
    /// search with a transposition table does not let it skip.
    const SKIPS_REPEATS: bool = false;

    /// What a step of this `cost` adds to g.
    fn step(cost: C) -> Self::Value;

    /// h, given the problem's estimate.
    fn h(_estimate: C) -> Self::Value {
        Self::Value::ZERO
    }

    /// The g at this `depth` if there is no threshold, where that needs no adding up.
    fn unbounded(_depth: u32) -> Option<Self::Value> {
        None
    }

    /// The same value, if it is one of the problem's costs.
    fn as_cost(_value: Self::Value) -> Option<C> {
        None
    }
}

/// g is the number of steps. With `Threshold::counts_discrepancies`, first choices do not count.
pub(crate) struct Steps;

impl<C: Cost> Measure<C> for Steps {
    type Value = u32;

    fn step(_: C) -> u32 {
        1
    }

    fn unbounded(depth: u32) -> Option<u32> {
        Some(depth)
    }
}

/// IDA* searches the nodes whose f equals its threshold.
pub(crate) type CostUpToThreshold = CostAndEstimate<false>;
/// Branch and bound does not, since they could only tie with its best solution.
pub(crate) type CostBelowThreshold = CostAndEstimate<true>;

/// g is the cost so far, and h the problem's heuristic.
pub(crate) struct CostAndEstimate<const STRICT: bool>;

impl<C: Cost, const STRICT: bool> Measure<C> for CostAndEstimate<STRICT> {
    type Value = C;
    const STRICT: bool = STRICT;
    const INFORMED: bool = true;
    const SKIPS_REPEATS: bool = !STRICT;

    fn step(cost: C) -> C {
        cost
    }

    fn h(estimate: C) -> C {
        estimate
    }

    fn as_cost(value: C) -> Option<C> {
        Some(value)
    }
}
