//! What a search hands back.

use std::fmt;

use crate::{Approach, Cost, Error, Halt, SearchProblem, Solution, SolutionOf, Stats, Stop};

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
    /// From a stopped [`solve`](crate::Search::solve) or anytime strategy: no solution costs less than this, or has a greater reward,
    /// if the heuristic is right. Its distance from `best_so_far` is the gap that is left.
    pub best_bound: Option<C>,
    /// The work done.
    pub stats: Stats,
    /// What [`solve`](crate::Search::solve) or [`find_any`](crate::Search::find_any) picked, and why. It
    /// is `None` for other strategies than `Auto`, and if no search was needed.
    pub choice: Option<Choice>,
    /// The states of the closest approach, or none; `None` if it was not asked for.
    pub(super) closest: Option<Vec<S>>,
}

impl<A, S, C> Report<A, S, C> {
    /// The solution, if the outcome is [`Outcome::Solved`].
    pub fn solution(&self) -> Option<&Solution<A, S, C>> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The solution, or else the [best so far](Self::best_so_far). The
    /// [`outcome`](Self::outcome) says which it is.
    pub fn best(&self) -> Option<&Solution<A, S, C>> {
        self.solution().or(self.best_so_far.as_ref())
    }

    /// Like [`solution`](Self::solution), by value.
    pub fn into_solution(self) -> Option<Solution<A, S, C>> {
        if let Outcome::Solved(solution) = self.outcome { Some(solution) } else { None }
    }
}

impl<A: Clone, S: Clone + Eq, C: Cost> Report<A, S, C> {
    /// The path to the state with the lowest heuristic among those that the search reached, and of
    /// several such to the nearest. It is `None` if the problem is solved, or no state was reached.
    /// `problem` must be the one that was searched: it gives the actions.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, strategies::AStar, unit_problem};
    ///
    /// // A wall stands at 7.
    /// let corridor = unit_problem(0_u32, |&at, out| out.step_if(at < 6, (), at + 1), |&at| at == 9)
    ///     .with_heuristic(|&at| 9 - at);
    /// let report = Search::new(&corridor).keep_closest().run(AStar)?;
    /// assert!(report.solution().is_none());
    /// let approach = report.closest_approach(&corridor)?.expect("it is not solved");
    /// assert_eq!((approach.end(), approach.cost(), approach.estimate()), (&6, 6, 3));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Needs`] without [`Search::keep_closest`](crate::Search::keep_closest), and
    /// [`Error::ProblemChanged`] if the path is no longer there.
    pub fn closest_approach<P>(&self, problem: &P) -> Result<Option<Approach<A, S, C>>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let unasked = || Error::Needs("keep_closest() before the search is run".to_owned());
        let states = self.closest.as_ref().ok_or_else(unasked)?;
        (!states.is_empty()).then(|| Approach::new(problem, states.clone())).transpose()
    }
}

/// The strategy with which [`Auto`](crate::strategies::Auto) ended or was stopped. It prints as
/// "astar, since there is a heuristic".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The strategy's name, such as `astar`.
    pub strategy: &'static str,
    /// Why it was picked. The wording may change.
    pub reason: &'static str,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, since {}", self.strategy, self.reason)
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
