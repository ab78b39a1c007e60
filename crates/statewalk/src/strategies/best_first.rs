//! The strategies that are an order on the best-first loop.

use super::first_goal::first_goal;
use super::improving::{Improvement, improving};
use super::with_parameter;
use crate::engine::best_first::Order;
use crate::{Cost, Error, Limits, Run, SearchProblem, Strategy, cost};

/// Dijkstra's algorithm: finds a cheapest solution without asking the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dijkstra;

impl<P: SearchProblem> Strategy<P> for Dijkstra {
    fn name(&self) -> String {
        "dijkstra".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, Order::G, None))
    }
}

/// A*: finds a cheapest solution if the heuristic never overestimates. The heuristic need not be
/// consistent, because a closed state is reopened when a cheaper path to it appears.
///
/// It also [maximises](crate::maximise), and then reports each better solution on its way. If the
/// start has no bound, it searches every state, layer by layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AStar;

impl<P: SearchProblem> Strategy<P> for AStar {
    fn name(&self) -> String {
        "astar".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        // As a constant, so that a program compiles only the loop that it runs.
        if const { cost::maximises::<P::Cost>() } {
            Ok(improving(problem, limits, Improvement::AStar))
        } else {
            Ok(first_goal(problem, limits, Order::F, None))
        }
    }
}

/// A* with the heuristic multiplied by a weight of at least one, by default two. It is usually much
/// quicker. If the heuristic never overestimates, its solution costs at most the weight times the
/// cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightedAStar {
    pub(super) weight: f64,
}

impl Default for WeightedAStar {
    fn default() -> Self {
        Self::with_weight(2.0)
    }
}

impl WeightedAStar {
    /// The strategy with this weight. One that is below 1 or not finite makes a search fail with
    /// [`Error::InvalidStrategy`].
    pub const fn with_weight(weight: f64) -> Self {
        Self { weight }
    }

    pub(super) fn validated(self) -> Result<Self, Error> {
        if self.weight.is_finite() && self.weight >= 1.0 {
            return Ok(self);
        }
        Err(Error::InvalidStrategy(format!("the weight must be 1 or more, not {}", self.weight)))
    }

    pub(crate) fn validated_for<C: Cost>(self) -> Result<Self, Error> {
        let unscalable = || Error::Needs("a cost type that implements Cost::scaled".to_owned());
        C::ONE.scaled(self.validated()?.weight).map(|_| self).ok_or_else(unscalable)
    }

    pub(crate) fn order(self) -> Order {
        if self.weight == 1.0 { Order::F } else { Order::Weighted(self.weight) }
    }
}

impl<P: SearchProblem> Strategy<P> for WeightedAStar {
    fn name(&self) -> String {
        with_parameter("weighted-astar", self.weight, Self::default().weight)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, self.validated_for::<P::Cost>()?.order(), None))
    }
}

/// Greedy best-first search: always expands the state that looks nearest to a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Greedy;

impl<P: SearchProblem> Strategy<P> for Greedy {
    fn name(&self) -> String {
        "greedy".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, Order::H, None))
    }
}

/// Beam search: A* that expands only the best states at each depth, up to a width that is 1000 by default. Its
/// work grows with the depth alone, but it may miss every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub(crate) width: usize,
}

impl Beam {
    /// The strategy that expands up to `width` states at each depth. Zero makes a search fail with
    /// [`Error::InvalidStrategy`].
    pub const fn with_width(width: usize) -> Self {
        Self { width }
    }

    pub(crate) fn validated(self) -> Result<Self, Error> {
        match self.width {
            0 => Err(Error::InvalidStrategy("the width must be 1 or more".to_owned())),
            _ => Ok(self),
        }
    }
}

impl Default for Beam {
    fn default() -> Self {
        Self::with_width(1000)
    }
}

impl<P: SearchProblem> Strategy<P> for Beam {
    fn name(&self) -> String {
        with_parameter("beam", self.width, Self::default().width)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, Order::F, Some(self.validated()?.width)))
    }
}
