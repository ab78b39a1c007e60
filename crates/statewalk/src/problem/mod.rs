//! The traits that a problem implements.

mod absent;
mod backward;
mod closures;
mod encoding;
mod heap_bytes;
mod index;
mod reversed;
mod space;
mod successors;
mod walker;
mod whole_space;
mod wrappers;

use std::hash::Hash;

pub(crate) use absent::Absent;
pub use backward::Backward;
pub use closures::{Batch, FnProblem, problem, unit_problem};
pub use encoding::{Encoding, space_identity};
use heap_bytes::estimate_heap_bytes;
pub use index::StateIndex;
pub(crate) use index::number_of;
pub(crate) use reversed::Reversed;
pub(crate) use space::{Space, indexed, unindexed};
pub(crate) use successors::Validating;
pub use successors::{Successors, for_each_successor};
pub(crate) use walker::for_each_action;
pub use walker::{Actions, Walker};
pub(crate) use whole_space::WholeSpace;
pub use wrappers::WithHeuristic;

use crate::hash::HashSet;
use crate::{Cost, Error, cost};

/// A state space with a start and a goal.
///
/// [`start`](Self::start), [`is_goal`](Self::is_goal) and [`successors`](Self::successors) are
/// enough for every forward strategy. Strategies use the other methods automatically when a problem
/// overrides them. Every method must give the same answer each time it is asked.
///
/// ```
/// use statewalk::{Search, SearchProblem, Successors, strategies::AStar};
///
/// /// Along a line to `target`, by steps of one and leaps of five.
/// struct Line {
///     target: u32,
/// }
///
/// impl SearchProblem for Line {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 {
///         0
///     }
///
///     fn is_goal(&self, &at: &u32) -> bool {
///         at == self.target
///     }
///
///     fn successors(&self, &at: &u32, out: &mut impl Successors<&'static str, u32, u32>) {
///         out.step("step", at + 1);
///         out.push("leap", at + 5, 2);
///     }
/// }
///
/// let report = Search::new(&Line { target: 12 }).run(AStar)?;
/// assert_eq!(report.solution().map(|solution| solution.cost()), Some(6));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait SearchProblem {
    /// One situation. Equal states must have the same future; smaller states search faster.
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next. Use `()` if only the states matter.
    type Action: Clone;
    /// What an action costs.
    type Cost: Cost;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether a solution may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Hands `out` every state one action away. Depth-first strategies try them in this order.
    fn successors(
        &self,
        state: &Self::State,
        out: &mut impl Successors<Self::Action, Self::State, Self::Cost>,
    );

    /// An estimate of the cost from `state` to the nearest goal. A strategy's
    /// [`Guarantee`](crate::Guarantee) holds if this never overestimates. An infinite float marks
    /// a dead end.
    fn heuristic(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        Self::Cost::ZERO
    }

    /// Whether it is certain that no goal lies at or beyond `state`.
    fn is_dead_end(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// States other than [`start`](Self::start) at which a solution may begin.
    fn further_starts(&self) -> Vec<Self::State> {
        Vec::new()
    }

    /// Why there is no solution, if that is known without searching, such as by parity.
    fn known_unsolvable(&self) -> Option<String> {
        None
    }

    /// A numbering of the states, which replaces hashing by bit sets and arrays.
    fn index(&self) -> Option<impl StateIndex<Self::State>> {
        None::<Absent>
    }

    /// A position at `start` that changes in place, so that depth-first strategies clone and hash
    /// nothing. Give one for every reachable state or for none.
    fn walker(
        &self,
        start: Self::State,
    ) -> Option<impl Walker<Self::Action, Self::State, Self::Cost>> {
        let _ = start;
        None::<Absent>
    }

    /// The goal states and predecessors, for searching from both ends.
    fn backward(&self) -> Option<impl Backward<Self::State, Self::Cost>> {
        None::<Absent>
    }

    /// States as bytes, for searching on disk or across machines.
    fn encoding(&self) -> Option<impl Encoding<Self::State>> {
        None::<Absent>
    }

    /// The one state that stands for all those symmetric to `state`, so that they are searched
    /// once. `None` means `state` itself.
    ///
    /// Symmetric states must agree on being a goal, and have symmetric successors at equal costs.
    /// Solutions still run from the real start through real states.
    fn canonical(&self, state: &Self::State) -> Option<Self::State> {
        let _ = state;
        None
    }

    /// The memory that `state` owns outside itself, which counts toward the memory limit.
    ///
    /// The default estimates it from what the state feeds to [`Hash`], which suits `Vec`, `String`
    /// and collections of them. Override it if states share memory or hash only a part of it.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        estimate_heap_bytes(state)
    }

    /// This problem with another heuristic and all its other capabilities.
    fn with_heuristic<H>(self, heuristic: H) -> WithHeuristic<Self, H>
    where
        Self: Sized,
        H: Fn(&Self::State) -> Self::Cost,
    {
        WithHeuristic::new(self, heuristic)
    }
}

/// The problem's start, then its further starts, each once.
pub fn start_states<P: SearchProblem>(problem: &P) -> Vec<P::State> {
    let mut starts = vec![problem.start()];
    starts.extend(problem.further_starts());
    if starts.len() > 1 {
        let mut seen = HashSet::default();
        starts.retain(|start| seen.insert(start.clone()));
    }
    starts
}

/// The canonical form of `state`, under which a search stores it.
#[inline]
pub(crate) fn representative<P: SearchProblem>(problem: &P, state: P::State) -> P::State {
    problem.canonical(&state).unwrap_or(state)
}

/// The starts as a search stores them: canonical, and without dead ends.
pub(crate) fn live_starts<P: SearchProblem>(problem: &P) -> impl Iterator<Item = P::State> {
    let starts = start_states(problem).into_iter();
    starts.filter(|start| !problem.is_dead_end(start)).map(|start| representative(problem, start))
}

#[inline]
pub(crate) fn checked_estimate<C: Cost>(estimate: C) -> Result<C, Error> {
    if cost::is_valid(estimate) { Ok(estimate) } else { Err(Error::invalid_estimate(estimate)) }
}
