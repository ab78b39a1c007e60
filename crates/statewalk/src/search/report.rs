//! What a search hands back.

use std::fmt;

use crate::{Cost, Halt, SearchProblem, Solution, SolutionOf, Stats, Stop};

/// How a [`Run`](crate::Run) ends: with a solution, with `None` if it proved that there is none, or
/// undecided.
pub type RunResult<P> = Result<Option<SolutionOf<P>>, Halt>;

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
///     Outcome::Unsolvable(proof) => println!("there is no path: {proof}"),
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
