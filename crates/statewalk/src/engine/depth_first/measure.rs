//! What g and h count in a depth-first search.

use crate::Cost;

pub(crate) trait Measure<C: Cost>: 'static {
    /// The type of g, h and f.
    type Value: Cost;
    /// Whether the heuristic is asked at all.
    const INFORMED: bool = false;
    /// Whether a node whose f equals the threshold is cut off too.
    const STRICT: bool = false;
    /// Whether what a step adds may depend on the path before it. The g in a transposition table
    /// then holds for one pass only.
    const DEPENDS_ON_PATH: bool = false;

    /// Whether it wants one cheapest path to each state, so that a walker may skip the others. That
    /// holds only without a transposition table.
    const SKIPS_REPEATS: bool = false;

    /// What a step adds to g, given its cost and its position among its siblings.
    fn step(cost: C, position: u32) -> Self::Value;

    /// h, given the problem's estimate.
    fn h(_estimate: C) -> Self::Value {
        Self::Value::ZERO
    }

    /// The same value, if it is one of the problem's costs.
    fn as_cost(_value: Self::Value) -> Option<C> {
        None
    }
}

/// g is the number of steps.
pub(crate) struct Steps;

impl<C: Cost> Measure<C> for Steps {
    type Value = u32;

    fn step(_: C, _: u32) -> u32 {
        1
    }
}

/// g is the number of steps that are not their state's first choice.
pub(crate) struct Discrepancies;

impl<C: Cost> Measure<C> for Discrepancies {
    type Value = u32;
    // A walker may leave out steps into its own path, which shifts the positions of the others.
    const DEPENDS_ON_PATH: bool = true;

    fn step(_: C, position: u32) -> u32 {
        u32::from(position > 0)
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

    fn step(cost: C, _: u32) -> C {
        cost
    }

    fn h(estimate: C) -> C {
        estimate
    }

    fn as_cost(value: C) -> Option<C> {
        Some(value)
    }
}
