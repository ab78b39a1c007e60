//! What a search hands back.

use std::fmt;
use std::time::Duration;

use super::Solution;
use crate::{Cost, SearchProblem};

/// The [`Report`] of a search on problem `P`.
pub type ReportOf<P> =
    Report<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// The outcome of a search and what it took.
///
/// ```
/// use statewalk::{Outcome, Search, strategies::Bfs, unit_problem};
///
/// let evens = unit_problem(0, |&n, out| out.step((), (n + 2) % 10), |&n| n == 7);
/// let report = Search::new(&evens).run(Bfs)?;
/// match &report.outcome {
///     Outcome::Solved(solution) => println!("{:?}", solution.actions()),
///     Outcome::Unsolvable(proof) => println!("there is no way: {proof}"),
///     undecided => println!("{undecided}"),
/// }
/// assert_eq!((report.outcome.status(), report.stats.expanded), ("unsolvable", 5));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<A, S, C> {
    /// Solved, unsolvable or stopped.
    pub outcome: Outcome<A, S, C>,
    /// The best solution that a stopped search had found, if any.
    pub best_so_far: Option<Solution<A, S, C>>,
    /// The work done.
    pub stats: Stats,
}

impl<A, S, C> Report<A, S, C> {
    /// The solution, if the outcome is [`Outcome::Solved`].
    pub fn solution(&self) -> Option<&Solution<A, S, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Like [`solution`](Self::solution), by value.
    pub fn into_solution(self) -> Option<Solution<A, S, C>> {
        if let Outcome::Solved(solution) = self.outcome { Some(solution) } else { None }
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome<A, S, C> {
    /// A goal was reached.
    Solved(Solution<A, S, C>),
    /// It is proved that no goal can be reached.
    Unsolvable(Proof),
    /// The search ended undecided.
    Stopped(Stop),
}

impl<A, S, C> Outcome<A, S, C> {
    /// `solved`, `unsolvable` or `stopped`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Stopped(_) => "stopped",
        }
    }
}

impl<A, S, C: Cost> fmt::Display for Outcome<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.status())?;
        match self {
            Self::Solved(solution) => solution.fmt(f),
            Self::Unsolvable(proof) => proof.fmt(f),
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

/// Why a problem has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// The search ran out of states to try.
    Exhausted,
    /// The problem said so through [`SearchProblem::known_unsolvable`].
    Known(String),
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exhausted => "every possibility was searched, and none reaches a goal",
            Self::Known(reason) => reason,
        })
    }
}

/// Why a search ended undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// It reached this time limit.
    TimeLimit(Duration),
    /// It reached this limit on expanded states.
    NodeLimit(u64),
    /// It found no solution, but left paths unfollowed at this depth limit.
    DepthLimit(usize),
    /// It would have passed this limit in bytes.
    MemoryLimit(usize),
    /// The system refused it memory, or it stored 2³¹ states.
    OutOfMemory,
    /// Its [`CancelToken`](crate::CancelToken) was cancelled.
    Cancelled,
    /// It found no solution, but its strategy discards states.
    Incomplete,
}

impl Stop {
    /// Whether a [`Paused`](crate::Paused) search gets further in another turn under the same
    /// limits.
    pub fn is_resumable(self) -> bool {
        matches!(self, Self::TimeLimit(_) | Self::NodeLimit(_))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TimeLimit(limit) => write!(f, "time limit of {limit:?} reached"),
            Self::NodeLimit(limit) => write!(f, "node limit of {limit} reached"),
            Self::DepthLimit(limit) => write!(f, "depth limit of {limit} reached"),
            Self::MemoryLimit(limit) => write!(f, "memory limit of {} reached", Bytes(limit)),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::Cancelled => f.write_str("cancelled"),
            Self::Incomplete => f.write_str("no solution among the states that the strategy kept"),
        }
    }
}

impl std::error::Error for Stop {}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were searched. A state expanded twice counts twice.
    pub expanded: u64,
    /// The start states, and every successor looked at, duplicates included.
    pub generated: u64,
    /// The most states held at once in a table, or on the path of a strategy that has none.
    pub stored: u64,
    /// The most bytes held at once in states, tables and queues.
    pub peak_bytes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// Shows a size in binary units.
pub(crate) struct Bytes(pub usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let unit = ["B", "KiB", "MiB", "GiB", "TiB"][power as usize];
        let amount = self.0 as f64 / 1024_f64.powi(power as i32);
        write!(f, "{} {unit}", (amount * 10.0).round() / 10.0)
    }
}
