//! The states on the current path of a depth-first search, for detecting cycles.
//!
//! They leave in the reverse order of their arrival. So each bucket of this hash table is a chain
//! from its newest state back, and removing a state only makes the one before it the head again.

use std::hash::Hash;

use super::Id;
use crate::Stop;
use crate::hash::hash_of;
use crate::limits::Meter;

const END: Id = Id::MAX;
const FIRST_BUCKETS: usize = 1 << 10;
/// The fewest buckets for each state, so that a new state's bucket is mostly empty.
const SPARSENESS: usize = 2;
/// The buckets or states that a rehash handles between two checks of the clock.
const CHUNK: usize = 1 << 12;

struct Entry<S, D> {
    state: S,
    data: D,
    hash: u32,
    earlier: Id,
}

/// Holds states `S`, each with data `D`.
pub(crate) struct PathSet<S, D> {
    entries: Vec<Entry<S, D>>,
    heads: Vec<Id>,
    /// How many entries there may be before the next `grow`; zero during a rehash.
    room: usize,
    /// The number of buckets, and of the entries that a rehash has chained.
    buckets: usize,
    chained: usize,
}

impl<S: Eq + Hash, D> PathSet<S, D> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), heads: Vec::new(), room: 0, buckets: 0, chained: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// After a stop, the set is usable again once a later call has succeeded.
    #[inline(always)]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        let has_room = self.entries.len() + additional <= self.room;
        if has_room { Ok(()) } else { self.grow(additional, meter) }
    }

    #[cold]
    fn grow(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.entries, additional)?;
        while self.entries.len() + additional > self.buckets / SPARSENESS {
            self.buckets = FIRST_BUCKETS.max(4 * self.buckets);
            self.chained = 0;
            self.room = 0;
            self.heads.clear();
        }
        while self.heads.len() < self.buckets {
            let missing = self.buckets - self.heads.len();
            meter.memory.reserve(&mut self.heads, missing)?;
            self.heads.extend(std::iter::repeat_n(END, missing.min(CHUNK)));
            if missing > CHUNK {
                meter.clock.check()?;
            }
        }
        while self.room == 0 && self.chained < self.entries.len() {
            let entry = &mut self.entries[self.chained];
            let head = &mut self.heads[entry.hash as usize & (self.buckets - 1)];
            entry.earlier = std::mem::replace(head, self.chained as Id);
            self.chained += 1;
            if self.chained.is_multiple_of(CHUNK) {
                meter.clock.check()?;
            }
        }
        self.room = self.entries.capacity().min(self.buckets / SPARSENESS);
        Ok(())
    }

    pub fn newest(&self) -> Option<&D> {
        self.entries.last().map(|entry| &entry.data)
    }

    /// Removes and returns the newest state, if its data `is_done`.
    #[inline(always)]
    pub fn pop_if(&mut self, is_done: impl FnOnce(&D) -> bool) -> Option<S> {
        let entry = self.entries.pop_if(|entry| is_done(&entry.data))?;
        self.heads[entry.hash as usize & (self.buckets - 1)] = entry.earlier;
        Some(entry.state)
    }

    /// The data of `state` if it is here, and otherwise the hash that `push` needs.
    #[inline(always)]
    pub fn find(&self, state: &S) -> Result<&D, u32> {
        let hash = hash_of(state) as u32;
        let mut id = self.heads[hash as usize & (self.buckets - 1)];
        while let Some(entry) = self.entries.get(id as usize) {
            if entry.hash == hash && entry.state == *state {
                return Ok(&entry.data);
            }
            id = entry.earlier;
        }
        Err(hash)
    }

    #[inline(always)]
    pub fn push(&mut self, hash: u32, state: S, data: D) {
        debug_assert!(self.entries.len() < self.room, "room was reserved");
        let head = &mut self.heads[hash as usize & (self.buckets - 1)];
        let earlier = std::mem::replace(head, self.entries.len() as Id);
        self.entries.push(Entry { state, data, hash, earlier });
    }
}
