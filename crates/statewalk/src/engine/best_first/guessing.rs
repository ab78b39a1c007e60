//! Which states best-first search hands to a [`Lookahead`]. The open list cannot be read without changing it, so
//! the candidates have a heap of their own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::{BestFirst, Policy};
use crate::engine::lookahead::{Candidate, Lookahead};
use crate::limits::Tracker;
use crate::problem::Space;
use crate::storage::{HeapEntry, Id};
use crate::{Cost, Halt, SearchProblem, StateIndex, cost};

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BestFirst<A, S, C> {
    /// Puts the successors of `id` into the buffer, after giving the other threads more to do.
    #[inline(never)]
    pub(super) fn expand_with_help<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        policy: &impl Policy<P>,
        (id, ahead): (Id, &mut Lookahead<'_, A, S, C>),
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let (problem, tree, meter) = (space.problem, &self.tree, &mut tracker.meter);
        ahead.admit(id, meter)?;
        let is_due = |id: Id| {
            !tree.is_closed(id) && (cost::maximises::<C>() || !problem.is_goal(tree.state(id)))
        };
        let candidate = |id: Id| {
            let tier = policy.tier(tree, id).filter(|_| is_due(id))?;
            let (g, h) = (tree.g(id), tree.order.h(problem, tree.state(id)).ok()?);
            let (priority, tie_breaker) = tree.order.rank(g, h, cost::add_estimate(g, h)?);
            Some((Reverse(tier), HeapEntry { priority, tie_breaker, id }))
        };
        let mut heap = match ahead.candidates.take() {
            Some(heap) => heap,
            None => {
                let mut heap = BinaryHeap::new();
                for id in 0..tree.nodes.len() as Id {
                    heap.extend(candidate(id));
                    meter.pulse()?;
                }
                heap
            }
        };
        if self.group_len == 0 {
            let ids = ahead
                .recent
                .drain(..)
                .filter_map(|state| tree.nodes.find(space.index.as_ref(), &state));
            let is_fresh =
                |&id: &Id| tree.parent(id) == Some(self.first_of_group) || tree.nodes.is_large();
            heap.extend(ids.filter(is_fresh).filter_map(candidate));
        }
        let mut job = Vec::<Candidate<C>>::new();
        while let Some(size) = ahead.wanted(meter).filter(|&size| job.len() + heap.len() >= size) {
            let Some(next @ (_, HeapEntry { id, .. })) = heap.pop() else { break };
            let is_new = !ahead.has_requested(id) && job.iter().all(|other| other.1.id != id);
            if is_new && !tree.is_closed(id) && policy.tier(tree, id).is_some() {
                job.push(next);
            }
            if job.len() == size {
                let ids = Vec::from_iter(job.drain(..).map(|candidate| candidate.1.id));
                ahead.request(problem, &tree.nodes.states, &ids, meter);
            }
        }
        heap.extend(job);
        meter.memory.recharge(&mut ahead.charged, heap.capacity() * size_of::<Candidate<C>>());
        ahead.candidates = Some(heap);
        let (state, first) = (tree.state(id), self.successors.len());
        self.successors.expand_by(
            |batch| ahead.fill(problem, state, batch),
            problem,
            (state, id),
            meter,
        )?;
        ahead.recent.extend(
            self.successors.batch.successors[first..].iter().map(|next| next.state.clone()),
        );
        Ok(())
    }
}
