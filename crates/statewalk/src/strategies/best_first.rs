//! The strategies that are an order on the best-first loop.

use super::{FirstGoal, Plan, improving, with_parameter};
use crate::engine::best_first::{Order, UniformCost};
use crate::problem::indexed;
use crate::{Cost, Error, Guarantee, Limits, Run, SearchProblem, Strategy, cost};

/// Searches in this order for the first goal.
fn first_goal<'p, P: SearchProblem, O: Order>(
    problem: &'p P,
    limits: &Limits,
    order: O,
) -> Run<'p, P> {
    let space = indexed(problem);
    let mut search = FirstGoal::new(&space, order, limits);
    Run::new(move |monitor| search.resume(&space, monitor)).keeping_closest()
}

/// Dijkstra's algorithm: finds a cheapest solution without asking the heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dijkstra;

impl<P: SearchProblem> Strategy<P> for Dijkstra {
    fn name(&self) -> String {
        "dijkstra".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, UniformCost))
    }
}

/// A*: finds a cheapest solution if the heuristic never overestimates. The heuristic need not be
/// consistent, because a closed state is reopened when a cheaper path to it appears.
///
/// It also [maximises](crate::maximise), and then reports each better solution on its way. If the
/// start has no bound, it searches every state, layer by layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AStar;

impl Order for AStar {
    const MAY_GROUP: bool = true;

    fn rank<C: Cost>(self, _: C, h: C, f: C) -> (C, C) {
        (f, h)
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
        // As a constant, so that a program compiles only the loop that it runs.
        if const { cost::maximises::<P::Cost>() } {
            Ok(improving(problem, limits, Plan::AStar))
        } else {
            Ok(first_goal(problem, limits, *self))
        }
    }
}

/// A* with the heuristic multiplied by a weight of at least one, by default two. It is usually much
/// quicker, and its solution costs at most the weight times the cheapest.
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
}

/// Within the library the weight may also be zero, which leaves the heuristic unasked.
impl Order for WeightedAStar {
    fn is_informed(self) -> bool {
        self.weight > 0.0
    }

    fn ranks_by_f(self) -> bool {
        self.weight == 1.0
    }

    fn rank<C: Cost>(self, g: C, h: C, f: C) -> (C, C) {
        if cost::maximises::<C>() {
            // The lowest h is the greatest bound, which is farthest from a goal. So h breaks no ties.
            return (if self.is_informed() { f } else { g }, C::ZERO);
        }
        // If this overflows, the unweighted f serves. It is lower, so the factor still holds.
        let weighted = h.scaled(self.weight).and_then(|scaled| g.checked_add(scaled));
        (weighted.unwrap_or(f), h)
    }

    fn guarantee(self) -> Guarantee {
        if self.weight == 1.0 { Guarantee::Cheapest } else { Guarantee::WithinFactor(self.weight) }
    }
}

impl<P: SearchProblem> Strategy<P> for WeightedAStar {
    fn name(&self) -> String {
        with_parameter("weighted-astar", self.weight, Self::default().weight)
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(first_goal(problem, limits, self.validated_for::<P::Cost>()?))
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
        Ok(first_goal(problem, limits, Inexact::Greedy))
    }
}

/// Beam search: A* that expands only the best so many states at each depth, by default 1000. Its
/// work grows with the depth alone, but it may miss every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub(super) width: usize,
}

impl Beam {
    /// The strategy that expands so many states at each depth. Zero makes a search fail with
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
        Ok(first_goal(problem, limits, Inexact::Beam(self.validated()?)))
    }
}

/// The orders that promise nothing. As one type, they compile the loop once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Inexact {
    Greedy,
    Beam(Beam),
}

impl Order for Inexact {
    #[inline]
    fn reopens(self) -> bool {
        false
    }

    fn rank<C: Cost>(self, g: C, h: C, f: C) -> (C, C) {
        match self {
            Self::Greedy => (h, g),
            Self::Beam(_) => AStar.rank(g, h, f),
        }
    }

    #[inline]
    fn width(self) -> Option<usize> {
        if let Self::Beam(beam) = self { Some(beam.width) } else { None }
    }

    fn guarantee(self) -> Guarantee {
        Guarantee::Nothing
    }
}
