//! The order in which a [`SearchTree`](super::SearchTree) expands its states.

use std::fmt;

use crate::Cost;
use crate::cost::rounding::noise_in_ulps;
use crate::limits::MemoryBudget;
use crate::scratch::Reused;
use crate::storage::{self, Id};

/// Names a state in one [`SearchTree`](super::SearchTree).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(super) Id);

impl StateId {
    /// States are numbered from zero in the order in which they are first pushed. So data of your
    /// own can lie in a `Vec`.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A state that is new, or to which a cheaper path was found.
#[derive(Debug)]
pub struct OpenState<'t, S, C> {
    /// What [`Frontier::pop`] returns for it.
    pub id: StateId,
    /// The state, in canonical form.
    pub state: &'t S,
    /// The cost of the path to it.
    pub g: C,
    /// The problem's heuristic.
    pub h: C,
    /// The sum of `g` and `h`.
    pub f: C,
    pub(super) rounding_error: f64,
}

/// The open states `S` of a search with costs `C`. The [module](super) has an example.
///
/// A state may be pushed again before it is popped, and both entries may stay: the tree skips a
/// state that it has already expanded at its present cost. Each entry counts as a few words toward the
/// memory limit.
pub trait Frontier<S, C> {
    /// Adds a state. If it is never popped, the search cannot prove that there is no solution.
    fn push(&mut self, open: OpenState<'_, S, C>);

    /// Removes the state that is to be expanded next.
    fn pop(&mut self) -> Option<StateId>;

    /// Removes a state that may be expanded together with the one that `pop` returned last, before
    /// the successors of either are pushed. That lets the cache misses of a large search overlap.
    fn pop_tie(&mut self) -> Option<StateId> {
        None
    }
}

/// The priority queue of the built-in strategies. It is several times as fast as a binary heap
/// where many priorities are equal.
pub struct PriorityQueue<C> {
    list: Reused<storage::OpenList<C>>,
    /// Has no limit, since the tree counts a frontier's memory.
    memory: MemoryBudget,
}

impl<C: Cost> PriorityQueue<C> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            list: Reused::new(usize::MAX, || storage::OpenList::new().into()),
            memory: MemoryBudget::default(),
        }
    }

    /// Adds a state under a `priority` of zero or more. Where many states have the same, those with
    /// a lower `tie_breaker` tend to come first. Floats that differ only by the rounding of their
    /// paths count as the same.
    ///
    /// # Panics
    /// If `priority` is negative or NaN, or if the system has no memory left. A state that was
    /// dropped or misplaced could make a costlier solution pass for the cheapest.
    #[inline]
    pub fn push<S>(&mut self, open: &OpenState<'_, S, C>, priority: C, tie_breaker: C) {
        assert!(priority >= C::ZERO, "a priority must be zero or more");
        assert!(self.list.reserve(1, &mut self.memory).is_ok(), "no memory for the queue");
        let slack = || noise_in_ulps(open.g, open.rounding_error, priority);
        self.list.push((priority, tie_breaker), slack, open.id.0);
    }

    /// Removes a state of the lowest priority.
    #[inline]
    pub fn pop(&mut self) -> Option<StateId> {
        self.list.pop().map(StateId)
    }

    /// Removes a state with the priority of the latest `pop`, if one is quick to find. If a lower
    /// priority was pushed since, it may remove a state with that instead.
    #[inline]
    pub fn pop_tie(&mut self) -> Option<StateId> {
        self.list.pop_tie().map(StateId)
    }
}

impl<C: Cost> Default for PriorityQueue<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> fmt::Debug for PriorityQueue<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PriorityQueue").finish_non_exhaustive()
    }
}
