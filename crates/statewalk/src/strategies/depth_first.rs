//! The strategies that are a configuration of the depth-first loop.

use super::deepening::{deepening, idastar};
use super::passes::{branch_and_bound, confirming, one_pass, restarting};
use super::with_parameter;
use crate::engine::depth_first::DuplicateDetection::{
    self, ClosedList, Cycles, GrowingClosedList, TableUnlessAcyclic, TableUnlessWalker,
};
use crate::engine::depth_first::{
    CostBelowThreshold, CostUpToThreshold, Cursor, DepthFirst, Measure, StateCursor, Steps,
    walker_cursor,
};
use crate::{Error, Guarantee, Limits, Run, SearchProblem, Strategy};

/// All that tells one depth-first strategy from another.
trait DepthFirstStrategy<P: SearchProblem>: Strategy<P> + Copy {
    type Measure: Measure<P::Cost>;
    /// What it does unless the user chooses a table's size.
    const DUPLICATES: DuplicateDetection;

    /// Its name with every parameter written out, so that a table's size can follow.
    fn full_name(&self) -> String {
        self.name()
    }

    /// Runs the passes of `search`.
    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P>;
}

/// Sets up `strategy` on the problem's walker if it has one, and otherwise on its states.
fn begin<'p, P: SearchProblem, S: DepthFirstStrategy<P>>(
    strategy: S,
    duplicates: DuplicateDetection,
    problem: &'p P,
    limits: &Limits,
) -> Run<'p, P> {
    let walking = Cursor::if_present(walker_cursor(problem), |cursor| {
        run_on(strategy, DepthFirst::new(problem, cursor, duplicates, limits), limits)
    });
    walking.unwrap_or_else(|| {
        let search = DepthFirst::new(problem, StateCursor::new(problem), duplicates, limits);
        confirming(problem, run_on(strategy, search, limits))
    })
}

fn run_on<'p, P: SearchProblem, S: DepthFirstStrategy<P>>(
    strategy: S,
    mut search: DepthFirst<'p, P, S::Measure, impl Cursor<P> + 'p>,
    limits: &Limits,
) -> Run<'p, P> {
    if S::Measure::STRICT {
        search.prepare_to_optimise(limits);
    }
    strategy.run(search)
}

/// A depth-first strategy with a transposition table of a chosen size, made by its `with_table`.
///
/// The table holds the first states that the search meets, so that paths which meet there are not searched twice.
/// For other states, only cycles are detected. With a size of zero the search holds one path.
/// The table also stops growing at half the memory limit, or without one at 1 GiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct WithTable<S> {
    pub(super) strategy: S,
    pub(super) states: Option<usize>,
}

impl<P: SearchProblem, S: DepthFirstStrategy<P>> Strategy<P> for WithTable<S> {
    fn name(&self) -> String {
        match self.states {
            Some(states) => format!("{}:{states}", self.strategy.full_name()),
            None => self.strategy.name(),
        }
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let duplicates =
            self.states.map_or(S::DUPLICATES, |states| S::DUPLICATES.with_size(states));
        Ok(begin(self.strategy, duplicates, problem, limits))
    }
}

/// Gives each strategy its `with_table` and its `Strategy`, with a function for its name.
macro_rules! strategies {
    ($($strategy:ty: $name:expr,)*) => {$(
        impl $strategy {
            /// The same strategy with a table of up to this many `states`.
            pub fn with_table(self, states: usize) -> WithTable<Self> {
                WithTable { strategy: self, states: Some(states) }
            }
        }

        impl<P: SearchProblem> Strategy<P> for $strategy {
            fn name(&self) -> String {
                $name(self).into()
            }

            fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
                Ok(begin(*self, <Self as DepthFirstStrategy<P>>::DUPLICATES, problem, limits))
            }
        }
    )*};
}

strategies! {
    IdaStar: |_| "idastar",
    Iddfs: |_| "iddfs",
    Discrepancy: |_| "discrepancy",
    BranchAndBound: |_| "branch-and-bound",
    Dfs: |_| "dfs",
    Backtracking: |_| "backtracking",
    Restarts: |restarts: &Restarts| with_parameter("restarts", restarts.seed, 0),
}

/// IDA*: finds a cheapest solution if the heuristic never overestimates, in little memory.
///
/// Without a [`Walker`](crate::Walker) it keeps a transposition table of up to 2²⁰ states, so that
/// it ends quickly on small spaces with many cycles. With one it holds only its path and detects no
/// cycles: if some cost nothing, or there may be no solution, use [`with_table`](Self::with_table).
///
/// Where costs vary so much that each pass would add only a few states, it takes wider steps, so
/// that the passes grow geometrically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdaStar;

impl<P: SearchProblem> DepthFirstStrategy<P> for IdaStar {
    type Measure = CostUpToThreshold;
    const DUPLICATES: DuplicateDetection = TableUnlessWalker;

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        idastar(search)
    }
}

impl IdaStar {
    /// The run with this detection of `duplicates`.
    pub(crate) fn detecting<'p, P: SearchProblem>(
        problem: &'p P,
        duplicates: DuplicateDetection,
        limits: &Limits,
    ) -> Run<'p, P> {
        begin(Self, duplicates, problem, limits)
    }
}

/// Iterative deepening: finds a solution with the fewest steps, in the memory of [`IdaStar`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Iddfs;

impl<P: SearchProblem> DepthFirstStrategy<P> for Iddfs {
    type Measure = Steps;
    const DUPLICATES: DuplicateDetection = TableUnlessWalker;

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        deepening(search, None, |_, solution| solution.with_guarantee(Guarantee::FewestSteps))
    }
}

/// Limited discrepancy search: follows every state's first successor, then strays from it once,
/// then twice, and so on. It suits problems whose order of successors is nearly right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Discrepancy;

impl<P: SearchProblem> DepthFirstStrategy<P> for Discrepancy {
    type Measure = Steps;
    const DUPLICATES: DuplicateDetection = TableUnlessAcyclic;

    fn run<'p>(self, mut search: DepthFirst<'p, P, Steps, impl Cursor<P> + 'p>) -> Run<'p, P> {
        search.threshold.counts_discrepancies = true;
        deepening(search, None, |_, solution| solution)
    }
}

/// Depth-first branch and bound: reports each better solution, and prunes the paths that
/// cannot beat it. It suits spaces in which every path soon ends, such as a tour of cities.
///
/// It also [maximises](crate::maximise). The states in its table prune those that they
/// [dominate](crate::Dominance). Where few paths meet, [`with_table(0)`](Self::with_table) is
/// quickest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BranchAndBound;

impl<P: SearchProblem> DepthFirstStrategy<P> for BranchAndBound {
    type Measure = CostBelowThreshold;
    const DUPLICATES: DuplicateDetection = TableUnlessAcyclic;

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        branch_and_bound(search)
    }
}

/// Depth-first search with a closed list: tries successors in the order given, and each state once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dfs;

impl<P: SearchProblem> DepthFirstStrategy<P> for Dfs {
    type Measure = Steps;
    const DUPLICATES: DuplicateDetection = ClosedList(usize::MAX);

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        one_pass(search, false)
    }
}

impl Dfs {
    /// The run whose closed list grows only as far as paths meet.
    pub(super) fn frugal<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> Run<'p, P> {
        begin(Self, GrowingClosedList, problem, limits)
    }
}

/// Backtracking: tries every loop-free path in the order given, with memory for one path. It suits
/// spaces that are trees, and takes exponential time where many paths meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backtracking;

impl<P: SearchProblem> DepthFirstStrategy<P> for Backtracking {
    type Measure = Steps;
    const DUPLICATES: DuplicateDetection = Cycles;

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        one_pass(search, true)
    }
}

/// [`Backtracking`] that gives up after a budget and begins again in a slightly different order,
/// which a seed decides. The budgets grow, so it still ends with a solution or a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restarts {
    seed: u64,
}

impl<P: SearchProblem> DepthFirstStrategy<P> for Restarts {
    type Measure = Steps;
    const DUPLICATES: DuplicateDetection = Cycles;

    fn run<'p>(self, search: DepthFirst<'p, P, Self::Measure, impl Cursor<P> + 'p>) -> Run<'p, P> {
        restarting(search, self.seed)
    }

    fn full_name(&self) -> String {
        format!("restarts:{}", self.seed)
    }
}

impl Restarts {
    /// The strategy whose orders follow from this seed. The default seed is zero.
    pub const fn with_seed(seed: u64) -> Self {
        Self { seed }
    }
}
