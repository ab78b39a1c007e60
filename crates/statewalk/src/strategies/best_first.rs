//! The strategies that are an order on the best-first loop.

use super::builtin::with_parameter;
use crate::engine::best_first::{Order, first_goal};
use crate::{Cost, Error, Guarantee, Limits, Run, SearchProblem, Strategy};

/// Dijkstra's algorithm: finds a cheapest plan without asking the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dijkstra;

impl Order for Dijkstra {
    const INFORMED: bool = false;

    fn rank<C: Cost>(self, cost: C, _: C, _: C) -> (C, C) {
        (cost, C::ZERO)
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Cheapest
    }
}

impl<P: SearchProblem> Strategy<P> for Dijkstra {
    fn name(&self) -> String {
        "dijkstra".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, *self))
    }
}

/// A*: finds a cheapest plan if the heuristic never overestimates. The heuristic need not be
/// consistent, because a state is searched again when a cheaper way to it appears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AStar;

impl Order for AStar {
    fn rank<C: Cost>(self, _: C, estimate: C, total: C) -> (C, C) {
        (total, estimate)
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Cheapest
    }
}

impl<P: SearchProblem> Strategy<P> for AStar {
    fn name(&self) -> String {
        "astar".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, *self))
    }
}

/// A* with the heuristic multiplied by a weight of at least one, by default two. It is usually much
/// quicker, and its plan costs at most the weight times the cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightedAStar(pub f64);

impl Default for WeightedAStar {
    fn default() -> Self {
        Self(2.0)
    }
}

impl WeightedAStar {
    pub(super) fn validated(self) -> Result<Self, Error> {
        if self.0.is_finite() && self.0 >= 1.0 {
            return Ok(self);
        }
        Err(Error::InvalidStrategy(format!("the weight must be 1 or more, not {}", self.0)))
    }

    pub(super) fn validated_for<C: Cost>(self) -> Result<Self, Error> {
        let unscalable = || Error::Needs("a cost type that implements Cost::scaled".to_owned());
        C::ONE.scaled(self.validated()?.0).map(|_| self).ok_or_else(unscalable)
    }
}

impl Order for WeightedAStar {
    fn rank<C: Cost>(self, cost: C, estimate: C, total: C) -> (C, C) {
        // Falling back to the unweighted sum only moves a state forward, which keeps the factor.
        let weighted = estimate.scaled(self.0).and_then(|scaled| cost.checked_add(scaled));
        (weighted.unwrap_or(total), estimate)
    }

    fn guarantee(self) -> Guarantee {
        if self.0 == 1.0 { Guarantee::Cheapest } else { Guarantee::WithinFactor(self.0) }
    }
}

impl<P: SearchProblem> Strategy<P> for WeightedAStar {
    fn name(&self) -> String {
        with_parameter("weighted-astar", self.0, Self::default().0)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, self.validated_for::<P::Cost>()?))
    }
}

/// Greedy best-first search: always expands the state that looks nearest to a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Greedy;

impl Order for Greedy {
    const REOPENS: bool = false;

    fn rank<C: Cost>(self, cost: C, estimate: C, _: C) -> (C, C) {
        (estimate, cost)
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Nothing
    }
}

impl<P: SearchProblem> Strategy<P> for Greedy {
    fn name(&self) -> String {
        "greedy".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, *self))
    }
}

/// Beam search: A* that expands only the best so many states at each depth, by default 1000. Its
/// work grows with the depth alone, but it may miss every plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam(pub usize);

impl Default for Beam {
    fn default() -> Self {
        Self(1000)
    }
}

impl Order for Beam {
    const REOPENS: bool = false;

    fn rank<C: Cost>(self, cost: C, estimate: C, total: C) -> (C, C) {
        AStar.rank(cost, estimate, total)
    }

    fn width(self) -> Option<usize> {
        Some(self.0)
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Nothing
    }
}

impl<P: SearchProblem> Strategy<P> for Beam {
    fn name(&self) -> String {
        with_parameter("beam", self.0, Self::default().0)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, *self))
    }
}
