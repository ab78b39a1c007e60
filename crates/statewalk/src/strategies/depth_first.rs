//! The strategies that are a configuration of the depth-first loop.

use super::builtin::with_parameter;
use crate::engine::depth_first::{
    CostAndEstimate, Discrepancies, Remember, Steps, any_goal, deepening, restarting, tightening,
};
use crate::{Error, Guarantee, Limits, Run, SearchProblem, Strategy};

/// A depth-first strategy with a table of a chosen size, made by its `with_table`.
///
/// The table remembers the first so many states, so that paths which meet there are not searched
/// twice; the others are only kept from looping. With zero it holds one path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct WithTable<S> {
    pub(super) strategy: S,
    pub(super) states: Option<usize>,
}

/// Implements `Strategy` for a depth-first strategy, with and without a table.
macro_rules! depth_first {
    ($type:ident, |$this:pat_param| $name:expr, |$problem:ident, $limits:ident, $table:ident| $run:expr) => {
        impl $type {
            /// The same strategy with a table of up to so many `states`.
            pub fn with_table(self, states: usize) -> WithTable<Self> {
                WithTable { strategy: self, states: Some(states) }
            }
        }

        impl<P: SearchProblem> Strategy<P> for $type {
            fn name(&self) -> String {
                let $this = *self;
                $name.to_owned()
            }

            fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
                WithTable { strategy: *self, states: None }.begin(problem, limits)
            }
        }

        impl<P: SearchProblem> Strategy<P> for WithTable<$type> {
            fn name(&self) -> String {
                let size = self.states.map(|states| format!(":{states}"));
                Strategy::<P>::name(&self.strategy) + &size.unwrap_or_default()
            }

            fn begin<'p>(&self, $problem: &'p P, $limits: &Limits) -> Result<Run<'p, P>, Error> {
                let ($this, $table) = (self.strategy, self.states);
                Ok($run)
            }
        }
    };
}

fn visited_or_path(table: Option<usize>, limits: &Limits) -> Remember {
    table.map_or(Remember::Path, |states| Remember::visited(states, limits))
}

/// Depth-first search with a visited set: tries successors in the order given, and each state once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dfs;

depth_first!(Dfs, |_| "dfs", |problem, limits, table| {
    any_goal(problem, limits, Remember::visited(table.unwrap_or(Remember::ALL), limits))
});

/// Backtracking: tries every loop-free path in the order given, with memory for one path. It suits
/// spaces that are trees, and takes exponential time where many paths meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backtracking;

depth_first!(Backtracking, |_| "backtracking", |problem, limits, table| {
    let remember = visited_or_path(table, limits);
    let mut alone = any_goal(problem, limits, remember);
    Run::new(move |monitor| match &monitor.team {
        Some(team) => team.backtrack(problem, &mut monitor.watch, remember),
        None => alone.resume(monitor),
    })
});

/// [`Backtracking`] that gives up after a budget and begins again in a slightly different order,
/// which a seed decides. The budgets grow, so it still ends with a solution or a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restarts {
    seed: u64,
}

impl Restarts {
    /// The strategy whose orders follow from this seed. The default seed is zero.
    pub const fn with_seed(seed: u64) -> Self {
        Self { seed }
    }
}

depth_first!(
    Restarts,
    |Restarts { seed }| with_parameter("restarts", seed, 0),
    |problem, limits, table| restarting(problem, limits, visited_or_path(table, limits), seed)
);

/// Limited discrepancy search: follows every state's first successor, then strays from it once,
/// then twice, and so on. It suits problems whose order of successors is nearly right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Discrepancy;

depth_first!(Discrepancy, |_| "discrepancy", |problem, limits, table| {
    let remember = table.map_or(Remember::LeastUnlessLoopFree, Remember::Least);
    deepening::<P, Discrepancies>(problem, limits, remember, |solution| solution)
});

/// Iterative deepening: finds a solution with the fewest steps, in the memory of [`IdaStar`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Iddfs;

depth_first!(Iddfs, |_| "iddfs", |problem, limits, table| {
    let remember = table.map_or(Remember::LeastUnlessWalker, Remember::Least);
    deepening::<P, Steps>(problem, limits, remember, |solution| {
        solution.with_guarantee(Guarantee::FewestSteps)
    })
});

/// IDA*: finds a cheapest solution if the heuristic never overestimates, in little memory.
///
/// Without a [`Walker`](crate::Walker) it keeps the cheapest way to up to 2²⁰ states, so that it
/// ends quickly on small spaces with many cycles. With one it holds only its path and looks for no
/// loops: where the walker can circle for free, or there may be no solution, use
/// [`with_table`](Self::with_table).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdaStar;

depth_first!(IdaStar, |_| "idastar", |problem, limits, table| {
    let remember = table.map_or(Remember::LeastUnlessWalker, Remember::Least);
    let mut alone = deepening::<P, CostAndEstimate<false>>(problem, limits, remember, |solution| {
        solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest)
    });
    // What a depth limit cut off decides the guarantee, and no one worker knows that.
    let is_unlimited = limits.depth.is_none();
    Run::new(move |monitor| match &monitor.team {
        Some(team) if is_unlimited => team.idastar(problem, &mut monitor.watch, remember),
        _ => alone.resume(monitor),
    })
});

/// Depth-first branch and bound: reports each better solution, and leaves alone the paths that
/// cannot beat it. It suits spaces in which every path soon ends, such as a tour of cities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BranchAndBound;

depth_first!(BranchAndBound, |_| "branch-and-bound", |problem, limits, table| {
    tightening(problem, limits, table.map_or(Remember::LeastUnlessLoopFree, Remember::Least))
});
