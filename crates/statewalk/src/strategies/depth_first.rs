//! The strategies that are a configuration of the depth-first loop.

use crate::engine::depth_first::{CostAndEstimate, Remember, Steps, any_goal, deepening};
use crate::{Error, Guarantee, Limits, Run, SearchProblem, Strategy};

/// Depth-first search with a visited set: tries successors in the order given, and each state once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dfs;

impl<P: SearchProblem> Strategy<P> for Dfs {
    fn name(&self) -> String {
        "dfs".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(any_goal(problem, limits, Remember::visited(Remember::ALL, limits)))
    }
}

/// Backtracking: tries every loop-free path in the order given, with memory for one path. It suits
/// spaces that are trees, and takes exponential time where many paths meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backtracking;

impl<P: SearchProblem> Strategy<P> for Backtracking {
    fn name(&self) -> String {
        "backtracking".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(any_goal(problem, limits, Remember::Path))
    }
}

/// Iterative deepening: finds a plan with the fewest steps, in the memory of [`IdaStar`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Iddfs;

impl<P: SearchProblem> Strategy<P> for Iddfs {
    fn name(&self) -> String {
        "iddfs".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(deepening::<P, Steps>(problem, limits, Remember::LeastUnlessWalker, |plan| {
            plan.guaranteeing(Guarantee::FewestSteps)
        }))
    }
}

/// IDA*: finds a cheapest plan if the heuristic never overestimates, in little memory.
///
/// With a [`Walker`](crate::Walker) it holds one path. Without one it also keeps the cheapest way
/// to up to 2²⁰ states, so that it ends quickly on small spaces with many cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdaStar;

impl<P: SearchProblem> Strategy<P> for IdaStar {
    fn name(&self) -> String {
        "idastar".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        Ok(deepening::<P, CostAndEstimate>(problem, limits, Remember::LeastUnlessWalker, |plan| {
            plan.guaranteeing_by_heuristic(problem, Guarantee::Cheapest)
        }))
    }
}
