//! The entries of the queue for priorities that have no key.

use std::cmp::Ordering;

use crate::Cost;
use crate::storage::Id;

/// The greatest entry has the lowest priority, then the lowest tie-breaker, then the newest id.
#[derive(Clone, PartialEq)]
pub(crate) struct HeapEntry<C> {
    pub priority: C,
    pub tie_breaker: C,
    pub id: Id,
}

/// Only valid costs are queued, and those are totally ordered.
impl<C: Cost> Ord for HeapEntry<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = (other.priority, other.tie_breaker, self.id).partial_cmp(&(
            self.priority,
            self.tie_breaker,
            other.id,
        ));
        order.unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for HeapEntry<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Eq for HeapEntry<C> {}
