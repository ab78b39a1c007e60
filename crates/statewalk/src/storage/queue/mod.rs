//! The open list of best-first search.

mod buckets;
mod heap;

use buckets::Buckets;
use heap::Heap;

use super::Id;
use crate::search::Meter;
use crate::{Cost, Stop};

/// Ids by lowest priority, then lowest tie-breaker, then newest. Small whole priorities go into
/// buckets and all others into a heap; a cost type has either only whole values or none, so the
/// buckets always come first.
pub(crate) struct OpenList<C> {
    buckets: Buckets,
    heap: Heap<C>,
}

impl<C: Cost> OpenList<C> {
    pub fn new() -> Self {
        Self { buckets: Buckets::default(), heap: Heap::new() }
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if C::ZERO.to_integer().is_some() {
            self.buckets.reserve(additional, meter)?;
        }
        self.heap.reserve(additional, meter)
    }

    #[inline(always)]
    pub fn push(&mut self, priority: C, tie: C, id: Id, meter: &mut Meter) {
        match (priority.to_integer(), tie.to_integer()) {
            (Some(priority), Some(tie)) if priority < buckets::PRIORITIES => {
                self.buckets.push(priority as usize, tie, id, meter);
            }
            _ => self.heap.push(priority, tie, id),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        self.buckets.pop().or_else(|| self.heap.pop())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn pops_in_order_across_buckets_and_heap() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut meter = Meter::new(Limits::default());
        let (mut open, mut model) = (OpenList::new(), Vec::new());
        for id in 0..20_000 {
            let priority = [random.u32(..5), random.u32(..20_000)][random.usize(..2)];
            let tie = random.u32(..4);
            open.reserve(1, &mut meter).unwrap();
            open.push(priority, tie, id, &mut meter);
            model.push(std::cmp::Reverse((priority, tie, std::cmp::Reverse(id))));
            while random.usize(..5) < 2 || (id % 500 == 0 && !model.is_empty()) {
                model.sort();
                assert_eq!(open.pop(), model.pop().map(|entry| entry.0.2.0));
            }
        }
    }
}
