//! A problem's starts without repeats, for searches that have no table to drop them.

use std::hash::Hash;

use super::best_first::Node;
use crate::limits::Meter;
use crate::problem::{Starts, unindexed};
use crate::storage::NodeTable;
use crate::{Cost, Halt, SearchProblem};

/// Collects what [`start_states`](crate::start_states) gives, within the limits.
pub(crate) struct DistinctStarts<S, C> {
    starts: Starts<S>,
    /// The nodes are unused. They give it the type of A*'s table, so no second table is compiled.
    seen: NodeTable<S, Node<C>>,
}

impl<S: Clone + Eq + Hash, C: Cost> DistinctStarts<S, C> {
    pub fn new() -> Self {
        Self { starts: Starts::new(), seen: NodeTable::hashed() }
    }

    /// After a stop, the next call goes on where this one ended.
    pub fn collect(
        &mut self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Vec<S>, Halt> {
        let space = unindexed(problem);
        while self.starts.remain(problem, meter)? {
            if self.seen.len() == 0 && self.starts.is_last() {
                return Ok(Vec::from_iter(self.starts.next()));
            }
            self.seen.reserve(space.index.as_ref(), 1, meter)?;
            if let Some(start) = self.starts.next() {
                self.seen.intern(
                    &space,
                    self.seen.key(space.index.as_ref(), &start)?,
                    start,
                    meter,
                )?;
            }
        }
        Ok(std::mem::take(&mut *self.seen.states))
    }
}
