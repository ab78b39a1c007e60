//! State-space search: describe a problem once, run any strategy on it, and get the solution, its
//! cost, the statistics and an honest outcome.
//!
//! ```
//! use statewalk::{Search, unit_problem};
//!
//! // From 1 to 100 by doubling and adding one.
//! let doubling = unit_problem(
//!     1_u32,
//!     |&n, out| {
//!         out.step("double", n * 2);
//!         out.step("add one", n + 1);
//!     },
//!     |&n| n == 100,
//! );
//! let report = Search::new(&doubling).solve()?;
//! assert_eq!(report.solution().map(|solution| solution.len()), Some(8));
//! # Ok::<(), statewalk::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | describe a problem | [`SearchProblem`], or [`problem()`], [`unit_problem`] and [`from_successors`] for closures |
//! | solve it, within limits | [`Search::solve`], [`Limits`], [`Report`] |
//! | backtrack on one state, as in a Sudoku | [`in_place()`], [`Search::find_any`], [`Search::count_up_to`], [`Search::estimate`] |
//! | get the most of something, or prune worse states | [`maximise`], [`SearchProblem::with_dominance`] |
//! | get the cost to every state | [`Search::distances`], [`Search::nearest_first`] |
//! | answer many queries on one map, or follow its changes | [`Search::landmarks`], [`Distances::update`] |
//! | get all cheapest solutions | [`Search::cheapest_graph`] |
//! | list or count solutions | [`Search::solutions`], [`Search::best_solutions`], [`Search::count`], [`Search::count_paths`] |
//! | search a little in each frame of a game | [`DetachedSearch`], [`Report::closest_approach`] |
//! | visit every state | [`Search::reachable`], [`Search::components`], [`Search::explore`] |
//! | find a cycle, a deadlock or the hardest start | [`Search::find_cycle`], [`Search::find_deadlock`], [`Search::difficulty`] |
//! | use successors that fail or keep a cache | [`try_problem`] |
//! | skip ahead in a sequence that repeats | [`state_after`], [`period_of`] |
//! | find faults in a problem | [`Search::check`] |
//! | pick a strategy yourself | [`Search::run`], [`strategies`] |
//! | see strategies or heuristics side by side | [`Comparison`] |
//! | get a heuristic from the goal alone | [`Perimeter`] |
//! | get a heuristic from an abstraction | [`Pattern`] |
//! | test a problem under every strategy | [`conformance()`] |
//! | write a strategy | [`kernel`], or [`Strategy`] and [`Monitor`] alone |
//!
//! | Word | Means |
//! |---|---|
//! | action | what leads from a state to a successor; the command line lists them as `moves` |
//! | step | one action taken, with its cost |
//! | solution | the steps from a start to a goal |
//! | outcome | solved, unsolvable or stopped |
//! | [`Stop`], [`Error`], [`Halt`] | a limit was reached; something is wrong; either of the two |
//!
//! Two cargo features are off by default: `threads` adds `Search::threads`, and `disk` adds
//! `Search::explore_on_disk`, `strategies::DiskBfs` and the cache of heuristics' tables.

// First, so that the page of `Search` begins with `new` and `run`.
mod search;

mod answers;
#[cfg(feature = "disk")]
mod cache;
mod check;
mod compare;
mod conformance;
mod cost;
mod detached;
#[cfg(feature = "disk")]
mod disk;
mod distances;
mod engine;
mod error;
mod explicit_graph;
mod explore;
mod flood;
mod hash;
mod hints;
pub mod kernel;
mod landmarks;
mod limits;
mod pattern;
mod perimeter;
mod problem;
mod scratch;
mod sequence;
mod slots;
mod solution;
mod storage;
pub mod strategies;
#[cfg(feature = "threads")]
mod threads;
mod verification;

pub use answers::{CheapestGraph, CheapestGraphOf, Count, Counted, Estimate, Solutions};
pub use check::{Checkup, Fault, Finding};
pub use compare::{Comparison, ComparisonTable, Disagreement, Trial};
// For `statewalk-plugin`, which is released in step with this crate. They may change.
#[doc(hidden)]
pub use compare::{Moment, Quality, Recording, Score, Standing, Summary};
pub use conformance::conformance;
pub use cost::{Cost, Reward};
pub use detached::{Detachable, DetachedSearch};
pub use distances::{Difficulty, Distances, NearestFirst};
pub use error::Error;
pub use explore::{Exploration, SpaceGraph};
pub use flood::{Components, Reachable};
pub use limits::{CancelToken, Halt, Limits, Stats, Stop};
pub use pattern::{Pattern, PatternDatabase};
/// The version of `petgraph` that a [`SpaceGraph`] belongs to.
pub use petgraph;
pub use problem::{
    Actions, Backward, Batch, Dominance, Encoding, FnProblem, InPlaceProblem, IntoStep,
    IterProblem, Landmarks, Next, Perimeter, RewardBatch, RewardNext, RewardProblem, SearchProblem,
    StateIndex, Successors, TryProblem, Walker, WithBackward, WithBound, WithDeadEnds,
    WithDominance, WithFurtherStarts, WithHeapBytes, WithHeuristic, WithIndex, WithLandmarks,
    WithPerimeter, WithReversibleMoves, WithSymmetry, for_each_successor, from_successors,
    from_unit_successors, in_place, maximise, maximise_in_place, minimise_in_place, problem, space,
    space_identity, start_states, try_problem, unit_problem, unit_space,
};
pub use search::{
    Choice, Monitor, Outcome, Paused, Proof, Report, ReportOf, Run, RunResult, Search, Strategy,
};
pub use sequence::{Period, period_of, state_after};
pub use solution::{Approach, Guarantee, Solution, SolutionOf};

// For `statewalk-cluster`, which is released in step with this crate. They may change.
#[cfg(feature = "threads")]
#[doc(hidden)]
pub use threads::{Part, PartKind};
