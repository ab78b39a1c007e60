//! Why a search failed.

use std::any::type_name;
use std::fmt;

use crate::{Cost, cost};

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What went wrong in a search that has no outcome. Running out of a budget is no error but a
/// [`Stop`](crate::Stop).
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The answer depends on a sum that the cost type cannot hold.
    #[non_exhaustive]
    CostOverflow {
        /// The two terms, as text.
        sum: String,
        /// The name of the cost type.
        cost_type: &'static str,
    },
    /// A step has this cost, which is negative or NaN.
    InvalidCost(String),
    /// The heuristic gave this estimate, which is negative or NaN.
    InvalidEstimate(String),
    /// The heuristic was seen to overestimate, so solutions cannot be ranked by it.
    Overestimate,
    /// The problem called [`Successors::fail`](crate::Successors::fail).
    Successors(Cause),
    /// The dense index gave a number outside its own range.
    #[non_exhaustive]
    IndexOutOfRange {
        /// The number that it gave.
        index: usize,
        /// The size that it states.
        size: usize,
    },
    /// The strategy or method needs something that the problem lacks.
    Needs(String),
    /// One of the problem's methods breaks its contract, in this way.
    InvalidProblem(String),
    /// A strategy's name or parameter is wrong.
    InvalidStrategy(String),
    /// A solution does not follow the problem's rules.
    InvalidSolution(String),
    /// The problem no longer gives an answer that it gave earlier in the search, in this way. It
    /// was changed between turns, or its successors are not repeatable. Begin a new search.
    ProblemChanged(String),
    /// A [`Paused`](crate::Paused) search or a [`DetachedSearch`](crate::DetachedSearch) was
    /// resumed after its outcome or error.
    Ended,
    /// A file, a folder or another process failed. The message names it, and the kind is the
    /// system's, or else `InvalidData` for what is damaged or another problem's and `ResourceBusy`
    /// for a folder in use.
    Io(std::io::Error),
    /// A problem failed the [`conformance`](crate::conformance()) test, for this reason.
    Nonconforming(String),
    /// Some steps lead back to the state where they began and gain a reward each time round.
    /// [`find_cycle`](crate::Search::find_cycle) gives those steps.
    RewardCycle,
}

impl Error {
    /// The error for `left + right` not fitting the cost type.
    #[cold]
    pub fn overflow<C: Cost>(left: C, right: C) -> Self {
        Self::CostOverflow { sum: format!("{left:?} + {right:?}"), cost_type: type_name::<C>() }
    }

    pub(crate) fn needs_backward() -> Self {
        let needed = "the goal states and predecessors (SearchProblem::backward, with_backward or \
                      with_reversible_moves)";
        Self::Needs(needed.to_owned())
    }

    pub(crate) fn needs_closest() -> Self {
        let needed = "to be bfs or a best-first strategy other than cabs, and costs rather than \
                      rewards, to keep the closest approach";
        Self::Needs(needed.to_owned())
    }

    /// Fails if `C` is a reward, for work that is right only if no step lowers the total.
    pub(crate) fn refuse_rewards<C: Cost>() -> Result<(), Self> {
        let needed = "costs, not rewards; astar, cabs and branch-and-bound can maximise";
        if cost::maximises::<C>() { Err(Self::Needs(needed.to_owned())) } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn invalid_cost(cost: impl Cost) -> Self {
        Self::InvalidCost(format!("{cost:?}"))
    }

    #[cold]
    pub(crate) fn invalid_estimate(estimate: impl Cost) -> Self {
        Self::InvalidEstimate(format!("{estimate:?}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CostOverflow { sum, cost_type } => {
                write!(f, "cost overflow: {sum} does not fit {cost_type}")
            }
            Self::InvalidCost(cost) if cost == "NaN" => {
                f.write_str("a step costs NaN, which is no number")
            }
            Self::InvalidCost(cost) => write!(f, "a step costs {cost}; costs must be zero or more"),
            Self::InvalidEstimate(estimate) => {
                write!(f, "the heuristic gave {estimate}; estimates must be zero or more")
            }
            Self::Successors(cause) => write!(f, "successors failed: {cause}"),
            Self::IndexOutOfRange { index, size } => {
                write!(f, "the dense index gave {index}, but its size is {size}")
            }
            Self::Ended => f.write_str("the search has ended, and cannot be resumed"),
            Self::Overestimate => f.write_str(
                "the heuristic overestimates, so it cannot rank solutions; the checker shows where",
            ),
            Self::Needs(capability) => write!(f, "it needs {capability}"),
            Self::InvalidProblem(flaw) => write!(f, "the problem is faulty: {flaw}"),
            Self::InvalidStrategy(message) | Self::Nonconforming(message) => f.write_str(message),
            Self::Io(error) => error.fmt(f),
            Self::ProblemChanged(difference) => write!(
                f,
                "the problem changed during the search, or its successors are not repeatable: \
                 {difference}. If neither is so, `check` finds the faulty method"
            ),
            Self::RewardCycle => f.write_str(
                "a cycle of steps gains a reward each time round, and `find_cycle` shows it; put what \
                 limits it, such as the time left or the places visited, into the state",
            ),
            Self::InvalidSolution(flaw) => write!(f, "the solution does not replay: {flaw}"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Successors(cause) => Some(cause.as_ref()),
            _ => None,
        }
    }
}
