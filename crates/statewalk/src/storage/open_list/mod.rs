//! The open list of best-first search. Priorities that have a [key](Cost::to_key) go into the
//! [`KeyQueue`], and the others, which are all higher, into a binary heap.

mod buckets;
mod heap;
mod keyed;
mod plateau;
mod ring;
mod stacks;

use std::collections::BinaryHeap;

pub(crate) use heap::HeapEntry;
use keyed::KeyQueue;

use super::Id;
use crate::cost::rounding::is_float;
use crate::limits::MemoryBudget;
use crate::scratch::Reusable;
use crate::{Cost, Stop};

/// Priorities that are more ulps apart than this never tie, so most pushes need not call `slack`.
const MAX_SLACK: u64 = 1 << 16;

/// Ids by lowest priority. Where many tie, they go roughly by the lowest tie-breaker.
pub(crate) struct OpenList<C> {
    keyed: Box<KeyQueue>,
    heap: BinaryHeap<HeapEntry<C>>,
}

impl<C: Cost> OpenList<C> {
    #[inline]
    pub fn new() -> Self {
        Self { keyed: KeyQueue::new(), heap: BinaryHeap::new() }
    }

    /// Whether the keys count in units of one step, as those of integers do. It is a constant.
    #[inline(always)]
    fn has_near_keys() -> bool {
        matches!((C::ZERO.to_key(), C::ONE.to_key()), (Some(zero), Some(one)) if zero.abs_diff(one) == 1)
    }

    /// Makes room for `pushes` more entries.
    #[inline(always)]
    pub fn reserve(&mut self, pushes: usize, memory: &mut MemoryBudget) -> Result<(), Stop> {
        if const { !C::ALWAYS_HAS_KEY } && (C::ONE.to_key().is_none() || self.heap.capacity() > 0) {
            memory.reserve_heap(&mut self.heap, pushes)?;
        }
        self.keyed.reserve(pushes, memory)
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
        if Self::has_near_keys() {
            self.keyed.push_near(key, coarse(tie_breaker), id);
            return;
        }
        if is_float::<C>()
            && let Some(lowest) = self.keyed.lowest()
            && (1..=MAX_SLACK).contains(&key.wrapping_sub(lowest))
            && key - lowest <= slack()
        {
            key = lowest;
        }
        self.keyed.push(key, coarse(tie_breaker), id);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        let id = if Self::has_near_keys() { self.keyed.pop_near() } else { self.keyed.pop() };
        if const { !C::ALWAYS_HAS_KEY } && id.is_none() {
            return self.heap.pop().map(|entry| entry.id);
        }
        id
    }

    /// Pops an id with the priority of the latest pop, if one is quick to find.
    #[inline(always)]
    pub fn pop_tie(&mut self) -> Option<Id> {
        self.keyed.pop_tie()
    }
}

#[allow(unsafe_code)]
// SAFETY: only the heap holds costs.
unsafe impl<C: Cost> Reusable for OpenList<C> {
    #[inline]
    fn bytes(&self) -> usize {
        self.keyed.bytes()
    }

    #[inline]
    fn clear(&mut self) {
        self.keyed.clear();
        // Its capacity is what the memory budget counts, so it must not carry over.
        self.heap = BinaryHeap::new();
    }
}

/// A number that grows with `cost`, and is zero where that is. Near costs may get the same.
#[inline(always)]
fn coarse<C: Cost>(cost: C) -> f32 {
    if let Some((value, _)) = cost.value_and_ulp() {
        // The stacks compare bits, so the sign must be clear, also for -0.0.
        return (value as f32).abs();
    }
    let key = cost.to_key().unwrap_or(u64::MAX).saturating_sub(C::ZERO.to_key().unwrap_or(0));
    // A signed number converts in one instruction.
    key.min(i64::MAX as u64).cast_signed() as f32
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
            let rise =
                [0, 0, 3, 7, 7, 20, random.u128(..100), random.u128(..5000)][random.usize(..8)];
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

    #[test]
    fn a_cleared_list_has_all_its_entries_although_it_grew_when_nearly_empty() {
        let (mut open, mut memory) = (OpenList::new(), MemoryBudget::default());
        let mut fill_and_drain = |open: &mut OpenList<u64>, count, spacing| {
            for id in 0..count {
                open.reserve(1, &mut memory).unwrap();
                open.push((u64::from(id) * spacing, 0), || 0, id);
            }
            let mut popped: Vec<_> = std::iter::from_fn(|| open.pop()).collect();
            popped.sort();
            assert!(popped.into_iter().eq(0..count));
        };
        for _ in 0..2 {
            fill_and_drain(&mut open, 20_000, 0);
            fill_and_drain(&mut open, 1000, 10_000);
            open.clear();
        }
    }
}
