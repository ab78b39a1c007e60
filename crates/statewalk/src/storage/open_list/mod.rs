//! The open list of best-first search.
//!
//! A binary heap spends most of its time on comparisons that cannot be predicted. But priorities
//! mostly repeat, and equal ones need no order among them. So ids lie on stacks, one for each
//! priority, and only the stacks are ordered. A priority's [key](Cost::to_key) decides how:
//!
//! | Key | Queue | Push and pop |
//! |---|---|---|
//! | small | [`Buckets`]: an array of stacks | constant time |
//! | large, as a float's is | [`Groups`]: a heap of stacks | constant time where the priority is recent |
//! | none | a binary heap | logarithmic time |
//!
//! **Invariant.** Every priority in one of these is below every priority in the next.

mod buckets;
mod groups;
mod heap;
mod stacks;

use std::collections::BinaryHeap;

use buckets::Buckets;
use groups::Groups;
use heap::Entry;
use stacks::Stacks;

use super::Id;
use crate::cost::rounding::is_float;
use crate::limits::Meter;
use crate::{Cost, Stop};

/// Priorities that are more ulps apart than this never tie, so most pushes need not call `slack`.
const MAX_SLACK: u64 = 1 << 16;

/// Ids by lowest priority. Ties go to the lowest tie-breaker, which is rounded to one of 64 values
/// except in the heap, and then mostly to the newest.
pub(crate) struct OpenList<C> {
    stacks: Stacks<Id>,
    buckets: Buckets,
    groups: Groups,
    heap: BinaryHeap<Entry<C>>,
}

impl<C: Cost> OpenList<C> {
    pub fn new(has_tie_breakers: bool) -> Self {
        Self {
            stacks: Stacks::new(),
            buckets: Buckets::new(),
            groups: Groups::new(has_tie_breakers),
            heap: BinaryHeap::new(),
        }
    }

    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.stacks.reserve(additional, meter)?;
        self.buckets.reserve(additional, meter)?;
        self.groups.reserve(additional, meter)?;
        // Costs that have keys hardly ever use the heap.
        let uses_heap = self.heap.capacity() > 0 || C::ONE.to_key().is_none();
        meter.memory.reserve_heap(&mut self.heap, if uses_heap { additional } else { 0 })
    }

    /// A float `priority` that is at most `slack()` ulps above the lowest counts as equal to it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(
        &mut self,
        (priority, tie_breaker): (C, C),
        slack: impl FnOnce() -> u64,
        id: Id,
        meter: &mut Meter,
    ) {
        match priority.to_key() {
            Some(key @ buckets::PRIORITIES..) => {
                let is_tie = |&lowest: &u64| {
                    (1..=MAX_SLACK).contains(&key.wrapping_sub(lowest)) && key - lowest <= slack()
                };
                let lowest = is_float::<C>().then(|| self.groups.lowest()).flatten();
                let key = lowest.filter(is_tie).unwrap_or(key);
                self.groups.push(key, level(priority, tie_breaker), id);
            }
            Some(key) => {
                let tie = tie_breaker.to_key().unwrap_or(u64::MAX);
                self.buckets.push(key as usize, tie, id, &mut self.stacks, meter);
            }
            None => self.heap.push(Entry { priority, tie_breaker, id }),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<Id> {
        if let Some(id) = self.buckets.pop(&mut self.stacks) {
            return Some(id);
        }
        if let Some(id) = self.groups.pop() {
            return Some(id);
        }
        self.heap.pop().map(|entry| entry.id)
    }

    /// Pops ids of the lowest priority for as long as there are any and `take` returns true.
    /// Returns false if the list is empty.
    #[inline(always)]
    pub fn pop_ties(&mut self, mut take: impl FnMut(Id) -> bool) -> bool {
        if self.buckets.pop_ties(&mut self.stacks, &mut take) || self.groups.pop_ties(&mut take) {
            return true;
        }
        let Some(lowest) = self.heap.peek().map(|entry| entry.priority) else { return false };
        while self.heap.peek().is_some_and(|entry| entry.priority == lowest)
            && self.heap.pop().is_some_and(|entry| take(entry.id))
        {}
        true
    }
}

/// The tie-breaker as a share of the priority, which does not depend on the unit of the costs.
#[inline(always)]
fn level<C: Cost>(priority: C, tie_breaker: C) -> u8 {
    if tie_breaker == C::ZERO {
        return 0;
    }
    let size = |cost: C| match cost.value_and_ulp() {
        Some((value, _)) => value as f32,
        // Halved, because a signed number converts in one instruction.
        None => (cost.to_key().unwrap_or(u64::MAX) / 2).cast_signed() as f32,
    };
    ((size(tie_breaker) / size(priority) * f32::from(groups::LEVELS)) as u8).min(groups::LEVELS - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn pops_in_order_across_buckets_groups_and_heap() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut meter = Meter::new(Limits::default());
        let (mut open, mut model) = (OpenList::new(true), std::collections::BTreeSet::new());
        let (mut priorities, mut last) = (Vec::new(), 0_u128);
        for id in 0..200_000 {
            let rise = [0, 0, 3, 7, 7, 20, random.u128(..100)][random.usize(..7)];
            let rise = if id == 150_000 { u64::MAX.into() } else { rise };
            let priority = if random.u8(..) == 0 { last.saturating_sub(rise) } else { last + rise };
            open.reserve(1, &mut meter).unwrap();
            open.push((priority, random.u128(..=priority)), || 0, id, &mut meter);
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
