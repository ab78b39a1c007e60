//! Which states best-first search hands to a [`Lookahead`]. The open list cannot be read without changing it, so
//! the candidates have a heap of their own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::{BestFirst, Policy};
use crate::engine::lookahead::{Candidate, Lookahead};
use crate::limits::{Meter, Tracker};
use crate::problem::Space;
use crate::storage::{HeapEntry, Id};
use crate::{Cost, Halt, SearchProblem, StateIndex, Stop, cost};

/// What guessing asks of the problem and the policy. They are trait objects, so that guessing is not
/// compiled again for each problem and policy.
struct Questions<'q, S, C> {
    tier: &'q dyn Fn(Id) -> Option<u32>,
    /// The priority and the tie-breaker of an open state that the search would expand.
    rank: &'q dyn Fn(Id) -> Option<(C, C)>,
    find: &'q dyn Fn(&S) -> Option<Id>,
    heap_bytes: &'q dyn Fn(&S) -> usize,
}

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
        let rank = |id: Id| {
            if !cost::maximises::<C>() && problem.is_goal(tree.state(id)) {
                return None;
            }
            let (g, h) = (tree.g(id), tree.order.h(problem, tree.state(id)).ok()?);
            Some(tree.order.rank(g, h, cost::add_estimate(g, h)?))
        };
        let questions = Questions {
            tier: &|id| policy.tier(tree, id),
            rank: &rank,
            find: &|state| tree.nodes.find(space.index.as_ref(), state),
            heap_bytes: &|state| problem.heap_bytes(state),
        };
        self.guess(&questions, ahead, meter)?;
        let first = self.successors.len();
        ahead.expand(problem, (tree.state(id), id), &mut self.successors, meter)?;
        ahead.remember(&self.successors.batch.successors[first..]);
        Ok(())
    }

    /// Hands the best candidates to the other threads, as far as those have room.
    #[inline(never)]
    fn guess(
        &self,
        ask: &Questions<'_, S, C>,
        ahead: &mut Lookahead<'_, A, S, C>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let tree = &self.tree;
        let tier = |id: Id| if tree.is_closed(id) { None } else { (ask.tier)(id) };
        let offer = |heap: &mut BinaryHeap<Candidate<C>>, id: Id| {
            if let Some(tier) = tier(id)
                && let Some((priority, tie_breaker)) = (ask.rank)(id)
            {
                heap.push((Reverse(tier), HeapEntry { priority, tie_breaker, id }));
            }
        };
        let mut heap = match ahead.candidates.take() {
            Some(heap) => heap,
            None => {
                let mut heap = BinaryHeap::new();
                for id in 0..tree.nodes.len() as Id {
                    offer(&mut heap, id);
                    meter.pulse()?;
                }
                heap
            }
        };
        // Within a group, the latest successors are not yet in the tree.
        if self.group_len == 0 {
            for id in ahead.recent.drain(..).filter_map(|state| (ask.find)(&state)) {
                if tree.parent(id) == Some(self.first_of_group) || tree.nodes.is_large() {
                    offer(&mut heap, id);
                }
            }
        }
        let mut job = Vec::<Candidate<C>>::new();
        while let Some(size) = ahead.wanted(meter).filter(|&size| job.len() + heap.len() >= size) {
            let Some(next @ (_, HeapEntry { id, .. })) = heap.pop() else { break };
            let is_new = !ahead.has_requested(id) && job.iter().all(|other| other.1.id != id);
            if is_new && tier(id).is_some() {
                job.push(next);
            }
            if job.len() == size {
                let ids = Vec::from_iter(job.drain(..).map(|candidate| candidate.1.id));
                ahead.request(ask.heap_bytes, &tree.nodes.states, &ids, meter);
            }
        }
        job.into_iter().for_each(|candidate| heap.push(candidate));
        meter.memory.recharge(&mut ahead.charged, heap.capacity() * size_of::<Candidate<C>>());
        ahead.candidates = Some(heap);
        Ok(())
    }
}
