//! The open list of best-first search. Priorities that have a [key](Cost::to_key) go into the
//! [`BucketQueue`], and the others, which are all higher, into a binary heap.

mod buckets;
mod heap;

use std::collections::BinaryHeap;

use buckets::BucketQueue;
pub(crate) use heap::HeapEntry;

use super::Id;
use crate::cost::rounding::is_float;
use crate::limits::MemoryBudget;
use crate::{Cost, Stop};

/// Priorities that are more ulps apart than this never tie, so most pushes need not call `slack`.
const MAX_SLACK: u64 = 1 << 16;

/// Ids by lowest priority. Where many tie, they go roughly by the lowest tie-breaker.
pub(crate) struct OpenList<C> {
    buckets: BucketQueue,
    heap: BinaryHeap<HeapEntry<C>>,
}

impl<C: Cost> OpenList<C> {
    #[inline]
    pub fn new() -> Self {
        Self { buckets: BucketQueue::new(), heap: BinaryHeap::new() }
    }

    /// Makes room for `pushes` more entries.
    #[inline]
    pub fn reserve(&mut self, pushes: usize, memory: &mut MemoryBudget) -> Result<(), Stop> {
        let has_keys = C::ALWAYS_HAS_KEY || C::ONE.to_key().is_some();
        if const { !C::ALWAYS_HAS_KEY } && (!has_keys || self.heap.capacity() > 0) {
            memory.reserve_heap(&mut self.heap, pushes)?;
        }
        // A cost type without keys still has room made for the odd one.
        let pushes = if has_keys { pushes } else { 1 };
        if pushes > self.buckets.room { self.buckets.grow(pushes, memory) } else { Ok(()) }
    }

    /// A float `priority` that is at most `slack()` ulps above the lowest counts as equal to it.
    #[inline(always)]
    pub fn push(&mut self, (priority, tie_breaker): (C, C), slack: impl FnOnce() -> u64, id: Id) {
        let Some(mut key) = priority.to_key() else {
            if const { !C::ALWAYS_HAS_KEY } {
                self.heap.push(HeapEntry { priority, tie_breaker, id });
            }
            return;
        };
        if is_float::<C>()
            && let Some(lowest) = self.buckets.lowest()
            && (1..=MAX_SLACK).contains(&key.wrapping_sub(lowest))
            && key - lowest <= slack()
        {
            key = lowest;
        }
        self.buckets.push(key, coarse(tie_breaker), id);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        let id = self.buckets.pop();
        if const { !C::ALWAYS_HAS_KEY } && id.is_none() {
            return self.heap.pop().map(|entry| entry.id);
        }
        id
    }

    /// Pops an id with the priority of the latest pop, if one is quick to find.
    #[inline(always)]
    pub fn pop_tie(&mut self) -> Option<Id> {
        self.buckets.pop_tie()
    }
}

/// 32 bits that are ordered as `cost` is, though near costs may get the same.
#[inline(always)]
fn coarse<C: Cost>(cost: C) -> u32 {
    let value = match (cost.value_and_ulp(), cost.to_key()) {
        (Some((value, _)), _) => value as f32,
        // A signed number converts in one instruction.
        (None, key) => key.unwrap_or(u64::MAX).min(i64::MAX as u64).cast_signed() as f32,
    };
    value.to_bits()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_in_order_across_buckets_and_heap() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut memory = MemoryBudget::default();
        let (mut open, mut model) = (OpenList::new(), std::collections::BTreeSet::new());
        let (mut priorities, mut last) = (Vec::new(), 0_u128);
        for id in 0..200_000 {
            let rise = [0, 0, 3, 7, 7, 20, random.u128(..100)][random.usize(..7)];
            let rise = if id == 150_000 { u64::MAX.into() } else { rise };
            let priority = if random.u8(..) == 0 { last.saturating_sub(rise) } else { last + rise };
            open.reserve(1, &mut memory).unwrap();
            open.push((priority, random.u128(..=priority)), || 0, id);
            priorities.push(priority);
            model.insert((priority, id));
            while random.usize(..100) < 49 || (id % 20_000 == 0 && !model.is_empty()) {
                let popped = open.pop().map(|id| (priorities[id as usize], id));
                assert_eq!(popped.map(|entry| entry.0), model.first().map(|entry| entry.0));
                last = popped
                    .inspect(|entry| assert!(model.remove(entry)))
                    .map_or(last, |entry| entry.0);
            }
        }
    }
}
