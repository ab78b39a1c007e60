//! What the checker reports.

use std::fmt;

use crate::{Stats, Stop};

/// The result of [`Search::check`](crate::Search::check).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkup<A, S> {
    /// At most one for each kind.
    pub findings: Vec<Finding<A, S>>,
    /// How many states were checked.
    pub states: u64,
    /// Why those are only a sample, or `None` if they are the whole space.
    pub stop: Option<Stop>,
    /// The work of exploring, and the whole time.
    pub stats: Stats,
}

impl<A, S> Checkup<A, S> {
    /// Whether nothing worse than a warning was found.
    pub fn passed(&self) -> bool {
        self.findings.iter().all(|finding| finding.kind.is_warning())
    }
}

/// A fault, and a shortest path to a state that shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<A, S> {
    /// What is at fault.
    pub kind: Fault,
    /// What is wrong at the last of `states`.
    pub message: String,
    /// The actions from a start.
    pub actions: Vec<A>,
    /// The states from that start on, one more than the actions.
    pub states: Vec<S>,
}

/// A kind of fault. It prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// `eq-hash`: equal states hash differently, or a state differs from its clone.
    EqHash,
    /// `nondeterministic`: `successors` differs between calls.
    Nondeterministic,
    /// `inadmissible`: the heuristic overestimates, or a bound on rewards is too low.
    Inadmissible,
    /// `goal-estimate`: the heuristic is not zero at a goal.
    GoalEstimate,
    /// `dead-end`: `is_dead_end` or `known_unsolvable` cuts off a solution.
    DeadEnd,
    /// `index`: two states share a number, or a number is out of range or inverts wrongly.
    Index,
    /// `walker`: its actions, undo, goal test or estimate disagree with the problem.
    Walker,
    /// `predecessors`: `backward` does not mirror the successors or the goals.
    Predecessors,
    /// `canonical`: the canonical key merges unlike states.
    Canonical,
    /// `encoding`: a state does not decode to itself.
    Encoding,
    /// `inconsistent`: the heuristic falls by more than a step costs. That costs only time.
    Inconsistent,
    /// `dominance`: a state is said to dominate one that has a better way to a goal.
    Dominance,
    /// `outside-table`: the heuristic asks a pattern database about a state that is not in it.
    OutsideTable,
    /// `in-place`: the closure of [`in_place`](crate::in_place()) leaves the state changed, or a path returns
    /// to a state.
    InPlace,
}

impl Fault {
    /// Whether every strategy is still right despite it.
    pub fn is_warning(self) -> bool {
        matches!(self, Self::Inconsistent | Self::OutsideTable)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::EqHash => "eq-hash",
            Self::Nondeterministic => "nondeterministic",
            Self::Inadmissible => "inadmissible",
            Self::GoalEstimate => "goal-estimate",
            Self::DeadEnd => "dead-end",
            Self::Index => "index",
            Self::Walker => "walker",
            Self::Predecessors => "predecessors",
            Self::Canonical => "canonical",
            Self::Encoding => "encoding",
            Self::OutsideTable => "outside-table",
            Self::InPlace => "in-place",
            Self::Dominance => "dominance",
            Self::Inconsistent => "inconsistent",
        })
    }
}

impl<A: fmt::Debug, S> fmt::Display for Finding<A, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, after {:?}: {}", self.kind, self.actions, self.message)
    }
}

impl<A: fmt::Debug, S> fmt::Display for Checkup<A, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.passed() { "no fault" } else { "faults" };
        let scope = if self.stop.is_some() { "a sample" } else { "the whole space" };
        write!(f, "{outcome} in {scope} of {} states", self.states)?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n{finding}"))
    }
}
