//! What makes the best-first loop one strategy or another.

use crate::problem::checked_estimate;
use crate::{Cost, Error, Guarantee, SearchProblem, cost};

/// The priority of a state. The lowest is expanded first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// Dijkstra's algorithm, which does not ask the heuristic.
    G,
    /// A*.
    F,
    /// g plus h times this weight.
    Weighted(f64),
    /// Greedy search.
    H,
}

impl Order {
    #[inline(always)]
    pub fn h<P: SearchProblem>(self, problem: &P, state: &P::State) -> Result<P::Cost, Error> {
        match self {
            Self::G => Ok(cost::least()),
            _ => checked_estimate(problem.heuristic(state)),
        }
    }

    /// A state's priority and its tie-breaker.
    #[inline(always)]
    pub fn rank<C: Cost>(self, g: C, h: C, f: C) -> (C, C) {
        match self {
            Self::G if cost::maximises::<C>() => (g, C::ZERO),
            // Rewards are ordered in reverse, so the lowest h has the most still to gain. Breaking
            // ties by it would favour states that are far from a goal.
            Self::F if cost::maximises::<C>() => (f, C::ZERO),
            Self::G | Self::F => (f, h),
            // If this overflows, the unweighted f serves. It is lower, so the factor still holds.
            Self::Weighted(weight) => {
                (h.scaled(weight).and_then(|scaled| g.checked_add(scaled)).unwrap_or(f), h)
            }
            Self::H => (h, g),
        }
    }

    /// What holds for the first goal that is selected, if the heuristic never overestimates.
    pub fn guarantee(self) -> Guarantee {
        match self {
            Self::G | Self::F => Guarantee::Cheapest,
            Self::Weighted(weight) => Guarantee::WithinFactor(weight),
            Self::H => Guarantee::Nothing,
        }
    }
}
