//! A queue for large priorities, of which many may be equal.
//!
//! Most priorities have only a few entries, whose order hardly matters, and those come newest first.
//! A priority that lasts longer is a plateau, on which the tie-breaker can save most of the work.
//! Its entries are then sorted into [`LEVELS`] stacks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::stacks::{EMPTY, Stacks};
use crate::Stop;
use crate::limits::{Meter, WIDE};
use crate::storage::Id;

const RECENT: usize = 256;
/// Tie-breakers come as a level below this.
pub(super) const LEVELS: u8 = 64;
/// After so many pops, a priority counts as a plateau.
const PLATEAU_POPS: u32 = 8;
/// One pop sorts at most so many entries, so that it makes no pause.
const MAX_SORTED: usize = 4096;

/// A heap of stacks, each for one priority. A small cache finds a priority's stack again, so on a
/// grid, where priorities repeat, only one entry in five touches the heap.
pub(super) struct Groups {
    stacks: Stacks<(Id, u8)>,
    /// Each entry is a priority in the high half, and the number of its group in the low half.
    heap: BinaryHeap<Reverse<u128>>,
    /// Each group's stack. An unused group holds the number of the next unused one, plus one.
    tops: Vec<u32>,
    unused: u32,
    /// A direct-mapped cache from priorities to groups. Priority zero never comes here, and so
    /// marks a free place.
    recent: Vec<(u64, u32)>,
    /// The pops since a group was last emptied.
    streak: u32,
    /// Whether tie-breakers are given at all. If not, the streak stays zero.
    has_levels: bool,
    plateau: Plateau,
}

/// Sorted entries of one group.
struct Plateau {
    group: u32,
    /// A bit for each level that has entries.
    occupied: u64,
    /// A stack for each level, from the first plateau on.
    tops: Vec<u32>,
}

#[inline]
fn place(priority: u64) -> usize {
    (priority.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize
}

impl Groups {
    pub fn new(has_levels: bool) -> Self {
        Self {
            stacks: Stacks::new(),
            heap: BinaryHeap::new(),
            tops: Vec::new(),
            unused: 0,
            recent: Vec::new(),
            streak: 0,
            has_levels,
            plateau: Plateau { group: 0, occupied: 0, tops: Vec::new() },
        }
    }

    /// Searches that keep to the buckets allocate nothing here, unless an expansion is wide.
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.recent.is_empty() && additional < WIDE {
            return Ok(());
        }
        self.stacks.reserve(additional, meter)?;
        meter.memory.reserve_heap(&mut self.heap, additional)?;
        meter.memory.reserve(&mut self.tops, additional)
    }

    /// The priority of the latest pop, or a lower one that was pushed since.
    #[inline]
    pub fn lowest(&self) -> Option<u64> {
        self.heap.peek().map(|first| (first.0 >> 64) as u64)
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u64, level: u8, id: Id) {
        let group = match self.recent.get(place(priority)) {
            Some(&(recent, group)) if recent == priority => group,
            _ => self.add_group(priority),
        };
        self.stacks.push(&mut self.tops[group as usize], (id, level));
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

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        let group = self.first_group()?;
        self.pop_from(group)
    }

    #[inline(always)]
    pub fn pop_ties(&mut self, mut take: impl FnMut(Id) -> bool) -> bool {
        let Some(group) = self.first_group() else { return false };
        while self.pop_from(group).is_some_and(&mut take) {}
        true
    }

    /// An emptied group stays until the next call, since its last state's successors often join it.
    #[inline(always)]
    fn first_group(&mut self) -> Option<u32> {
        loop {
            let &Reverse(first) = self.heap.peek()?;
            let (priority, group) = ((first >> 64) as u64, first as u32);
            if self.tops[group as usize] != EMPTY || self.plateau.holds(group) {
                return Some(group);
            }
            self.heap.pop();
            self.tops[group as usize] = std::mem::replace(&mut self.unused, group + 1);
            let recent = &mut self.recent[place(priority)];
            recent.0 = if recent.1 == group { 0 } else { recent.0 };
            self.streak = 0;
        }
    }

    #[inline(always)]
    fn pop_from(&mut self, group: u32) -> Option<Id> {
        let Self { stacks, tops, streak, plateau, .. } = self;
        *streak = streak.saturating_add(self.has_levels.into());
        // A priority below the plateau's may have been pushed, and must leave it as it is.
        if plateau.holds(group) || *streak > PLATEAU_POPS && plateau.occupied == 0 {
            return plateau.pop(group, &mut tops[group as usize], stacks);
        }
        stacks.pop(&mut tops[group as usize]).map(|(id, _)| id)
    }
}

impl Plateau {
    #[inline]
    fn holds(&self, group: u32) -> bool {
        self.occupied != 0 && self.group == group
    }

    /// Takes in the `unsorted` stack of `group`, and pops from the lowest level.
    fn pop(&mut self, group: u32, unsorted: &mut u32, stacks: &mut Stacks<(Id, u8)>) -> Option<Id> {
        self.tops.resize(LEVELS.into(), EMPTY);
        self.group = group;
        for _ in 0..MAX_SORTED {
            let Some((id, level)) = stacks.pop(unsorted) else { break };
            stacks.push(&mut self.tops[usize::from(level)], (id, level));
            self.occupied |= 1 << level;
        }
        let level = self.occupied.trailing_zeros() as usize;
        let top = self.tops.get_mut(level)?;
        let (id, _) = stacks.pop(top)?;
        self.occupied ^= u64::from(*top == EMPTY) << level;
        Some(id)
    }
}
