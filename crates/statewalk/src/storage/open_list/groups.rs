//! A queue for large priorities, of which many may be equal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::stacks::{EMPTY, Stacks};
use crate::Stop;
use crate::limits::{Meter, WIDE};
use crate::storage::Id;

const RECENT: usize = 256;

/// A heap of stacks, each for one priority. A small cache finds a priority's stack again, so on a
/// grid, where priorities repeat, only one entry in five touches the heap.
#[derive(Default)]
pub(super) struct Groups {
    /// Each entry is a priority in the high half, and the number of its group in the low half.
    heap: BinaryHeap<Reverse<u128>>,
    /// Each group's stack. An unused group holds the number of the next unused one, plus one.
    tops: Vec<u32>,
    unused: u32,
    /// A direct-mapped cache from priorities to groups. Priority zero never comes here, and so
    /// marks a free place.
    recent: Vec<(u64, u32)>,
}

#[inline]
fn place(priority: u64) -> usize {
    (priority.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize
}

impl Groups {
    /// Searches that keep to the buckets allocate nothing here, unless an expansion is wide.
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.recent.is_empty() && additional < WIDE {
            return Ok(());
        }
        meter.memory.reserve_heap(&mut self.heap, additional)?;
        meter.memory.reserve(&mut self.tops, additional)
    }

    #[inline]
    pub fn push(&mut self, priority: u64, id: Id, stacks: &mut Stacks) {
        let group = match self.recent.get(place(priority)) {
            Some(&(recent, group)) if recent == priority => group,
            _ => self.add_group(priority),
        };
        stacks.push(&mut self.tops[group as usize], id);
    }

    #[inline]
    fn add_group(&mut self, priority: u64) -> u32 {
        let group = self.unused.checked_sub(1).unwrap_or_else(|| {
            self.recent.resize(RECENT, (0, 0));
            self.tops.push(0);
            self.tops.len() as u32 - 1
        });
        self.unused = std::mem::replace(&mut self.tops[group as usize], EMPTY);
        self.recent[place(priority)] = (priority, group);
        self.heap.push(Reverse(u128::from(priority) << 64 | u128::from(group)));
        group
    }

    #[inline]
    pub fn pop(&mut self, stacks: &mut Stacks) -> Option<Id> {
        let mut first = None;
        self.pop_ties(stacks, |id| first.replace(id).is_some());
        first
    }

    /// An emptied group stays until the next call, since its last state's successors often join it.
    #[inline(always)]
    pub fn pop_ties(&mut self, stacks: &mut Stacks, mut take: impl FnMut(Id) -> bool) -> bool {
        loop {
            let Some(&Reverse(first)) = self.heap.peek() else { return false };
            let (priority, group) = ((first >> 64) as u64, first as u32);
            let top = &mut self.tops[group as usize];
            if *top != EMPTY {
                while stacks.pop(top).is_some_and(&mut take) {}
                return true;
            }
            self.heap.pop();
            self.tops[group as usize] = std::mem::replace(&mut self.unused, group + 1);
            let recent = &mut self.recent[place(priority)];
            recent.0 = if recent.1 == group { 0 } else { recent.0 };
        }
    }
}
