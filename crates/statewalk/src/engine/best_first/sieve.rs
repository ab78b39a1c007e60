//! Drops a successor as soon as the problem gives it, if the index shows a path to it that is as cheap.
//!
//! On a map, three successors in four are like that. Not writing them to the buffer makes grid A* a
//! third faster. The price is a second copy of `successors`, for problems that have an index.

use std::hash::Hash;

use super::tree::Node;
use crate::error::Cause;
use crate::problem::BatchOf;
use crate::storage::NodeTable;
use crate::{Cost, SearchProblem, StateIndex, Successors, cost};

/// Fills `batch` from `state`, whose path costs `g`. `nodes` must be using the `index`.
#[inline(never)]
pub(super) fn fill_through_sieve<P: SearchProblem>(
    (problem, index): (&P, &impl StateIndex<P::State>),
    nodes: &NodeTable<P::State, Node<P::Cost>>,
    (state, g): (&P::State, P::Cost),
    batch: &mut BatchOf<P>,
) {
    problem.successors(state, &mut Sieve { problem, index, nodes, g, batch });
}

struct Sieve<'s, P: SearchProblem, I> {
    problem: &'s P,
    index: &'s I,
    nodes: &'s NodeTable<P::State, Node<P::Cost>>,
    g: P::Cost,
    batch: &'s mut BatchOf<P>,
}

impl<A, S: Clone + Eq + Hash, C: Cost, P, I: StateIndex<S>> Successors<A, S, C> for Sieve<'_, P, I>
where
    P: SearchProblem<Action = A, State = S, Cost = C>,
{
    #[inline(always)]
    fn push(&mut self, action: A, next: S, cost: C) {
        // Dead ends, and states that are not canonical, are left to `SuccessorBuffer::reduce`.
        if cost::is_valid(cost)
            && !self.problem.is_dead_end(&next)
            && self.problem.canonical(&next).is_none()
            && let Some(known) = self.nodes.data_at(self.index.index_of(&next))
            && self.g.checked_add(cost).is_some_and(|g| g >= known.g)
        {
            self.batch.skipped += 1;
        } else {
            self.batch.push(action, next, cost);
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.batch.fail(error);
    }

    /// A closure can only write to a batch. `NodeTable::sift` then does the sieve's work.
    #[inline(always)]
    fn fill_as_batch(&mut self, fill: impl FnOnce(&mut BatchOf<P>)) {
        fill(self.batch);
    }
}
