//! What a depth-first search holds against its bound.

use crate::Cost;

pub(crate) trait Measure<C: Cost>: 'static {
    type Value: Cost;
    /// Whether the heuristic is asked at all.
    const INFORMED: bool = false;

    /// Whether a path that measures exactly the bound is left alone too.
    const STRICT: bool = false;
    /// Whether what a step adds may depend on the path before it, so that a table's records hold
    /// for one pass only.
    const FICKLE: bool = false;

    /// What a step adds, given its cost and its place among its siblings.
    fn step(cost: C, ordinal: u32) -> Self::Value;

    /// What is at least still to be added.
    #[inline(always)]
    fn estimate(_heuristic: C) -> Self::Value {
        Self::Value::ZERO
    }
}

/// The number of steps.
pub(crate) struct Steps;

impl<C: Cost> Measure<C> for Steps {
    type Value = u32;

    #[inline(always)]
    fn step(_: C, _: u32) -> u32 {
        1
    }
}

/// The number of steps that are not their state's first choice.
pub(crate) struct Discrepancies;

impl<C: Cost> Measure<C> for Discrepancies {
    type Value = u32;
    const FICKLE: bool = true;

    #[inline(always)]
    fn step(_: C, ordinal: u32) -> u32 {
        u32::from(ordinal > 0)
    }
}

/// The cost so far plus the heuristic.
pub(crate) struct CostAndEstimate<const STRICT: bool>;

impl<C: Cost, const STRICT: bool> Measure<C> for CostAndEstimate<STRICT> {
    type Value = C;
    const STRICT: bool = STRICT;
    const INFORMED: bool = true;

    #[inline(always)]
    fn step(cost: C, _: u32) -> C {
        cost
    }

    #[inline(always)]
    fn estimate(heuristic: C) -> C {
        heuristic
    }
}
