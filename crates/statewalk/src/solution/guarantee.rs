//! How good a solution is known to be.

use std::fmt;

use crate::{Cost, cost};

/// What is known about a solution beyond its reaching a goal.
///
/// Strategies that use the heuristic rely on its never overestimating. One that sees it
/// overestimate on the solution itself guarantees [`Nothing`](Self::Nothing) and sets
/// [`Solution::overestimated_at`](super::Solution::overestimated_at).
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
    /// No solution has a greater [reward](crate::maximise).
    Greatest,
}

impl Guarantee {
    /// What the best solution is called for totals of type `C`.
    pub(crate) const fn optimal<C: Cost>() -> Self {
        if cost::maximises::<C>() { Self::Greatest } else { Self::Cheapest }
    }
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cheapest => f.pad("cheapest"),
            Self::Greatest => f.pad("greatest"),
            Self::FewestSteps => f.pad("fewest steps"),
            Self::WithinFactor(factor) => {
                // Rounded up, so that the text promises no more than is known.
                f.pad(&format!("within {}x", (factor * 1e3 - 1e-9).ceil() / 1e3))
            }
            Self::Nothing => f.pad("no guarantee"),
        }
    }
}
