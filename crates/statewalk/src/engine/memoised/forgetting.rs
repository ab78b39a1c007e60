//! Drops the finished states that would be quickest to work out again.
//!
//! A table that nothing is found in only costs memory. So it may grow in proportion to its hits: in a
//! tree it stays small, and where paths meet it keeps everything. If they meet only rarely at first,
//! each hit makes room for the states that bring more hits.
//!
//! The states that took the most work are kept, and so are the states on their best paths.

use std::hash::Hash;

use super::Memoised;
use crate::Cost;
use crate::SearchProblem;
use crate::limits::{DEFAULT_BYTES, Meter};
use crate::storage::{Id, LastActions};

/// A table may have this many states, and `STATES_PER_HIT` more for each hit.
const LEAST_STATES: usize = 1 << 14;
const STATES_PER_HIT: usize = 4;

/// The numbers of states at which some may be forgotten.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    by_hits: usize,
    by_memory: usize,
}

impl Capacity {
    pub const FIRST: Self = Self { by_hits: LEAST_STATES, by_memory: usize::MAX };
}

/// The ids that are kept, which then move down to close the gaps.
struct Kept {
    bits: Vec<u64>,
    /// For each word of `bits`, how many are set before it.
    before: Vec<u32>,
    count: usize,
}

impl Kept {
    fn has(&self, id: usize) -> bool {
        self.bits[id / 64] >> (id % 64) & 1 == 1
    }

    /// It ignores a value that stands in place of an id.
    fn add(&mut self, id: Id) {
        if let Some(word) = self.bits.get_mut(id as usize / 64) {
            *word |= 1 << (id % 64);
        }
    }

    fn count_up(&mut self) {
        for word in &self.bits {
            self.before.push(self.count as u32);
            self.count += word.count_ones() as usize;
        }
    }

    fn renumber(&self, id: &mut Id) {
        if let Some(word) = self.bits.get(*id as usize / 64) {
            *id = self.before[*id as usize / 64] + (word & ((1 << (*id % 64)) - 1)).count_ones();
        }
    }
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Memoised<A, S, C> {
    /// Whether the table costs more than it saves. While the search is still on its way down, that
    /// cannot be told.
    pub fn seems_to_be_tree(&self) -> bool {
        let expanded = self.expanded as usize;
        self.hits < expanded / STATES_PER_HIT && self.path.len() < expanded / 16
    }

    /// Forgets states if that is allowed, and the table is at its capacity or `cannot_grow`. Returns
    /// the number of states at which to call it again.
    pub(super) fn make_room(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        cannot_grow: bool,
        meter: &mut Meter,
    ) -> usize {
        let Some(Capacity { mut by_hits, mut by_memory }) = self.capacity else {
            return usize::MAX;
        };
        let (len, earned) = (self.nodes.len(), LEAST_STATES + STATES_PER_HIT * self.hits);
        // The stack must still be able to grow.
        let most_bytes = meter.memory.limit.map_or(DEFAULT_BYTES, |limit| limit - limit / 8);
        if cannot_grow || by_memory == usize::MAX && meter.memory.held() > most_bytes {
            by_memory = len;
        }
        if len >= by_memory {
            if !self.forget(problem, 4, meter) {
                by_memory = len + len / 8 + 1;
            }
        } else if len >= by_hits {
            if len >= earned {
                self.forget(problem, 32, meter);
            }
            by_hits = earned.max(self.nodes.len() / 2 * 3);
        }
        self.capacity = Some(Capacity { by_hits, by_memory });
        by_hits.min(by_memory).max(self.nodes.len() + 1)
    }

    /// Keeps about one in `share` of the states. Returns false, and keeps all, if the best paths
    /// alone hold three quarters of the states or more.
    #[inline(never)]
    fn forget(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        share: usize,
        meter: &mut Meter,
    ) -> bool {
        let len = self.nodes.len();
        let is_enough = |kept: &Kept| kept.count < len - len / 4;
        let mut attempts = [len / share, 0].into_iter().map(|most| self.choose(most));
        let Some(kept) = attempts.find(is_enough) else { return false };
        let mut ids = 0..;
        self.actions.retain(|_| ids.next().is_some_and(|id| kept.has(id)));
        self.nodes.retain(problem, |id| kept.has(id), meter);
        meter.memory.release((len - kept.count) * LastActions::<A>::OWNED_BYTES);
        let unfinished = self.path.iter_mut().map(|frame| &mut frame.parent_best.0);
        for entry in self.nodes.data.iter_mut().chain(unfinished).chain([&mut self.best.0]) {
            kept.renumber(&mut entry.next);
        }
        true
    }

    /// At `most` this number of the states that took the most work, with all best paths from those
    /// and from the unfinished states.
    fn choose(&self, most: usize) -> Kept {
        let (entries, mut by_length) = (&self.nodes.data, [0; 33]);
        for entry in entries.iter() {
            by_length[entry.work.leading_zeros() as usize] += 1;
        }
        let mut total = 0;
        let too_many = by_length.into_iter().position(|count| {
            total += count;
            total > most
        });
        let most_zeros = too_many.unwrap_or(usize::MAX);
        let mut kept =
            Kept { bits: vec![0; entries.len().div_ceil(64)], before: Vec::new(), count: 0 };
        self.path.iter().for_each(|frame| kept.add(frame.parent_best.0.next));
        kept.add(self.best.0.next);
        // A best path leads to ever lower ids.
        for (id, entry) in entries.iter().enumerate().rev() {
            if (entry.work.leading_zeros() as usize) < most_zeros || kept.has(id) {
                kept.add(id as Id);
                kept.add(entry.next);
            }
        }
        kept.count_up();
        kept
    }
}
